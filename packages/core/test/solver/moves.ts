import type { RigidBody, World } from "../../src/index.js";
import { peaks, vector } from "../joints/rigs.js";

/** How far any of the bodies strays from where it now is. */
export function farthestMove(world: World, bodies: RigidBody[], seconds: number) {
  const start = bodies.map((body) => vector(body.getPosition()));
  const move = () => Math.max(...bodies.map((body, i) => start[i].distanceTo(body.getPosition())));
  return peaks(world, seconds, { move }).move;
}
