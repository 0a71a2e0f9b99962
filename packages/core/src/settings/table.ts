// Each setting is declared once. Its creation option, its setter and its getter all follow from that.
import type { Quat, RotationLike, Vec3, Vec3Like } from "../math/types.js";
import { isObject, objectWith, vectorOutput } from "./checks.js";
import { sameFloats } from "./precision.js";
import { type Check, checkPart, checked } from "./validation.js";

/**
 * `Value` is the checked form. `Context` is what the check may consult: the target itself in a setter, and at creation
 * whatever is passed to `parse`.
 */
export interface Setting<Target, Value = unknown, Context = unknown> {
  /** Never sees `undefined`, which means the default. */
  check(this: void, value: unknown, context: Context, out?: object): Value;
  readonly default: Value;
  /** For the setter's check to fill in, so that it allocates nothing. `write` must not keep it. */
  readonly spare?: object;
  /** Leaves `undefined` to `check`, which refuses it. */
  readonly isRequired?: boolean;
  /** What is saved, and what a new value is compared with. */
  read(target: Target): Value;
  write(target: Target, value: Value): void;
  /** Tells the kernel, after a setter has written a different value. Not called at creation. */
  changed?(target: Target): void;
  /** What the getter gives, if that is not simply `read`. It must be the caller's to keep. */
  get?(target: Target): unknown;
  /** Whether its value is a function or an object of the user's, which cannot be saved. */
  readonly isReference?: boolean;
  /** Default: by content. */
  equal?(a: Value, b: Value): boolean;
  /** Does the work of `read` and `equal`, without making a copy. */
  holds?(target: Target, value: Value): boolean;
}

/** Whatever has settings. */
export interface Configurable {
  /** Its name in errors, such as "RigidBody 3". */
  readonly label: string;
  /** These throw unless it may be read, or changed, right now. */
  assertReadable(): void;
  assertWritable(): void;
}

/** Checked creation options, with defaults filled in. */
export type Values = Readonly<Record<string, unknown>>;

/** Changes one setting. Settings have many shapes and this has one, so that the calls are quick. */
class Setter<Target extends Configurable> {
  private readonly check: Check<unknown, Target>;
  private readonly spare: object | undefined;
  private readonly holds: (target: Target, value: unknown) => boolean;
  private readonly write: (target: Target, value: unknown) => void;
  private readonly changed: ((target: Target) => void) | undefined;

  constructor(
    private readonly name: string,
    private readonly setting: Setting<Target, unknown, Target>,
  ) {
    /* oxlint-disable typescript/unbound-method -- no setting uses `this` */
    const { check, spare, read, equal = sameFloats, holds, write, changed } = setting;
    /* oxlint-enable typescript/unbound-method */
    this.check = check;
    this.spare = spare;
    this.holds = holds ?? ((target, value) => equal(value, read(target)));
    this.write = write;
    this.changed = changed;
  }

  set(target: Target, given: unknown): boolean {
    target.assertWritable();
    if (given === undefined && !this.setting.isRequired) return this.update(target, this.setting.default);
    return this.update(target, checked(target, this.name, this.check, given, target, this.spare));
  }

  /** Writes a checked value, unless the target has it already. */
  update(target: Target, value: unknown): boolean {
    if (this.holds(target, value)) return false;
    this.write(target, value);
    this.changed?.(target);
    return true;
  }
}

export class SettingsTable<Target extends Configurable & Context, Name extends string, Context = unknown> {
  readonly names: readonly Name[];
  /** Filled in with the accessors. */
  private readonly setters: Record<Name, Setter<Target>> = {} as Record<Name, Setter<Target>>;

  /**
   * `contextOf` is for settings that are checked against each other. It gives the context as it will be once `given`,
   * which has not been checked yet, is written.
   */
  constructor(
    readonly settings: Readonly<Record<Name, Setting<Target, unknown, Context>>>,
    private readonly contextOf: (target: Target, given: Values) => Context = (target) => target,
  ) {
    this.names = Object.keys(settings) as Name[];
  }

  /** Checks creation options without touching anything. `otherKeys` are read too, but left unchecked. */
  parse(owner: string, options: unknown, otherKeys: readonly string[], context: Context): Values {
    const check: Check<Values, Context> = (object) => {
      const given = objectWith([...this.names, ...otherKeys], object);
      const values: Record<string, unknown> = {};
      for (const name of this.names) values[name] = this.checkOrDefault(name, given[name], context);
      for (const key of otherKeys) values[key] = given[key];
      return values;
    };
    return checked(owner, "", check, options, context);
  }

