// The built-in garment, and the form that wears it.
import { CapsuleCollider, T, makeClothAuthoring } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { LatheGeometry, SplineCurve, Vector2 } from "three";
import { makeGarment, topOf } from "./garment.js";
import type { Work } from "./garment.js";

const WAIST: number = 1.08;

/** A curve through pairs of a radius and a height, in metres. */
function profile(rows: number, ...points: [number, number][]): Vector2[] {
  return new SplineCurve(points.map((point) => new Vector2(...point))).getSpacedPoints(rows);
}

function makeDress(): Work {
  const outline = profile(26, [0.5, 0.42], [0.34, 0.74], [0.19, 0.98], [0.125, 1.1], [0.16, 1.26], [0.155, 1.36]);
  const garment = makeGarment("dress", new LatheGeometry(outline, 56));
  const belowWaist = garment.rest.map(({ y }) => Math.max(0, WAIST - y));
  const painting = {
    ...makeClothAuthoring(garment.geometry),
    pins: topOf(garment),
    // The bodice is close-fitting, the hips have some play, and the skirt is free.
    maxDistance: belowWaist.map((drop) => (drop < 0.3 ? Math.round(5 + 400 * drop) / 1000 : null)),
    backstop: belowWaist.map((drop) => (drop < 0.15 ? 0.005 : null)),
    backstopRadius: 0.12,
  };
  return { garment, painting };
}

export const DRESS: Work = makeDress();

// prettier-ignore
const TORSO: Vector2[] = profile(40,
  [0, 0.82], [0.15, 0.87], [0.155, 0.97], [0.105, 1.1], [0.14, 1.26], [0.14, 1.38], [0.055, 1.47], [0.042, 1.56], [0, 1.58],
);

/** Only its legs and hips collide. The painting alone keeps the bodice out of the torso. */
export function DressForm(): JSX.Element {
  const wood = { color: "#a9825a", roughness: 0.6 };
  return (
    <>
      <T.Mesh>
        <T.LatheGeometry args={[TORSO, 32]} />
        <T.MeshStandardMaterial {...wood} />
      </T.Mesh>
      <CapsuleCollider radius={0.15} height={0.01} position={[0, 0.9, 0]} />
      <For each={[-0.08, 0.08]}>
        {(x) => (
          <T.Mesh position={[x, 0.46, 0]}>
            <T.CapsuleGeometry args={[0.05, 0.82]} />
            <T.MeshStandardMaterial {...wood} />
            <CapsuleCollider radius={0.05} height={0.82} />
          </T.Mesh>
        )}
      </For>
    </>
  );
}
