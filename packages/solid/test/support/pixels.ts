import { flush } from "./version.js";

/** Draws a frame and reads it back at once, before the browser clears it. Rows run from the bottom. */
export function readPixels(scene) {
  flush();
  scene.advance(0);
  const gl = scene.renderer.getContext();
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

export function countPixels(pixels, matches) {
  let count = 0;
  for (let i = 0; i < pixels.length; i += 4)
    if (matches(pixels[i], pixels[i + 1], pixels[i + 2], pixels[i + 3])) count++;
  return count;
}