  /** Writes parsed options to a new target, in the table's order. */
  initialize(target: Target, values: Values): void {
    for (const name of this.names) this.settings[name].write(target, values[name]);
  }

  set(target: Target, name: Name, given: unknown): boolean {
    return this.setters[name].set(target, given);
  }

  /** Checks all of `settings` before it writes any. They are written in the table's order, as by their setters. */
  setAll(target: Target, settings: unknown): boolean {
    target.assertWritable();
    const check: Check<[Name, unknown][]> = (value) => {
      const object = objectWith(this.names, value);
      const names: Name[] = [];
      const given: Record<string, unknown> = {};
      for (let i = 0; i < this.names.length; i++) {
        const name = this.names[i];
        if (!(name in object)) continue;
        names.push(name);
        given[name] = object[name];
      }
      const context = this.contextOf(target, given);
      return names.map((name) => [name, this.checkOrDefault(name, given[name], context)]);
    };
    let changed = false;
    for (const [name, value] of checked(target, "", check, settings))
      changed = this.setters[name].update(target, value) || changed;
    return changed;
  }

  private checkOrDefault(name: Name, given: unknown, context: Context): unknown {
    const setting = this.settings[name];
    return given === undefined && !setting.isRequired
      ? setting.default
      : checkPart(name, setting.check, given, context);
  }

  get(target: Target, name: Name, out?: unknown): unknown {
    target.assertReadable();
    const setting = this.settings[name];
    const value = setting.get ? setting.get(target) : setting.read(target);
    if (out === undefined || !isObject(value) || typeof value.x !== "number") return value;
    return Object.assign(checked(target, "out", vectorOutput, out) as Vec3, value);
  }

  /** Gives a class its `set`, `setFoo` and `getFoo` methods. `targetOf` is for a class that only wraps its target. */
  defineAccessors<Owner>(prototype: Owner, targetOf = (owner: Owner): Target => owner as unknown as Target): void {
    // oxlint-disable-next-line typescript/no-this-alias -- the methods have a `this` of their own
    const table = this;
    defineMethod(prototype, "set", function (this: Owner, settings: unknown) {
      return table.setAll(targetOf(this), settings);
    });
    for (const name of this.names) {
      const setter = (this.setters[name] = new Setter<Target>(name, this.settings[name]));
      const set = function (this: Owner, value: unknown): boolean {
        return setter.set(targetOf(this), value);
      };
      const get = function (this: Owner, out: unknown): unknown {
        return table.get(targetOf(this), name, out);
      };
      const suffix = name[0].toUpperCase() + name.slice(1);
      defineMethod(prototype, `set${suffix}`, set);
      defineMethod(prototype, `get${suffix}`, get);
    }
  }
}

function defineMethod(prototype: unknown, name: string, value: (argument: unknown) => unknown): void {
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

/** Something whose settings can be changed several at a time. */
export interface Settable<Settings> {
  /**
   * Changes the settings that are named, each as its own setter would. They are checked together, so a minimum and a
   * maximum may pass each other, and if one is refused then none changes. Returns whether anything changed.
   */
  set(settings: Settings): boolean;
}

/** The type of a setting's getter, from the type of the setting. */
type Getter<Given> = RotationLike extends Given
  ? (out?: Quat) => Quat
  : Vec3Like extends Given
    ? (out?: Vec3) => Vec3
    : () => Given;

/**
 * Every setting `foo` is a creation option, and has `setFoo` and `getFoo`.
 *
 * - A setter returns whether anything changed. An equal value, compared by content, does nothing at all; a different
 *   one wakes whatever it affects. Poses and velocities compare with the present simulated state.
 * - A value replaces the old one whole. `undefined` restores the default.
 * - Data is copied. Functions, handles and `filterShaderData` are kept as they are, and compare by identity.
 * - A bad value throws a `SinewError` and changes nothing.
 * - A getter returns the effective value as plain data, with defaults filled in. `Resolved` gives its type where that
 *   is not the setting's own.
 */
export type Accessors<Settings, Resolved = object> = {
  [Key in keyof Settings & string as `set${Capitalize<Key>}`]: (value: Settings[Key] | undefined) => boolean;
} & {
  [Key in keyof Settings & string as `get${Capitalize<Key>}`]: Key extends keyof Resolved
    ? () => Resolved[Key]
    : Getter<Exclude<Settings[Key], undefined>>;
};
