import { temporary } from "../../base/language";
import { F4, reciprocalOrZero4 } from "../../base/math/lanes";
import { M3, Sym3, V3, m3, sym3, v3 } from "../../base/math/wide";

/** The inverse of a symmetric 3×3 matrix, kept as L·D·Lᵀ, which stays accurate when one direction is far lighter. */
@value
export class PointMass {
  /** Below L's diagonal. */
  yx!: F4;
  zx!: F4;
  zy!: F4;
  inversePivots!: V3;

  mul(v: V3): V3 {
    const forwardY = v.y - this.yx * v.x;
    const z = (v.z - this.zx * v.x - this.zy * forwardY) * this.inversePivots.z;
    const y = forwardY * this.inversePivots.y - this.zy * z;
    return v3(v.x * this.inversePivots.x - this.yx * y - this.zx * z, y, z);
  }

  /** K⁻¹·B, where this is K⁻¹. */
  times(b: M3): M3 {
    const forward = this.forward(b);
    const z = forward.z.scale(this.inversePivots.z);
    const y = forward.y.scale(this.inversePivots.y).sub(z.scale(this.zy));
    return m3(forward.x.scale(this.inversePivots.x).sub(y.scale(this.yx)).sub(z.scale(this.zx)), y, z);
  }

  /** The Schur complement W − Bᵀ·K⁻¹·B. */
  eliminateFrom(w: Sym3, b: M3): Sym3 {
    const forward = this.forward(b);
    const pivots = this.inversePivots;
    return lessSquare(lessSquare(lessSquare(w, forward.x, pivots.x), forward.y, pivots.y), forward.z, pivots.z);
  }

  /** L⁻¹·B */
  private forward(b: M3): M3 {
    const y = b.y.sub(b.x.scale(this.yx));
    return m3(b.x, y, b.z.sub(b.x.scale(this.zx)).sub(y.scale(this.zy)));
  }
}

/** M − weight·v·vᵀ */
function lessSquare(m: Sym3, v: V3, weight: F4): Sym3 {
  const u = v.scale(weight);
  return sym3(v3(m.xx, m.yy, m.zz).sub(u.mul(v)), v3(m.xy, m.yz, m.zx).sub(u.mul(v3(v.y, v.z, v.x))));
}

/** (K + γ·1)⁻¹ */
export function pointMass(k: Sym3, compliance: F4): PointMass {
  const mass = temporary<PointMass>();
  const x = reciprocalOrZero4(k.xx + compliance);
  mass.yx = k.xy * x;
  mass.zx = k.zx * x;
  const y = reciprocalOrZero4(k.yy + compliance - mass.yx * k.xy);
  const yz = k.yz - mass.zx * k.xy;
  mass.zy = yz * y;
  mass.inversePivots = v3(x, y, reciprocalOrZero4(k.zz + compliance - mass.zx * k.zx - mass.zy * yz));
  return mass;
}
