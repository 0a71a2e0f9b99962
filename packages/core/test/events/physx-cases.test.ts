import { test } from "vitest";
import { PairFlag } from "../../src/index.js";
import { CASES, type CaseCheck, type Probes, type Stage, playCase } from "../support/physx-cases.js";

const FLAGS: Record<string, number> = {
  solve: PairFlag.Solve,
  detect: PairFlag.DetectDiscrete,
  found: PairFlag.TouchFound,
  persists: PairFlag.TouchPersists,
  lost: PairFlag.TouchLost,
  points: PairFlag.ContactPoints,
};

function watchPairs(stage: Stage, flags: number): Probes {
  const { world } = stage;
  let filterCalls = 0;
  world.setFilterShader(() => (filterCalls++, flags));

  const log: { step: number; phase: string; names: unknown[]; normals: number[][]; impulses: number[][] }[] = [];
  world.on("contact", ({ phase, bodyA, bodyB, points }) => {
    const [normals, impulses] = (["normal", "impulse"] as const).map((key) =>
      points.map((point) => Object.values(point[key])),
    );
    log.push({ step: stage.step, phase, names: [bodyA.userData, bodyB.userData], normals, impulses });
  });
  world.on("trigger", ({ phase, trigger, other }) => {
    const names = [trigger.body.userData, "body" in other && other.body.userData];
    log.push({ step: stage.step, phase, names, normals: [], impulses: [] });
  });

  const of = ({ pair }: CaseCheck) => log.filter(({ names }) => pair!.every((name) => names.includes(name)));
  const now = (check: CaseCheck) => of(check).filter(({ step }) => step === check.step);
  const phases = (check: CaseCheck) => of(check).map(({ phase }) => phase);
  /** Sums vectors of the latest report, as they act on the first body of the check's pair. */
  const sum = (check: CaseCheck, vectors: number[][]) =>
    [0, 1, 2].map(
      (k) => vectors.reduce((total, v) => total + v[k], 0) * (now(check)[0].names[0] === check.pair![0] ? 1 : -1),
    );

  return {
    filterCalls: () => filterCalls,
    events: (check) => phases(check).filter((phase, i, all) => phase !== "persists" || all[i - 1] !== phase),
    transitions: (check) => phases(check).filter((phase) => phase !== "persists"),
    eventsNow: (check) => now(check).map(({ phase }) => phase),
    firstStep: (check) => of(check).find(({ phase }) => phase === check.event)?.step,
    impulseSum: (check) => sum(check, now(check)[0].impulses),
    normal: (check) => sum(check, now(check)[0].normals.slice(0, 1)),
  };
}

test.for(CASES.filter((scene) => scene.pairFlags))("$id: $about", (scene) => {
  const flags = scene.pairFlags!.reduce((all, name) => all | FLAGS[name], 0);
  playCase(scene, (stage) => watchPairs(stage, flags));
});
