// Every engine, by the name it has on the command line.
import type { Adapter } from "./adapter.js";
import { ammo } from "./ammo/adapter.js";
import { crashcat } from "./crashcat/adapter.js";
import { havok } from "./havok/adapter.js";
import { jolt } from "./jolt/adapter.js";
import { physx } from "./physx/adapter.js";
import { rapier } from "./rapier/adapter.js";
import { sinew } from "./sinew.js";

export const ENGINES: Readonly<Record<string, Adapter>> = {
  sinew,
  rapier,
  jolt,
  physx: physx("ePGS"),
  "physx-tgs": physx("eTGS"),
  havok,
  crashcat,
  ammo,
};
