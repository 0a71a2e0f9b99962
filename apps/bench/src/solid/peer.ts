// @react-three/rapier, in React's production build, with a renderer that draws nothing and no frame loop.
import { createRequire } from "node:module";
import { setImmediate as yieldToReact, setTimeout as sleep } from "node:timers/promises";
import type { Class, Opaque } from "../engines/common.js";
import type { Vector } from "../math.js";
import { PEER } from "./cases.js";
import type { Stage } from "./mounts.js";

interface React {
  createElement(type: unknown, props: object | null, ...children: unknown[]): Opaque;
  useEffect(effect: () => void): void;
  useState<T>(initial: T): [T, (next: T) => void];
}

interface Fiber {
  extend(catalogue: object): void;
  createRoot(canvas: object): {
    configure(options: object): Promise<unknown>;
    render(tree: Opaque): void;
    unmount(): void;
  };
}

interface PeerWorld {
  colliders: { len(): number };
}

interface Peer {
  Physics: unknown;
  RigidBody: unknown;
  useRapier(): { world: PeerWorld };
}

/** Time for React to finish an unmount, which must not be billed to the next mount. */
const UNMOUNT_MS = 50;

const RENDERER: object = { render(): void {}, setSize(): void {}, setPixelRatio(): void {} };

export function loadPeer(): () => Promise<Stage> {
  Object.assign(process.env, { NODE_ENV: "production" });
  // The peer uses parts of three.js that are deprecated, and would say so for each root.
  console.warn = (): void => {};
  process.noDeprecation = true;
  // This code runs from a bundle one folder below the benchmark's.
  const bundle = import.meta.url;
  const require = createRequire(new URL("../peers/package.json", bundle));
  const react: React = require("react");
  const fiber: Fiber = require("@react-three/fiber");
  const peer: Peer = require(PEER);
  const three: Record<"BoxGeometry" | "MeshStandardMaterial", Class> = require("three");
  fiber.extend(three);
  const look = { geometry: new three.BoxGeometry(), material: new three.MeshStandardMaterial() };

  return async () => {
    let world: PeerWorld;
    let setPlaces: (places: readonly Vector[]) => void;
    let committed: () => void;
    const commit = (): Promise<void> => new Promise((resolve) => (committed = resolve));

    function Boxes(): Opaque[] {
      const [places, set] = react.useState<readonly Vector[]>([]);
      [world, setPlaces] = [peer.useRapier().world, set];
      react.useEffect(() => committed());
      return places.map((position, key) =>
        react.createElement(peer.RigidBody, { key, position }, react.createElement("mesh", look)),
      );
    }

    const root = fiber.createRoot({});
    await root.configure({ gl: RENDERER, frameloop: "never", dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
    const ready = commit();
    root.render(react.createElement(peer.Physics, null, react.createElement(Boxes, null)));
    await ready;

    return {
      async fill(places): Promise<void> {
        const filled = commit();
        setPlaces(places);
        await filled;
        // Automatic colliders come in a second render, once the meshes exist.
        while (world.colliders.len() < places.length) await yieldToReact();
      },
      colliders: () => world.colliders.len(),
      async close(): Promise<void> {
        root.unmount();
        await sleep(UNMOUNT_MS);
      },
    };
  };
}
