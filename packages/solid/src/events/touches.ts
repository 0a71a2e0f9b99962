// Folds the reports of collider pairs into one enter and one exit for each pair of bodies.
import type { Collider, RigidBody } from "@sinew/core";
import type { Party } from "./party.js";
import type { Contact } from "./types.js";

type Pairs = readonly (readonly [self: Collider, other: Collider])[];
type Table = Map<Party, Map<RigidBody, Pairs>>;

function copy(table: Table): Table {
  return new Map([...table].map(([party, bodies]) => [party, new Map(bodies)]));
}

export class Touches {
  private table: Table = new Map();
  /** An exit waits for the end of the step, in which another pair of the same two bodies may yet be found. */
  private parting: (readonly [Party, Contact])[] = [];

  /** Notes a found or lost report. Returns whether it is the first touch of the other body. */
  record(party: Party, contact: Contact): boolean {
    const { self, other } = contact;
    const bodies = this.table.get(party) ?? new Map<RigidBody, Pairs>();
    const known = bodies.get(other.body);
    const rest = known?.filter((pair) => pair[0] !== self.collider || pair[1] !== other.collider) ?? [];
    if (contact.phase === "found") {
      this.table.set(party, bodies.set(other.body, [...rest, [self.collider, other.collider]]));
      return known === undefined;
    }
    if (known) bodies.set(other.body, rest);
    if (known && rest.length === 0) this.parting.push([party, contact]);
    return false;
  }

  /** The exits of the step that has just ended. */
  takeExits(): readonly (readonly [Party, Contact])[] {
    const { parting } = this;
    if (parting.length === 0) return parting;
    this.parting = [];
    return parting.filter(([party, { other }]) => {
      const bodies = this.table.get(party);
      return bodies?.get(other.body)?.length === 0 && bodies.delete(other.body);
    });
  }

  /** Call when a party stops listening, after which no report would end its touches. */
  forget(party: Party): void {
    this.table.delete(party);
  }

  /** Returns what brings back the present touches, any number of times. */
  save(): () => void {
    const saved = copy(this.table);
    return () => {
      this.table = copy(saved);
    };
  }
}
