// The props of a three.js object, derived from its class.
import type { RotationLike } from "@sinew/core";
import type { Color, ColorRepresentation, Euler, EulerOrder, Matrix3, Matrix4, Object3D } from "three";
import type { Quaternion, QuaternionLike, Vector2, Vector3, Vector3Like, Vector4 } from "three";
import type { PointerHandlers } from "../pointer/events.js";
import type { Element, Ref } from "../reactivity/compat.js";

type Triple = readonly [number, number, number];
type Quadruple = readonly [number, number, number, number];

// prettier-ignore
type FieldValue<V> =
  V extends Color ? ColorRepresentation | Triple
  : V extends Euler ? RotationLike | readonly [number, number, number, EulerOrder]
  : V extends Quaternion ? QuaternionLike | Quadruple
  : V extends Vector4 ? Vector4 | Quadruple
  : V extends Vector3 ? Vector3Like | Triple | number
  : V extends Vector2 ? Vector2 | readonly [number, number] | number
  : V extends Matrix3 | Matrix4 ? V | readonly number[]
  : V;

type Method = (...parameters: never[]) => unknown;
type Reserved = "children" | "parent" | "attach" | "args" | "ref" | "id" | `is${Capitalize<string>}`;
type Field<O, K extends keyof O> = K extends Reserved
  ? never
  : K extends `on${string}`
    ? K
    : O[K] extends Method
      ? never
      : K;

/** Every field of an object as a live prop. Nested fields take dashes: `shadow-camera-far`. */
export type ObjectProps<O> = { [K in keyof O as Field<O, K>]?: FieldValue<O[K]> } & {
  /** The parent's field that receives this object, such as `"map"` or `"material-1"`. Geometry, materials and fog need none. */
  attach?: string;
  /** Receives the three.js object. */
  ref?: Ref<O>;
  children?: Element;
} & (O extends Object3D ? PointerHandlers : unknown);

/** Any class. */
export type Constructor = new (...parameters: never[]) => object;

/** The props of `T.Mesh`, for the class `Mesh`. */
export type ThreeProps<C extends Constructor> = ObjectProps<InstanceType<C>> & {
  /** The constructor's arguments. A change makes a new object. */
  args?: C extends new (...parameters: infer P) => object ? Readonly<P> : never;
};
