import { createEffect, onCleanup } from "solid-js";
import { CanvasTexture, SRGBColorSpace } from "three";

/** A texture that is drawn again whenever a signal that `draw` reads changes. */
export function createDrawing(
  width: number,
  height: number,
  draw: (pen: CanvasRenderingContext2D) => void,
): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const texture = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 });
  const pen = canvas.getContext("2d")!;
  createEffect(() => {
    pen.reset();
    draw(pen);
    texture.needsUpdate = true;
  });
  onCleanup(() => texture.dispose());
  return texture;
}

/** Sinew's mark, in a square of `size` pixels about a centre. */
export function drawMark(pen: CanvasRenderingContext2D, x: number, y: number, size: number, color: string): void {
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 28, size / 28);
  Object.assign(pen, { strokeStyle: color, lineWidth: 3, lineCap: "round" });
  pen.stroke(new Path2D("M6 21C17 23 11 5 22 7"));
  pen.lineWidth = 7;
  pen.stroke(new Path2D("M6 21h.01M22 7h.01"));
  pen.restore();
}
