import { settingNames } from "@sinew/core";
import type { Character as CoreCharacter, CharacterSettings, RigidBody, Vec3Like } from "@sinew/core";
import { outlineCharacter } from "../debug/bodies.js";
import type { Lines } from "../debug/lines.js";
import { parties } from "../events/party.js";
import { TRIGGER_HANDLERS } from "../events/types.js";
import type { TriggerHandlers } from "../events/types.js";
import type { PointerHandlers } from "../pointer/events.js";
import type { Picked } from "../pointer/picker.js";
import type { Element, Ref } from "../reactivity/compat.js";
import { pick } from "../reactivity/props.js";
import { Binding, callSetter } from "../scene/binding.js";
import type { Writer } from "../scene/binding.js";
import { Phase } from "../scene/part.js";
import type { Kind } from "../scene/part.js";
import { Placement } from "../scene/placement.js";
import { CARRIER_PROPS, CarrierPart } from "./carrier.js";
import type { CarrierProps } from "./carrier.js";

/** A character's handle, as `ref` gives it. */
export type Character = CoreCharacter;

/** The props of `<Character>`. */
export interface CharacterProps extends CharacterSettings, CarrierProps, TriggerHandlers, PointerHandlers {
  /** The walking velocity, in m/s in the world's space. Gravity and platforms add to it. Default: standing. */
  velocity?: Vec3Like;
  /** Receives the core's handle, which can `jump`. */
  ref?: Ref<CoreCharacter>;
}

const CORE_SETTINGS: ReadonlySet<string> = new Set([...settingNames.character, "userData"]);
const SETTINGS: ReadonlySet<string> = new Set([...CORE_SETTINGS, "velocity"]);

const KIND: Kind = {
  component: "Character",
  phase: Phase.bodies,
  props: new Set([...SETTINGS, ...CARRIER_PROPS, ...TRIGGER_HANDLERS]),
  angles: ["maxSlope"],
};

const WRITER: Writer<CoreCharacter> = {
  isState: (key) => key === "position",
  write(character, key, value): void {
    if (key === "velocity") character.walk((value as Vec3Like | undefined) ?? [0, 0, 0]);
    else callSetter(character, key, value);
  },
};

class CharacterPart extends CarrierPart<CharacterProps> {
  protected readonly placement: Placement = new Placement();
  private readonly binding: Binding<CoreCharacter> = new Binding(this.simulation.world);

  get body(): RigidBody | undefined {
    return this.binding.handle?.body;
  }

  protected sync(): CoreCharacter | undefined {
    const { world, events } = this.simulation;
    events.listen(this.handlers);
    const wanted = { ...pick(this.values, SETTINGS), position: this.placement.position };
    const created = this.binding.sync(
      wanted,
      (settings) => world.createCharacter(pick(settings, CORE_SETTINGS)),
      WRITER,
    );
    if (created) parties.set(created.body, this);
    if (created && this.values.velocity) created.walk(this.values.velocity);
    return created;
  }

  override release(): void {
    super.release();
    this.binding.release();
  }

  override picked(): Picked {
    return { body: this.body };
  }

  override outline(lines: Lines, alpha: number): void {
    if (this.binding.handle) outlineCharacter(lines, this.simulation.world, this.binding.handle, alpha);
  }
}

/** A capsule that walks at `velocity`: it slides along walls, climbs steps, rides platforms and pushes bodies. */
export function Character(props: CharacterProps): Element {
  return new CharacterPart(KIND, props).render();
}
