// What the gallery adds to the default look of a `<Scene>`.
import type { SceneHandle } from "@sinew/solid";
import { NeutralToneMapping, PMREMGenerator, WebGLRenderer } from "three";
import type { Scene } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

/** Rolls off highlights, and leaves other colours as they were written. */
export function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.toneMapping = NeutralToneMapping;
  renderer.toneMappingExposure = 0.92;
  return renderer;
}

/** Gives glossy surfaces a room to reflect. Its texture goes with the renderer's context. */
export function addReflections({ renderer, scene }: SceneHandle): void {
  if (!(renderer instanceof WebGLRenderer)) return;
  const generator = new PMREMGenerator(renderer);
  const room = new RoomEnvironment();
  (scene as Scene).environment = generator.fromScene(room, 0.04, 0.1, 100, { size: 64 }).texture;
  (scene as Scene).environmentIntensity = 0.25;
  room.dispose();
  generator.dispose();
}
