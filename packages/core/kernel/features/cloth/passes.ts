// The passes over a cloth that threads can share, part by part.
import { at, transientRoot } from "../../base/language";
import { Stage } from "../../base/stage";
import { parallelFor } from "../../base/thread-pool";
import { BendConstraints } from "./bending";
import { ClothStep } from "./cloth-step";
import { prolongQuads, restrictQuads } from "./coarse";
import { addAirForces, clearKicks, integrateQuads, setAirKicks } from "./forces";
import { Springs } from "./springs";
import { solveTethers } from "./tethers";

export enum ClothPass {
  // Over the leaves' particles.
  Integrate,
  Tethers,
  Bounds,
  Restrict,
  Prolong,
  ClearKicks,
  AirKicks,
  // Over every node's triangles or constraints.
  Air,
  Springs,
  SpringsBackwards,
  Bends,
}

@record
class SharedPass {
  step!: ClothStep;
  pass!: ClothPass;
  constraints!: usize;
}

const shared: SharedPass = transientRoot<SharedPass>();

/** `constraints` is the address of the springs or bends. */
export function runClothPass(step: ClothStep, pass: ClothPass, constraints: usize = 0): void {
  const leaves = step.cloth.fabric.parts.count;
  for (let level = pass < ClothPass.Air ? leaves : 1; level <= leaves; level <<= 1) {
    const first = pass < ClothPass.Air || pass == ClothPass.SpringsBackwards ? level : leaves / level;
    if (step.sharesThreads) {
      shared.step = step;
      shared.pass = pass;
      shared.constraints = constraints;
      parallelFor(Stage.ClothPass, first, 2 * first, 1);
    } else {
      passOverNodes(step, pass, constraints, first, 2 * first);
    }
  }
}

export function runSharedClothPass(begin: i32, end: i32): void {
  passOverNodes(shared.step, shared.pass, shared.constraints, begin, end);
}

function passOverNodes(step: ClothStep, pass: ClothPass, constraints: usize, begin: i32, end: i32): void {
  const cloth = step.cloth;
  if (pass < ClothPass.Air) {
    const first = cloth.fabric.parts.firstQuad(begin, cloth.particles.quadCount);
    const last = cloth.fabric.parts.firstQuad(end, cloth.particles.quadCount);
    if (pass == ClothPass.Integrate) integrateQuads(step, first, last);
    else if (pass == ClothPass.Tethers) solveTethers(step, first, last);
    else if (pass == ClothPass.Restrict) restrictQuads(cloth, first, last);
    else if (pass == ClothPass.Prolong) prolongQuads(cloth, first, last);
    else if (pass == ClothPass.ClearKicks) clearKicks(step, first, last);
    else if (pass == ClothPass.AirKicks) setAirKicks(step, first, last);
    else cloth.tree.fitLeaves(cloth.particles, first, last);
    return;
  }
  for (let node = begin; node < end; node++) {
    if (pass == ClothPass.Air) addAirForces(step, node);
    else if (pass == ClothPass.Bends) at<BendConstraints>(constraints).solve(node);
    else at<Springs>(constraints).solve(node, pass == ClothPass.SpringsBackwards);
  }
}
