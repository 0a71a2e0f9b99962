// Objects of one kind as plain values, and how they are made again from those.
import { sameContent } from "../settings/content.js";
import type { Values } from "../settings/table.js";
import { checked } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import type { WorldObject } from "../world/handle.js";
import { poolOf } from "../world/pools.js";
import type { Kind } from "./kinds.js";
import { type Likeness, SettingBits } from "./likeness.js";

/** One value for each object of a group. Handles in it are looked up when it is called. */
export type Column = ((row: number) => unknown) & { readonly isUniform?: boolean };

export interface Group {
  readonly kind: Kind;
  readonly ids: ArrayLike<number>;
  /** Its settings and what it is made from. */
  readonly options: Readonly<Record<string, Column>>;
  readonly motion: Readonly<Record<string, Column>>;
}

type Readers = Readonly<Record<string, { read(target: WorldObject): unknown }>>;

export function mapFields<From, To>(
  fields: Readonly<Record<string, From>>,
  map: (field: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, map(field, name)]));
}

/** What reads each option that an object can be made again with. A default of null is given by leaving it out. */
export function optionReaders({ madeFrom, settings }: Kind): Readers {
  const readers = mapFields(settings, (setting): Readers[string] =>
    setting.default === null ? { read: (target) => setting.read(target) ?? undefined } : setting,
  );
  return { ...madeFrom, ...readers };
}

/** For each object, the first that has the same settings. */
export function findAlike({ likeness }: Kind, objects: readonly WorldObject[]): Int32Array | undefined {
  return likeness && objects.length > 1
    ? new SettingBits(likeness.record, likeness.ownFields).findAlike(objects)
    : undefined;
}

/** Gives `take` each field's values in turn. Arrays among them may be windows on the kernel's memory. */
export function describe<Taken>(
  kind: Kind,
  objects: readonly WorldObject[],
  take: (values: unknown[]) => Taken,
): { options: Record<string, Taken>; motion: Record<string, Taken> } {
  const alike = findAlike(kind, objects);
  const readAll = (readers: Readers): Record<string, Taken> =>
    mapFields(readers, (reader, name) => {
      if (!alike || kind.likeness!.own.includes(name)) return take(objects.map((object) => reader.read(object)));
      const values: unknown[] = [];
      for (let row = 0; row < alike.length; row++) {
        const first = alike[row];
        const value = first === row ? reader.read(objects[row]) : values[first];
        // One object for equal values spares `take` its comparisons.
        values.push(first === row && row > 0 && sameContent(value, values[0]) ? values[0] : value);
      }
      return take(values);
    });
  return { options: readAll(optionReaders(kind)), motion: readAll(kind.motion) };
}

/**
 * Makes each object as a copy of the one before, with what differs checked and written. The cache must then be written
 * over them.
 */
function copier(
  engine: Engine,
  { options }: Group,
  likeness: Likeness<WorldObject>,
): (row: number, previous: WorldObject) => WorldObject {
  const bits = new SettingBits(likeness.record, ["awakeIndex"]);
  const varying = Object.entries(likeness.settings).flatMap(([name, setting]) => {
    const column = options[name] as Column | undefined;
    const isOwn = likeness.own.includes(name);
    const isNeeded = column && !likeness.cached.includes(name) && (isOwn || !column.isUniform);
    return isNeeded ? { name, setting, column, isOwn, accepted: new Map<unknown, unknown>() } : [];
  });
  return (row, previous) =>
    likeness.create(
      engine,
      (name) => options[name](row),
      (made) => {
        bits.copy(previous, made);
        for (const { name, setting, column, isOwn, accepted } of varying) {
          const given = column(row);
          if (!isOwn && given === column(row - 1)) continue;
          let value = accepted.get(given);
          if (value === undefined || likeness.mustCheck?.(given)) {
            const isDefault = given === undefined && !isOwn;
            value = isDefault ? setting.default : checked(made, name, setting.check, value ?? given, made);
            accepted.set(given, value);
          }
          setting.write(made, value);
        }
      },
    );
}

/** Makes a group's objects with their ids. `settle` gives the handle that is to stand for each. */
export function build(
  engine: Engine,
  group: Group,
  settle: (made: WorldObject, row: number) => WorldObject,
  isCached: boolean = false,
): WorldObject[] {
  const { kind, ids, options } = group;
  const pool = poolOf(engine, engine[kind.registry]).address;
  const columns = Object.entries(options);
  const copy = isCached && kind.likeness ? copier(engine, group, kind.likeness) : undefined;
  const create = (row: number): WorldObject => {
    const values: Record<string, unknown> = {};
    for (const [name, column] of columns) values[name] = column(row);
    return kind.create(engine, values as Values);
  };
  const objects: WorldObject[] = [];
  for (let row = 0; row < ids.length; row++) {
    engine.exports.offerId(pool, ids[row]);
    objects.push(settle(copy && row > 0 ? copy(row, objects[row - 1]) : create(row), row));
  }
  return objects;
}

/** Checks and writes the motion of groups that have been built. Bodies come last, since a change to a joint wakes them. */
export function setMoving(
  groups: readonly Group[],
  objects: readonly (readonly WorldObject[])[],
  isCached: boolean = false,
): void {
  for (let i = groups.length - 1; i >= 0; i--) {
    const { kind, motion } = groups[i];
    for (const [name, field] of Object.entries(kind.motion)) {
      if (!motion[name] || (isCached && !field.precedesCache)) continue;
      objects[i].forEach((object, row) =>
        field.write(object, checked(object, name, field.check, motion[name](row), object)),
      );
    }
  }
}
