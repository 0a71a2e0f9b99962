// Every scene, who plays it, and the bars that Sinew is held to.
import { demolition, gravel, logs, pegs, wreaths } from "./assorted.js";
import { flags, gridCloth, irregularCloth } from "./cloth.js";
import { barrels, drum, furniture, junkyard } from "./clutter.js";
import { bridge, stairs, tanks, tavern, tray } from "./everyday.js";
import { STEP_RATE, type Design, type Figure, type Scene } from "./format.js";
import { garment } from "./garment.js";
import { debris } from "./hall.js";
import { churn, pile } from "./heaps.js";
import { chain, net, ropes } from "./linkages.js";
import { arms, cars, vehicles } from "./machines.js";
import { ragdolls } from "./ragdolls.js";
import { rays } from "./rays.js";
import { small } from "./small.js";
import { asleep, pyramid, pyramids } from "./stacks.js";
import { sweeps } from "./sweeps.js";
import { terrain } from "./terrain.js";
import { walkers } from "./walkers.js";

/** A cost of Sinew's in this scene over the same cost in another. */
export interface Comparison {
  base: string;
  cost: "frame" | "memory" | "frame per particle";
  /** The most that the ratio may be. */
  bar?: number;
}

export interface Entry {
  /**
   * `GROUPS` says which kinds count in which mean. A `repeat` is another scene at other settings. A `quality` scene
   * is too small for its time to mean anything. An `extra` one runs only on request.
   */
  kind: "rigid" | "game" | "other" | "repeat" | "quality" | "extra";
  /** Gives the scene a row of its own, with this label, in the README. */
  headline?: string;
  design: (seed: number) => Design;
  /** The only peers that take part. Default: all. */
  peers?: readonly string[];
  /** The least that (fastest passing peer's frame) / (Sinew's frame) may be. */
  bar?: number;
  comparisons?: readonly Comparison[];
  /** The most that building the world and taking its first step may cost. */
  setUpBarMs?: number;
  /** The most that the world may take at its end, saved and gzipped. */
  savedBarKb?: number;
}

const rigid = (design: Entry["design"]): Entry => ({ kind: "rigid", design, bar: 1.1 });
const game = (design: Entry["design"]): Entry => ({ kind: "game", design, bar: 1.25 });
const assorted = (design: Entry["design"]): Entry => ({ kind: "extra", design, bar: 1 });
const variant = (design: Entry["design"], ...comparisons: Comparison[]): Entry => ({
  kind: "extra",
  design,
  peers: [],
  comparisons,
});
const tenfold = (base: string, design: Entry["design"]): Entry =>
  variant(design, { base, cost: "frame", bar: 13 }, { base, cost: "memory", bar: 11 });
const perParticle = (base: string): Comparison => ({ base, cost: "frame per particle", bar: 1.5 });
const resting = (design: Design): Design => ({ ...design, settleSteps: 300, steps: 120 });
const smallPile = (seed: number): Design => resting(pile(seed, 1000, 10));
/** The call may take the time of `steps` steps. The frame holds one more. */
const rollingBack = (rollback: Scene["rollback"], steps: number = 1): Entry =>
  variant((seed) => ({ ...smallPile(seed), rollback }), { base: "pile-1000", cost: "frame", bar: steps + 1 });

