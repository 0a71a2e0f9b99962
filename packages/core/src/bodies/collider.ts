import { type PairMember, describeForShader } from "../events/filter.js";
import type { FilterObject } from "../events/types.js";
import { ColliderView } from "../kernel/generated/bindings.js";
import { type Check, checked } from "../settings/validation.js";
import type { Accessors, Settable } from "../settings/table.js";
import { releaseShape, shapeSetting } from "../shapes/setting.js";
import type { Engine } from "../world/engine.js";
import { WorldObject, handleOf } from "../world/handle.js";
import { freeIdsOf } from "../world/pools.js";
import { BODY_TYPES } from "./body-settings.js";
import type { BodyObject } from "./body.js";
import { colliderSettings } from "./collider-settings.js";
import type { Collider, ColliderSettings } from "./types.js";

export const colliderHandle: Check<ColliderObject, { readonly engine: Engine }> = handleOf(
  "Collider",
  ({ colliders }) => colliders,
);

export function createCollider(body: BodyObject, options: ColliderSettings & { userData?: unknown }): ColliderObject {
  body.assertWritable();
  const values = colliderSettings.parse("Collider", options, ["userData"], { body });
  if (values.shape === shapeSetting.default) checked("Collider", "shape", shapeSetting.check, undefined, { body });
  return addCollider(body, values.userData, (collider) => colliderSettings.initialize(collider, values));
}

/** `initialize` must write every setting. */
export function addCollider(
  body: BodyObject,
  userData: unknown,
  initialize: (collider: ColliderObject) => void,
): ColliderObject {
  const { engine, exports } = body;
  engine.assertRoom(engine.colliders);
  const collider = new ColliderObject(body, exports.createCollider(body.address), userData);
  initialize(collider);
  exports.colliderCreated(collider.address);
  return collider;
}

export interface ColliderObject extends Accessors<ColliderSettings>, Settable<ColliderSettings> {}

export class ColliderObject extends WorldObject implements Collider, PairMember {
  readonly #view: ColliderView;
  #described: FilterObject | undefined;

  static override readonly table: typeof colliderSettings = colliderSettings;

  constructor(
    readonly body: BodyObject,
    readonly address: number,
    userData: unknown,
  ) {
    const view = new ColliderView(body.heap, address);
    super(body.engine, body.engine.colliders, view.id, userData);
    this.#view = view;
  }

  get kind(): string {
    return "Collider";
  }

  get view(): ColliderView {
    return this.#view;
  }

  get pairId(): number {
    return this.id;
  }

  describe(): FilterObject {
    const { heap, view } = this;
    const type = BODY_TYPES[this.body.view.type];
    return (this.#described = describeForShader(this.#described, type, view.trigger, heap.u32, view.filterData));
  }

  protected release(): void {
    const { body, engine } = this;
    if (body.view.isCharacter) engine.characters.items.find((character) => character?.collider === this)?.end();
    releaseShape(this);
    this.exports.destroyCollider(this.address);
  }
}

/**
 * In one call to the kernel, and with no garbage for each. Growing the memory of a large world starts a collection, and whatever
 * allocates next has to finish it.
 */
export function destroyCollidersOf(body: BodyObject): void {
  const { engine } = body;
  if (body.view.isCharacter) engine.characters.items.find((character) => character?.body === body)?.end();
  const count = engine.exports.destroyCollidersOf(body.address);
  engine.collectEvents();
  const ids = freeIdsOf(engine, engine.colliders);
  for (let i = ids.length - count; i < ids.length; i++) {
    const collider = engine.colliders.at(ids[i]);
    releaseShape(collider);
    engine.colliders.remove(collider);
  }
}
