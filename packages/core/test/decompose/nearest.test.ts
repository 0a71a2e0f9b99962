import { Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { length, subtract } from "../../src/cooking/triple.js";
import { nearestFinder } from "../../src/decompose/nearest.js";
import { readSurface } from "../../src/decompose/surface.js";
import { seededRandom } from "../support/parts.js";
import { cup, lathe, letterU, meshOf } from "./meshes.js";

test.for([0, 0.5])("with a slack of %f, the tree finds what trying every triangle does", (slack) => {
  const { positions } = meshOf(cup().rotateX(0.6), lathe([0.1, 0, 2, 3]), letterU());
  const { triangles } = readSurface(Float32Array.from(positions), undefined);
  const faces = triangles.map((corners) => new Triangle(...corners.map((corner) => new Vector3(...corner))));
  const findNearest = nearestFinder(triangles);
  const random = seededRandom(3);
  const nearest = new Vector3();
  for (let i = 0; i < 300; i++) {
    const from = new Vector3(random(), random(), random()).subScalar(0.5);
    const least = Math.min(...faces.map((face) => face.closestPointToPoint(from, nearest).distanceTo(from)));
    const found = length(subtract(findNearest(from.toArray(), 0, slack).point, from.toArray()));
    // Only rounding is allowed besides the slack.
    expect(found).toBeGreaterThan(least - 1e-9);
    expect(found).toBeLessThan(least * (1 + slack) + 1e-9);
  }
});
