import { Primitive, createAfterStep } from "@sinew/solid";
import type { Contact } from "@sinew/solid";
import { onCleanup } from "solid-js";
import type { JSX } from "solid-js";
import { Vector3 } from "three";
import type { InterleavedBufferAttribute } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

const MAX_LINES: number = 1024;
/** Metres of line for an impulse of e − 1 N·s. The length grows with the logarithm, so that a hit stays on screen. */
const SCALE: number = 0.6;

/** A red line from each contact point of the latest step, along its impulse. Returns the lines and their feed. */
export function createImpulseLines(): [lines: JSX.Element, add: (contact: Pick<Contact, "points">) => void] {
  const ends = new Float32Array(6 * MAX_LINES);
  const geometry = new LineSegmentsGeometry().setPositions(ends);
  const material = new LineMaterial({ color: "red", linewidth: 2, depthTest: false, transparent: true });
  material.toneMapped = false;
  onCleanup(() => [geometry, material].forEach((resource) => resource.dispose()));

  let count = 0;
  createAfterStep(() => {
    geometry.instanceCount = count;
    (geometry.attributes.instanceStart as InterleavedBufferAttribute).needsUpdate = true;
    count = 0;
  });

  const [from, along] = [new Vector3(), new Vector3()];
  const add = (contact: Pick<Contact, "points">): void => {
    for (const { position, impulse } of contact.points.slice(0, MAX_LINES - count)) {
      along.copy(impulse).setLength(SCALE * Math.log1p(along.length()));
      // Of the two opposite impulses at a point, the one that does not lead underground.
      if (along.y < 0) along.negate();
      from.copy(position).toArray(ends, 6 * count);
      from.add(along).toArray(ends, 6 * count + 3);
      count++;
    }
  };
  return [<Primitive object={new LineSegments2(geometry, material)} frustumCulled={false} />, add];
}
