import type { Vec3 } from "@sinew/core";
import { useWorld } from "@sinew/solid";
import type { RigidBody } from "@sinew/solid";
import { onCleanup } from "solid-js";
import type { JSX } from "solid-js";
import { createImpulseLines } from "./impulseLines.js";

function describe(
  what: string,
  { bodyA, bodyB }: { bodyA: RigidBody; bodyB: RigidBody },
  { x, y, z }: Vec3,
  unit: string,
): string {
  const names = [bodyA, bodyB].map(({ userData }) => (userData as string | undefined) ?? "ground").sort();
  return `${what.padEnd(6)}${names.join(" ").padEnd(15)}${Math.hypot(x, y, z).toFixed(1).padStart(7)} ${unit}`;
}

/** Listens to the world itself. A handler such as `onContact` would switch on the reports that it needs. */
export function createReport(log: (line: string) => void): JSX.Element {
  const world = useWorld();
  const [lines, addLines] = createImpulseLines();
  onCleanup(
    world.on("contact", (event) => {
      addLines(event);
      if (event.phase !== "persists") log(describe(event.phase, event, event.impulse, "N·s"));
    }),
  );
  onCleanup(
    world.on("contactForce", (event) => {
      if (event.phase === "found") log(describe("force", event, event.force, "N"));
    }),
  );
  return lines;
}
