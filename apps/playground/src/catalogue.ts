// The gallery's scenes. To add one, make the folder `scenes/<slug>/` and add a line to `SCENES`.
//
// Its module's default export takes `SceneProps` and spreads them on its `<Scene>`. They carry the toolbar: pause,
// single step, the debug view and the step timer. Controls go in a `<Panel>` beside the `<Scene>`, and anything that
// lies over the picture in an element of class "overlay". Every file in the folder is shown under "Source".
import type { SceneProps } from "@sinew/solid";
import { lazy } from "solid-js";
import type { Component } from "solid-js";

export interface Entry {
  /** Names its folder, and its address: `#<slug>`. */
  readonly slug: string;
  readonly title: string;
  readonly summary: string;
  readonly Demo: Component<SceneProps>;
}

function scene(slug: string, title: string, summary: string, load: Parameters<typeof lazy<Entry["Demo"]>>[0]): Entry {
  return { slug, title, summary, Demo: lazy(load) };
}

/** By heading, in the order of the menu. The gallery opens on the first. */
// prettier-ignore
export const SCENES: Readonly<Record<string, readonly Entry[]>> = {
  Start: [
    scene("tour", "First look", "A joint, a cloth and contact events. Drag anything.", () => import("./scenes/tour/Tour.js")),
  ],
  Tools: [
    scene("studio", "Cloth studio", "Paint a garment while it simulates, and save the result.", () => import("./scenes/studio/Studio.js")),
  ],
};
