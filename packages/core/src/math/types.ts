/** A point or a vector. Units are SI; axes are right-handed, with y up. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A position (m) and a rotation. */
export interface Pose {
  /** m */
  position: Vec3;
  /** A unit quaternion. */
  rotation: Quat;
}

/** A vector as an object, such as a three.js `Vector3`, or as three numbers. */
export type Vec3Like = Readonly<Vec3> | readonly [number, number, number];

/**
 * Four numbers are a quaternion, which is normalised on entry. Three are XYZ Euler angles (rad); a three.js `Euler`'s
 * order is honoured.
 */
export type RotationLike = Readonly<Quat> | readonly [number, number, number, number] | Vec3Like;

/** A pose whose parts may be left out. */
export interface PoseLike {
  /** m. Default: the origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: RotationLike;
}
