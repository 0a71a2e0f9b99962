// The swing and twist of four rotations, and how they change with angular velocity (given in the outer frame).
import { temporary } from "../../base/language";
import { F4, abs4, flipSign, isLess, max4, pick, splat, sqrt4, zero4 } from "../../base/math/lanes";
import { PI } from "../../base/math/scalar";
import { atanRatio } from "../../base/math/trig";
import { V3, V4, v3, v4 } from "../../base/math/wide";

/** `angle`, plus the whole turns that bring it nearest to `near`. */
export function nearestTurn(angle: F4, near: F4): F4 {
  return angle + f32x4.nearest((near - angle) * splat(0.5 / PI)) * splat(2 * PI);
}

/** Within 0.15 rad, which is enough to count turns by. */
export function roughTwistOf(q: V4, near: F4): F4 {
  return nearestTurn(flipSign((q.x * splat(PI)) / max4(abs4(q.x) + abs4(q.w), splat(1e-20)), q.w), near);
}

/** The angle of a unit quaternion over the length of its vector part, which is the sine. `cosine` is not negative. */
export function anglePerSine(squaredSine: F4, cosine: F4): F4 {
  const toTangent = splat(1) / (splat(1) + cosine);
  return atanRatio(squaredSine * toTangent * toTangent) * (toTangent * splat(4));
}

/**
 * The s = (0, y, z, w) of q = s·t, where t turns about x by the twist θ, and s about an axis across x.
 *
 * With b = s·x, the angular velocity is ω = ωₛ + θ̇·b. Keeping s's x at zero needs ωₛ·(x + b) = 0, and so
 *
 *   θ̇ = g·ω,    g = (x + b)/(1 + b_x) = (1, z/w, −y/w)
 */
@value
export class Swing {
  y!: F4;
  z!: F4;
  /** Never negative. */
  w!: F4;
  /** tan(θ/4), tan(swingY/4) and tan(swingZ/4). */
  tanTwist!: F4;
  tanY!: F4;
  tanZ!: F4;
  /** The gradient of the twist. Twist means nothing at half a turn of swing, so near there its length is capped. */
  twistAxis!: V3;

  /** θ, within half a turn of `near`. */
  twist(near: F4): F4 {
    return nearestTurn(angleFrom(this.tanTwist), near);
  }

  quaternion(): V4 {
    return v4(zero4(), this.y, this.z, this.w);
  }

  /** Where x goes. */
  direction(): V3 {
    const twice = this.w + this.w;
    return v3(twice * this.w - splat(1), twice * this.z, -twice * this.y);
  }

  /**
   * The gradient of weightY·swingY + weightZ·swingZ. From ṡ = ½·(ω − θ̇·b)·s:
   *
   *   2ẏ = (−z, w, 0)·ω − z·θ̇        2ż = (y, 0, w)·ω + y·θ̇        2ẇ = −(0, y, z)·ω
   *
   * And swingY = 4·atan(tanY), with tanY = y/(1 + w), changes at 4·(ẏ − tanY·ẇ)/((1 + tanY²)(1 + w)).
   */
  axis(weightY: F4, weightZ: F4): V3 {
    const one = splat(1);
    const y = weightY * (splat(2) / ((one + this.tanY * this.tanY) * (one + this.w)));
    const z = weightZ * (splat(2) / ((one + this.tanZ * this.tanZ) * (one + this.w)));
    const around = z * this.y - y * this.z;
    const outward = y * this.tanY + z * this.tanZ;
    return v3(around, y * this.w + outward * this.y, z * this.w + outward * this.z).add(this.twistAxis.scale(around));
  }
}

export function swingOf(q: V4): Swing {
  const w = pick(isLess(q.x * q.x + q.w * q.w, splat(1e-12)), splat(1e-6), q.w);
  const swing = temporary<Swing>();
  swing.w = sqrt4(q.x * q.x + w * w);
  const inverse = splat(1) / swing.w;
  swing.y = (w * q.y - q.x * q.z) * inverse;
  swing.z = (w * q.z + q.x * q.y) * inverse;
  swing.tanTwist = flipSign(q.x, w) / (swing.w + abs4(w));
  const quarter = splat(1) / (splat(1) + swing.w);
  swing.tanY = swing.y * quarter;
  swing.tanZ = swing.z * quarter;
  const capped = f32x4.pmin(inverse, splat(20));
  swing.twistAxis = v3(splat(1), swing.z * capped, -swing.y * capped);
  return swing;
}

/** An angle within ±π, from the tangent of a quarter of it. */
export function angleFrom(tangent: F4): F4 {
  return atanRatio(tangent * tangent) * (tangent * splat(4));
}
