// Keeps a core object's settings equal to the props, by sending what has changed.
import type { Handle, Settable } from "@sinew/core";
import { depthOf, sameContent } from "@sinew/core/content";
import { Digester } from "./digest.js";
import type { Digests, SavedProps } from "./digest.js";
import type { Origin } from "./origin.js";
import type { OwnedHandles } from "./ownedHandles.js";

/** How the changes reach one kind of object. */
export interface SendRules<Target, Settings> {
  /** The settings that the simulation changes by itself. After a rollback they keep the checkpoint's values. */
  readonly simulated?: readonly (keyof Settings)[];
  /** The settings that depend on where things were when the object was made. A snapshot keeps its own. */
  readonly historic?: readonly (keyof Settings)[];
  /** The settings that are worked out afresh for each step, and so differ from a snapshot's as a matter of course. */
  readonly followed?: readonly string[];
  /** Default: the target's `set`. */
  apply?(target: Target, changes: Partial<Settings>): void;
}

const setterNames: Map<string, string> = /* @__PURE__ */ new Map();

/** A setting's own setter is several times quicker than `set`. */
function setOne(target: object, name: string, value: unknown): void {
  let setter = setterNames.get(name);
  if (!setter) setterNames.set(name, (setter = `set${name[0].toUpperCase()}${name.slice(1)}`));
  (target as Record<string, (value: unknown) => boolean>)[setter](value);
}

/**
 * The settings that one object has last accepted. New props are compared with these and never with the object, so an
 * unchanged `position` does not pull a fallen body back.
 */
export class SentSettings<Target extends Settable<Partial<Settings>>, Settings extends object> {
  /** The settings that have changed since the object was made. A rollback may have undone any of them. */
  private edited: Set<keyof Settings> | undefined;
  private restores: number;
  /** Those that a snapshot's object was saved with, until the next `send`. */
  private saved: SavedProps | undefined;

  constructor(
    private readonly owned: OwnedHandles,
    public values: Partial<Settings>,
    private rules?: SendRules<Target, Settings>,
  ) {
    this.restores = owned.restores;
  }

  /** If the core refuses the changes, none counts as sent, and the next call tries them again. */
  send(target: Target, wanted: Partial<Settings>, rules?: SendRules<Target, Settings>): void {
    this.rules = rules;
    const names = this.changedNames(wanted, rules?.simulated);
    if (names.length > 0) this.apply(target, names, wanted);
    this.values = wanted;
    this.restores = this.owned.restores;
    this.saved = undefined;
  }

  /** Like `send`, for a caller that knows what has changed. Returns false, and sends nothing, if more may have. */
  sendOnly(target: Target, names: readonly (keyof Settings)[], wanted: Partial<Settings>): boolean {
    if (this.saved || this.restores !== this.owned.restores) return false;
    const { values } = this;
    const changed = names.filter((name) => !sameContent(values[name], wanted[name]));
    if (changed.length > 0) this.apply(target, changed, wanted);
    for (const name of changed) values[name] = wanted[name];
    return true;
  }

  private apply(target: Target, names: readonly (keyof Settings)[], wanted: Partial<Settings>): void {
    const { rules } = this;
    if (names.length === 1 && !rules?.apply) setOne(target, names[0] as string, wanted[names[0]]);
    else {
      const changes: Partial<Settings> = {};
      for (const name of names) changes[name] = wanted[name];
      if (rules?.apply) rules.apply(target, changes);
      else target.set(changes);
    }
    for (const name of names) (this.edited ??= new Set()).add(name);
  }

  digests(digester: Digester, values: Partial<Settings> = this.values): Digests {
    const { simulated = [], historic = [] } = this.rules ?? {};
    return digester.all(values, [...simulated, ...historic]);
  }

  /**
   * Call when the object has become a saved one. Only the props that differ from the saved ones are then sent, so what
   * was set through its handle stays.
   */
  resume(saved: SavedProps): void {
    this.saved = saved;
  }

  private namesUnlike({ digests: saved, differs }: SavedProps, wanted: Partial<Settings>): (keyof Settings)[] {
    const { simulated = [], historic = [] } = this.rules ?? {};
    const own = this.digests(this.owned.digester ?? new Digester(), wanted);
    const names = Object.keys({ ...saved, ...own }).filter((name) => own[name] !== saved[name]) as (keyof Settings)[];
    const unlike = names.filter((name) => !simulated.includes(name) && !historic.includes(name));
    for (const name of unlike.map(String)) if (!this.rules?.followed?.includes(name)) differs(name);
    return unlike;
  }

  private changedNames(wanted: Partial<Settings>, simulated: readonly (keyof Settings)[] = []): (keyof Settings)[] {
    const { values } = this;
    const names: (keyof Settings)[] = [];
    for (const name in wanted) if (!sameContent(values[name], wanted[name], depthOf(name))) names.push(name);
    for (const name in values) if (!(name in wanted) && values[name] !== undefined) names.push(name);
    if (this.saved) return [...names, ...this.namesUnlike(this.saved, wanted)];
    if (this.restores === this.owned.restores) return names;
    return [...names, ...[...(this.edited ?? [])].filter((name) => !simulated.includes(name))];
  }
}

/** One core handle: made when it is first wanted or has died, and updated otherwise. */
export class Binding<Target extends Handle & Settable<Partial<Settings>>, Settings extends object> {
  private current: Target | undefined;
  settings: SentSettings<Target, Settings> | undefined;
  private userData: unknown;

  constructor(
    private readonly owned: OwnedHandles,
    readonly origin: Origin,
  ) {}

  /** The handle, while it lives. */
  get handle(): Target | undefined {
    return this.current?.alive ? this.current : undefined;
  }

  /** Whether its handle has died because a snapshot knew nothing of it, and not by being destroyed. */
  get isLost(): boolean {
    return this.current !== undefined && !this.current.alive && this.owned.lost.has(this.current);
  }

  /** The settings that the handle has last accepted. */
  get sent(): Partial<Settings> {
    return this.settings?.values ?? {};
  }

  /** Updates the handle or, if none is alive, calls `create`, which must use `wanted`. Returns only a new handle. */
  sync(
    wanted: Settings,
    userData: unknown,
    create: () => Target,
    rules?: SendRules<Target, Settings>,
  ): Target | undefined {
    const { handle } = this;
    if (handle) {
      this.settings!.send(handle, wanted, rules);
      if (!Object.is(userData, this.userData)) handle.userData = this.userData = userData;
      return undefined;
    }

    this.release();
    this.current = create();
    this.current.userData = this.userData = userData;
    this.settings = new SentSettings<Target, Settings>(this.owned, wanted, rules);
    this.owned.add(this.current, this);
    return this.current;
  }

  /** Sends those of `wanted` that are named, if that is sure to be all that `sync` would do. */
  sendOnly(names: readonly (keyof Settings)[], wanted: Partial<Settings>): boolean {
    const { handle } = this;
    return handle !== undefined && this.settings!.sendOnly(handle, names, wanted);
  }

  release(): void {
    if (this.current) this.owned.destroy(this.current);
    this.current = this.settings = undefined;
  }
}
