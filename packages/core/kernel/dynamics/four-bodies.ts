// Four of the solver's bodies side by side, for the work on rotations, which is slow for one at a time.
import { temporary } from "../base/language";
import { Mask, isInLane, zero4 } from "../base/math/lanes";
import { V3, V4, transpose, unpack } from "../base/math/wide";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";

/** No body's results may depend on the other three, since threads cut the bodies into fours in different places. */
@value
export class FourBodies {
  a!: SolverBody;
  b!: SolverBody;
  c!: SolverBody;
  d!: SolverBody;

  /** Those in the mask, with `sink` to take the writes for the rest. */
  only(mask: Mask, sink: SolverBody): FourBodies {
    return fourBodies(
      isInLane(mask, 0) ? this.a : sink,
      isInLane(mask, 1) ? this.b : sink,
      isInLane(mask, 2) ? this.c : sink,
      isInLane(mask, 3) ? this.d : sink,
    );
  }

  get angular(): V3 {
    return transpose(this.a.angular, this.b.angular, this.c.angular, this.d.angular).xyz;
  }

  get freeAngular(): V3 {
    return transpose(this.a.freeAngular, this.b.freeAngular, this.c.freeAngular, this.d.freeAngular).xyz;
  }

  get deltaRotation(): V4 {
    return transpose(this.a.deltaRotation, this.b.deltaRotation, this.c.deltaRotation, this.d.deltaRotation);
  }

  get eulerTerms(): V3 {
    return transpose(this.a.eulerTerms, this.b.eulerTerms, this.c.eulerTerms, this.d.eulerTerms).xyz;
  }

  /** To their spins with and without the warm start. */
  addSpin(change: V3): void {
    const changes = unpack(change, zero4());
    this.a.addSpin(changes.x);
    this.b.addSpin(changes.y);
    this.c.addSpin(changes.z);
    this.d.addSpin(changes.w);
  }
}

function fourBodies(a: SolverBody, b: SolverBody, c: SolverBody, d: SolverBody): FourBodies {
  const four = temporary<FourBodies>();
  four.a = a;
  four.b = b;
  four.c = c;
  four.d = d;
  return four;
}

/** Past `end`, the lanes hold the body that is at rest. */
export function fourBodiesFrom(first: i32, end: i32): FourBodies {
  const bodies = solver.bodies;
  return fourBodies(
    bodies.at(first),
    bodies.at(first + 1 < end ? first + 1 : -1),
    bodies.at(first + 2 < end ? first + 2 : -1),
    bodies.at(first + 3 < end ? first + 3 : -1),
  );
}