export const SCENES: Readonly<Record<string, Entry>> = {
  pyramid: rigid(pyramid),
  pyramids: rigid(() => pyramids(5, 6)),
  pile: rigid(pile),
  terrain: rigid(terrain),
  ragdolls: rigid((seed) => ragdolls(seed, 5, 2)),
  net: rigid(net),
  asleep: rigid(asleep),
  drum: game(drum),
  junkyard: game(junkyard),
  furniture: game(furniture),
  barrels: game(barrels),
  cars: game(cars),
  arms: game(arms),
  walkers: game(walkers),
  ropes: game(ropes),
  debris: game(debris),
  small: game(small),
  sweeps: game(sweeps),
  chain: { kind: "quality", design: chain },
  cloth: { kind: "other", design: () => gridCloth(64), bar: 3, headline: "cloth, with every engine tuned" },
  "cloth-default": {
    kind: "repeat",
    design: () => gridCloth(64, { untuned: true }),
    peers: ["jolt"],
    headline: "cloth at Sinew's defaults, against a tuned Jolt",
  },
  rays: { kind: "other", design: rays, bar: 2.5, headline: "rays" },

  vehicles: { kind: "extra", design: vehicles, peers: ["jolt", "rapier"], bar: 1.5 },
  logs: assorted(logs),
  gravel: assorted(gravel),
  demolition: assorted(demolition),
  wreaths: assorted(wreaths),
  pegs: assorted(pegs),
  tray: assorted(tray),
  bridge: assorted(bridge),
  tanks: assorted(tanks),
  stairs: assorted(stairs),
  tavern: assorted(tavern),
  "pile-shader": variant((seed) => ({ ...pile(seed), filterShader: true }), { base: "pile", cost: "frame", bar: 1.1 }),
  "pile-reports": variant((seed) => ({ ...pile(seed), contactReports: true }), {
    base: "pile",
    cost: "frame",
    bar: 1.25,
  }),
  "cloth-irregular": {
    ...variant((seed) => irregularCloth(seed, 64), { base: "cloth", cost: "frame" }),
    peers: ["jolt"],
    bar: 2,
  },
  "cloth-self": variant(() => gridCloth(64, { selfCollision: true }), { base: "cloth", cost: "frame", bar: 5 }),
  "cloth-32": variant(() => gridCloth(32), perParticle("cloth")),
  "cloth-256": variant(() => gridCloth(256), perParticle("cloth"), perParticle("cloth-32")),
  flags: variant(flags, { base: "cloth", cost: "frame per particle" }),
  garment: variant(garment, { base: "cloth-default", cost: "frame per particle" }),
  "pyramids-x10": tenfold("pyramids", () => pyramids(15, 20)),
  "pile-x10": tenfold("pile", (seed) => pile(seed, 30000, 44)),
  "ragdolls-x10": tenfold("ragdolls", (seed) => ragdolls(seed, 10, 10)),
  churn: { kind: "extra", design: churn, peers: ["rapier"] },
  "pile-1000": variant(smallPile),
  checkpoint: rollingBack("checkpoint"),
  restore: rollingBack("restore"),
  save: { ...rollingBack("save", 10), savedBarKb: 300 },
  load: rollingBack("load", 10),
  "mesh-small": variant((seed) => resting(terrain(seed))),
  "mesh-million": {
    ...variant((seed) => resting(terrain(seed, 708)), { base: "mesh-small", cost: "frame", bar: 1.2 }),
    setUpBarMs: 2000,
  },
};

/** Scenes whose ratios have a geometric mean. */
export interface Group {
  name: string;
  kinds: readonly Entry["kind"][];
  /** The least that the mean may be. */
  bar?: number;
}

export const GROUPS: readonly Group[] = [
  { name: "rigid scenes", kinds: ["rigid"], bar: 2.7 },
  { name: "game scenes", kinds: ["game"], bar: 2 },
  { name: "scenes in all", kinds: ["rigid", "game", "other"] },
];

/** The data an engine is given, and the figures its result is judged by. */
export function buildScene(name: string, seed: number): { scene: Scene; figures: Figure[] } {
  const { figures, ...data } = SCENES[name].design(seed);
  const shared: Scene = {
    dt: 1 / STEP_RATE,
    gravity: [0, -9.81, 0],
    friction: 0.6,
    restitution: 0,
    continuous: false,
    sleep: false,
    settleSteps: 0,
    steps: 300,
    plays: 1,
    bodies: [],
    joints: [],
    cloths: [],
  };
  return { scene: { ...shared, ...data }, figures };
}
