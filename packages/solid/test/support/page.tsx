import { render } from "@solidjs/testing-library";
import { Vector3 } from "three";
import { onTestFinished } from "vitest";
import { Scene } from "../../src/index.js";
import { flush } from "./version.js";

/** Counts its frames and draws nothing, for tests that read no pixels: WebGL in software is slow. */
export function blankRenderer(domElement) {
  const info = { render: { frame: 0 } };
  return { domElement, info, render: () => info.render.frame++, setSize() {}, setPixelRatio() {}, dispose() {} };
}

/** A small scene in the page, seen from +z. */
export function showScene(content, props = {}) {
  let scene;
  const { container, unmount } = render(() => (
    <Scene
      ref={(handle) => (scene = handle)}
      style="width: 240px; height: 160px"
      shadows={false}
      camera={{ position: [0, 0, 6], target: [0, 0, 0] }}
      {...props}
    >
      {content()}
    </Scene>
  ));
  flush();
  onTestFinished(() => {
    unmount();
    container.remove();
  });
  return { scene, container, unmount };
}

export async function frames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** Where a point of the world is in the viewport. */
export function onScreen(scene, point) {
  const box = scene.renderer.domElement.getBoundingClientRect();
  const { x, y } = new Vector3(...point).project(scene.camera);
  return { clientX: box.left + (box.width * (1 + x)) / 2, clientY: box.top + (box.height * (1 - y)) / 2 };
}
