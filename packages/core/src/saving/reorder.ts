// Makes a world's newest objects again in a given order, so that the order in which they first came leaves no trace.
import { RopeObject } from "../rope/rope.js";
import { copyContent } from "../settings/content.js";
import { listOf } from "../settings/checks.js";
import type { Settable } from "../settings/table.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { freeIdsOf, poolOf } from "../world/pools.js";
import { type Column, type Group, build, describe, setMoving } from "./groups.js";
import { kindOf } from "./kinds.js";

const ownHandle: Check<WorldObject, Engine> = (value, engine) =>
  value instanceof WorldObject && value.engine === engine ? value : refuse("a handle of this world", value);

function copied(values: unknown[]): Column {
  const copies = values.map((value) => copyContent(value));
  return (row) => copies[row];
}

/** A rope's bodies and joints take its place in the order. */
function withParts(object: WorldObject): WorldObject[] {
  if (!(object instanceof RopeObject && object.alive)) return [object];
  const { segments, links, endA, endB } = object.parts;
  const colliders = segments.flatMap((segment) => segment.getColliders());
  return [object, ...segments, ...colliders, ...links, endA, endB].filter((part) => part !== null);
}

/** Each stretch of objects of one kind. */
function runsOf(objects: readonly WorldObject[]): WorldObject[][] {
  const runs: WorldObject[][] = [];
  objects.forEach((object, i) =>
    object.kind === objects[i - 1]?.kind ? runs.at(-1)!.push(object) : runs.push([object]),
  );
  return runs;
}

/** With no id free and none set free, each object has a higher id than those of its kind that were made before it. */
function isInOrder(engine: Engine, objects: readonly WorldObject[]): boolean {
  if (engine.destroyedAt === engine.epoch || engine.registries.some((it) => freeIdsOf(engine, it).length)) return false;
  const last = new Map<string, number>();
  return objects.every((object) => {
    const { registry } = kindOf(object);
    const follows = object.id > (last.get(registry) ?? -1);
    last.set(registry, object.id);
    return follows;
  });
}

export function reorder(engine: Engine, order: unknown): void {
  engine.assertIdle("reordered");
  const given = checked("World.reorder", "handles", listOf(ownHandle), order, engine);
  engine.assertWritable();
  const all = engine.registries.flatMap((registry) => registry.list());
  const isNew = (object: WorldObject): boolean => object.alive && object.madeAt === engine.epoch;
  const fresh = [...new Set([...given.flatMap(withParts), ...all])]
    .filter(isNew)
    .sort((a, b) => kindOf(a).rank - kindOf(b).rank);
  if (!fresh.length || isInOrder(engine, fresh)) return;

  const runs = runsOf(fresh);
  const described = runs.map((run) => describe(kindOf(run[0]), run, copied));
  // Destroying an object takes it out of the older objects' settings, such as a cloth's attachments.
  const holders = all.filter((object) => !isNew(object) && kindOf(object).rank > 1);
  const held = holders.map((object) => describe(kindOf(object), [object], copied).options);

  engine.quietly(() => {
    for (let i = fresh.length - 1; i >= 0; i--) fresh[i].destroy();
    for (const registry of engine.registries) freeIdsOf(engine, registry).sort().reverse();
    const groups = runs.map((run, i): Group => {
      const kind = kindOf(run[0]);
      const registry = engine[kind.registry];
      const ids = freeIdsOf(engine, registry).slice(-run.length).reverse();
      poolOf(engine, registry).freeIds.length -= run.length;
      const group = { kind, ids, ...described[i] };
      build(engine, group, (made, row) => run[row].replace(made));
      return group;
    });
    setMoving(groups, runs);
    holders.forEach((object, i) => {
      const linked = Object.keys(kindOf(object).settings).filter((name) => Array.isArray(held[i][name](0)));
      (object as unknown as Settable<object>).set(Object.fromEntries(linked.map((name) => [name, held[i][name](0)])));
    });
  });
}
