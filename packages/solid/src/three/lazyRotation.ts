// three.js works out an object's Euler angles whenever its quaternion is written, which costs more than all else
// that a moving body needs in a frame. Few are ever read, so these are worked out on demand.
import { Euler, Quaternion } from "three";
import type { Object3D } from "three";

/** The one callback that an Euler or a quaternion has for its changes, which three.js's typings leave out. */
function onChange(value: Euler | Quaternion, callback: () => void): void {
  (value as unknown as { _onChange(callback: () => void): void })._onChange(callback);
}

class LazyEuler extends Euler {
  /** The angles, and the value of `source` that they stand for. */
  private known: { readonly angles: Euler; readonly of: Quaternion } | undefined;

  static {
    for (const axis of ["x", "y", "z"] as const) {
      // Every method of Euler goes through these fields. So does its constructor, before there is a source.
      Object.defineProperty(this.prototype, `_${axis}`, {
        get(this: LazyEuler): number {
          return this.current().angles[axis];
        },
        set(this: LazyEuler, angle: number): void {
          if (this.source) this.current().angles[axis] = angle;
        },
      });
    }
  }

  constructor(private readonly source: Quaternion) {
    super();
    onChange(this, () => this.writeBack());
  }

  private current(): NonNullable<LazyEuler["known"]> {
    const known = (this.known ??= { angles: new Euler(), of: new Quaternion() });
    if (!known.of.equals(this.source)) known.angles.setFromQuaternion(known.of.copy(this.source), this.order);
    return known;
  }

  private writeBack(): void {
    const { of } = this.current();
    of.copy(this.source.setFromEuler(this));
  }

  override clone(): this {
    return new Euler().copy(this) as this;
  }
}

function ignore(): void {}

/** Makes writing to the object's `quaternion` cheap. Its `rotation` reads and writes as before. */
export function makeRotationLazy(object: Object3D): void {
  onChange(object.quaternion, ignore);
  Object.defineProperty(object, "rotation", { value: new LazyEuler(object.quaternion) });
}
