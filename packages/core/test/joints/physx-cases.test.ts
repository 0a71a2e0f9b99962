import { test } from "vitest";
import { CASES, playCase } from "../support/physx-cases.js";

// The cases with pair flags are about contacts.
test.for(CASES.filter((scene) => !scene.pairFlags))("$id: $about", (scene) => playCase(scene));
