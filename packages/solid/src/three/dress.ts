// The material and shadows of a mesh that a component draws itself: a cloth's or a rope's.
import { onCleanup } from "solid-js";
import type { Accessor } from "solid-js";
import { DoubleSide, MeshStandardMaterial } from "three";
import type { Material, Mesh } from "three";
import { watch } from "../reactivity/compat.js";
import { createContentMemo } from "../reactivity/props.js";
import { declaredProps } from "./createT.js";
import type { LookProps } from "./look.js";

interface DressOptions {
  children: Accessor<unknown[]> | undefined;
  /** The material to use when neither a child nor a prop gives one. */
  fallback?: Accessor<Material | Material[] | undefined>;
  /** Of the material that is used when there is no other. */
  color: number;
  invalidate: () => void;
}

/** Keeps `mesh` as `props` describe it, and disposes of it and its geometry on cleanup. */
export function dress(
  mesh: Mesh,
  props: LookProps & { name?: string },
  { children, fallback, color, invalidate }: DressOptions,
): void {
  const plain = new MeshStandardMaterial({ color, roughness: 0.9, side: DoubleSide });
  const given = createContentMemo(() => props.material);
  watch(
    () => ({
      child: children?.().find((item) => (item as Material | undefined)?.isMaterial) as Material | undefined,
      material: given() ?? fallback?.(),
      look: {
        castShadow: props.castShadow ?? true,
        receiveShadow: props.receiveShadow ?? true,
        visible: props.visible ?? true,
        name: props.name ?? "",
      },
    }),
    ({ child, material, look }) => {
      const declared: Partial<Material> | undefined = child && declaredProps.get(child);
      if (declared && declared.side === undefined) child!.side = DoubleSide;
      Object.assign(mesh, look).material = child ?? material ?? plain;
      invalidate();
    },
  );
  onCleanup(() => {
    plain.dispose();
    mesh.geometry.dispose();
    // Older versions of three.js lack it.
    mesh.dispose?.();
  });
}
