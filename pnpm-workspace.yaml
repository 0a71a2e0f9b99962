packages:
  - packages/*
  - apps/*
  - compat/*

ignoredBuiltDependencies:
  - esbuild
