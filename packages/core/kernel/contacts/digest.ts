import { Body } from "../bodies/body";
import { world } from "../world";
import { Contact, Extra, PairFlag } from "./contact";
import { Manifold } from "./manifold";

/**
 * All that an uneventful step needs of an awake contact. These lie end to end, beside `world.awakeContacts`, so that
 * the passes over every pair stream through memory and leave the contacts themselves out of the cache.
 */
@record
export class Digest {
  bodyA!: Body;
  bodyB!: Body;
  /** How much farther the shapes may move relative to each other (m) before the narrow phase must look again. */
  slack!: f32;
  /** The first of its manifolds, if it binds. */
  manifold!: Manifold | null;
  /** Of that manifold, or 0 if nothing is to be solved in this step. */
  pointCount!: u8;
  extras!: u8;
  hasMoreManifolds!: bool;
  /** Whether it can go to the solver, or be passed over, with nothing else done. */
  isRoutine!: bool;
  /** Set by the solver for a steady touch whose surfaces have drawn apart. */
  mayHaveEnded!: bool;

  /** Whatever changes a contact from outside zeroes the slack, and the narrow phase then calls this. */
  summarize(contact: Contact): void {
    const manifold = contact.has(PairFlag.Solve) ? contact.manifold : null;
    this.manifold = manifold;
    this.extras = contact.isSteady ? u8((contact.extras & ~Extra.Totals) | Extra.Watched) : contact.extras;
    this.pointCount = u8(manifold ? manifold.count : 0);
    this.hasMoreManifolds = manifold ? manifold.next != null : false;
    const isQuiet = !contact.isVisiting && !contact.boundsParted && !contact.hasNews;
    this.isRoutine = isQuiet && contact.binds == (manifold != null) && !contact.has(PairFlag.ModifyContacts);
  }
}

export function digestOf(contact: Contact): Digest {
  return world.digests.at(contact.awakeIndex);
}
