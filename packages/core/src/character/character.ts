import { type BodyObject, createBody } from "../bodies/body.js";
import { type ColliderObject, createCollider } from "../bodies/collider.js";
import { CharacterView, HitView } from "../kernel/generated/bindings.js";
import { readVec3, writeVec3 } from "../kernel/vectors.js";
import type { Vec3, Vec3Like } from "../math/types.js";
import { readHit } from "../queries/queries.js";
import type { Hit } from "../queries/types.js";
import { numberIn, vec3Of, vectorOutput } from "../settings/checks.js";
import { checked, refuse } from "../settings/validation.js";
import type { Accessors, Settable, Values } from "../settings/table.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { setParts } from "./parts.js";
import { characterSettings } from "./settings.js";
import type { Character, CharacterSettings, ResolvedCharacterSettings } from "./types.js";

/** More than its body and collider take, so that it is made whole or not at all. */
const CHARACTER_BYTES = 65_536;
const MAX_SPEED = 1e6;
const walkVelocity = vec3Of(numberIn(-MAX_SPEED, MAX_SPEED));
const jumpSpeed = numberIn(0, MAX_SPEED);

export function createCharacter(engine: Engine, options: CharacterSettings & { userData?: unknown }): CharacterObject {
  engine.assertWritable();
  const values = characterSettings.parse("Character", options, ["userData"], { engine });
  engine.assertRoom(engine.colliders, CHARACTER_BYTES);
  const body = createBody(engine, { type: "kinematic" });
  const collider = createCollider(body, { shape: { type: "capsule", radius: 1, height: values.height as number } });
  const character = new CharacterObject(collider, values.userData);
  characterSettings.initialize(character, values);
  engine.exports.characterCreated(character.view.address);
  return character;
}

/** Makes a character of a capsule that has its place and its size already. */
export function characterOn(collider: ColliderObject, options: Values): CharacterObject {
  const { body, engine } = collider;
  if (body.view.isCharacter)
    checked("Character", "collider", (value) => refuse("of no other character", value), collider);
  const values = characterSettings.parse("Character", options, [], { engine });
  const character = new CharacterObject(collider, undefined);
  characterSettings.initialize(character, { ...values, position: body.getPosition() });
  return character;
}

export interface CharacterObject
  extends Accessors<CharacterSettings, ResolvedCharacterSettings>, Settable<CharacterSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class CharacterObject extends WorldObject implements Character {
  readonly #view: CharacterView;

  static override readonly table: typeof characterSettings = characterSettings;

  constructor(
    readonly collider: ColliderObject,
    userData: unknown,
  ) {
    const { engine } = collider;
    const view = new CharacterView(engine.heap, engine.exports.createCharacter(collider.address));
    super(engine, engine.characters, view.id, userData);
    this.#view = view;
  }

  get kind(): string {
    return "Character";
  }

  get view(): CharacterView {
    return this.#view;
  }

  get body(): BodyObject {
    return this.collider.body;
  }

  walk(velocity: Vec3Like): void {
    this.assertWritable();
    writeVec3(this.heap, this.view.walk, checked(this, "velocity", walkVelocity, velocity));
  }

  jump(speed: number): boolean {
    this.assertWritable();
    checked(this, "speed", jumpSpeed, speed);
    if (!this.getGround()) return false;
    this.exports.launchCharacter(this.view.address, speed);
    return true;
  }

  applyImpulse(impulse: Vec3Like): void {
    this.assertWritable();
    const most = MAX_SPEED * this.view.mass;
    const { x, y, z } = checked(this, "impulse", vec3Of(numberIn(-most, most)), impulse);
    this.exports.pushCharacter(this.view.address, x, y, z);
  }

  getVelocity(out?: Vec3): Vec3 {
    this.assertReadable();
    return readVec3(this.heap, this.view.velocity, checked(this, "out", vectorOutput, out));
  }

  getGround(): Hit | null {
    this.assertReadable();
    const hit = new HitView(this.heap, this.exports.exchange(HitView.size));
    return this.exports.findCharacterGround(this.view.address, hit.address) ? readHit(this.engine, hit) : null;
  }

  /** The body takes its collider with it, and that takes the character. */
  override destroy(): void {
    this.body.destroy();
  }

  /** For its collider, which it cannot outlive. */
  end(): void {
    super.destroy();
  }

  protected release(): void {
    setParts(this, []);
    this.exports.destroyCharacter(this.view.address);
  }
}
