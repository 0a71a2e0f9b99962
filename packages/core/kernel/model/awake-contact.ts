import { Body } from "./body";
import { Contact, Extra } from "./contact";
import { Manifold } from "./manifold";
import { awakeContacts } from "./model";
import { PairFlag } from "./pair";

/**
 * All that an uneventful step needs of an awake contact. These lie end to end, beside `awakeContactEdges`, so that the
 * passes over every pair stream through memory and leave the contacts themselves out of the cache.
 */
@record
export class AwakeContact {
  @unsaved bodyA!: Body;
  @unsaved bodyB!: Body;
  /** How much farther the shapes may move relative to each other (m) before the narrow phase must look again. */
  motionBudget!: f32;
  /** The recent peak of the error that iteration leaves, or would leave, over the tolerance. */
  error!: f32;
  /** The first of its manifolds, if it is active. */
  @unsaved manifold!: Manifold | null;
  /** Of that manifold, or 0 if nothing is to be solved in this step. */
  @unsaved pointCount!: u8;
  extras!: u8;
  @unsaved hasMoreManifolds!: bool;
  /** Whether its one gap is about as wide as the thinner of its bodies, or wider. */
  @unsaved hasRoomBetween!: bool;
  /** Whether it can go to the solver, or be passed over, with nothing else done. */
  isUnchanged!: bool;
  /** Set by the solver for a steady touch whose surfaces have drawn apart. */
  mayHaveEnded!: bool;
  /** Whether it was solved directly when it last had an error. */
  wasDirect!: bool;
  /** Whether it bore no load, and was not about to close, when the narrow phase last ran for it. */
  looksIdle!: bool;

  /** Whatever changes a contact from outside zeroes the motion budget, and the narrow phase then calls this. */
  summarize(contact: Contact): void {
    const manifold = contact.has(PairFlag.Solve) ? contact.manifold : null;
    this.manifold = manifold;
    this.extras = contact.isSteady ? u8((contact.extras & ~Extra.Totals) | Extra.Watched) : contact.extras;
    this.pointCount = u8(manifold ? manifold.count : 0);
    this.hasMoreManifolds = manifold ? manifold.next != null : false;
    this.hasRoomBetween = manifold ? !manifold.next && manifold.leastSeparation > contact.radius * 1.9 : false;
    const isQuiet = !contact.isDirty && !contact.boundsParted && !contact.needsReport;
    this.isUnchanged = isQuiet && contact.isActive == (manifold != null) && !contact.has(PairFlag.ModifyContacts);
  }
}

export function awakeContactOf(contact: Contact): AwakeContact {
  return awakeContacts.at(contact.awakeIndex);
}
