import { expect, test } from "vitest";
import { decompose } from "../../src/index.js";
import { cup, meshOf, torus } from "./meshes.js";

export function testSameBits() {
  test("decompose gives the same bits everywhere", async () => {
    // Rounded, since the sines that make the mesh may differ between engines.
    const positions = meshOf(cup(), torus()).positions.map((value) => Math.round(value * 4096) / 4096);
    const json = new TextEncoder().encode(JSON.stringify(decompose({ positions })));
    const [digest] = new Uint32Array(await crypto.subtle.digest("SHA-256", json));
    expect(digest, "if the hulls were meant to change, record the new digest here").toBe(963671071);
  });
}
