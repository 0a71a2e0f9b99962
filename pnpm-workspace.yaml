packages:
  - packages/*
  - apps/*
  - compat/*
  - scripts/api

ignoredBuiltDependencies:
  - esbuild
