import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encode } from "../../build/encode.js";
import { decode } from "../../src/kernel/decode.js";
import { binary } from "../../src/kernel/generated/checked.js";

test("any bytes come back from their text, which no string literal or page has to escape", () => {
  const everyValue = Uint8Array.from({ length: 256 }, (_, i) => i);
  const property = fc.property(fc.uint8Array({ maxLength: 2000, size: "max" }), (bytes) => {
    const encoded = encode(bytes);
    expect([...decode(encoded)]).toEqual([...bytes]);
    expect(encoded.text).not.toMatch(/[^!-~]|["'`$\\<&]/);
  });
  fc.assert(property, {
    seed: 1,
    numRuns: 3,
    examples: [[everyValue], [new Uint8Array()], [new Uint8Array(999).fill(7)], [new Uint8Array(999).fill(0x20)]],
  });
});

test("bytes come back when they are dense with locals and offsets, whole or cut short", () => {
  const piece = fc.constantFrom([0x20], [0x22], [0xfd, 0, 4], [0xfd, 11], [0x28, 2], [0xfd], [2], [5], [0x90]);
  const property = fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
    expect([...decode(encode(Uint8Array.from(pieces.flat())))]).toEqual(pieces.flat());
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test("the kernel's text compresses better than its bytes", () => {
  expect(gzipSync(binary.text).length).toBeLessThan(gzipSync(decode(binary)).length * 0.95);
});
