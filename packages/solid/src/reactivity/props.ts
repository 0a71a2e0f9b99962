// Turns a props object into a stream of single changes.
import { $PROXY, createMemo, mapArray, untrack } from "solid-js";
import type { Accessor } from "solid-js";
import { watch } from "./compat.js";
import { copyContent, depthOf, sameContent } from "./content.js";

/** Named values of unknown types: props, or settings on their way to the core. */
export type Values = Record<string, unknown>;

export interface PropListener {
  /** The props to follow. Default: all that hold values. */
  readonly only?: readonly string[];
  /** `copy` is a private copy of `original`, and stays the same object for as long as the content is equal. */
  set(key: string, copy: unknown, original: unknown): void;
  /** A spread no longer has this prop. */
  remove(key: string): void;
  /** Rewrites a value before it is compared. Signals read here are tracked. */
  expand?(key: string, value: unknown): unknown;
}

/** Props that are not values. */
const STRUCTURAL: ReadonlySet<string> = new Set(["children", "ref", "args", "attach", "object"]);

/** Whether a prop can ever change. Only those that can are worth a computation. */
export function mayChange(props: object, key: string): boolean {
  if ($PROXY in props) return true;
  const descriptor = Object.getOwnPropertyDescriptor(props, key);
  return descriptor !== undefined && (descriptor.get !== undefined || holdsStore(descriptor.value, 3));
}

function holdsStore(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if ($PROXY in value) return true;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return false;
  return depth === 0 || Object.values(value).some((item) => holdsStore(item, depth - 1));
}

/** Reports each prop now, and again whenever its content changes. Each is tracked alone, so none disturbs another. */
export function watchProps(props: object, listener: PropListener): void {
  const follow = (key: string): void => {
    if (listener.only?.includes(key) ?? !STRUCTURAL.has(key)) watchProp(props as Values, key, listener);
  };
  if (!($PROXY in props)) return Object.keys(props).forEach(follow);

  const keys = mapArray(
    () => Object.keys(props),
    (key: string) => {
      follow(key);
      return key;
    },
  );
  let previous: readonly string[] = [];
  watch(keys, (present) => {
    for (const key of previous) if (!present.includes(key)) listener.remove(key);
    previous = [...present];
  });
}

function watchProp(props: Values, key: string, listener: PropListener): void {
  const depth = depthOf(key);
  if (!listener.expand && !mayChange(props, key)) return listener.set(key, copyContent(props[key], depth), props[key]);

  let previous: { copy: unknown } | undefined;
  watch(
    () => {
      const original = listener.expand ? listener.expand(key, props[key]) : props[key];
      return { original, copy: copyContent(original, depth) };
    },
    (next) => {
      if (previous && sameContent(previous.copy, next.copy, depth)) return;
      previous = next;
      listener.set(key, next.copy, next.original);
    },
  );
}

/** A memo that notifies only when the content of its value changes. */
export function createContentMemo<T>(read: () => T): Accessor<T> {
  const memo = createMemo<{ value: T; copy: T }>((previous) => {
    const value = read();
    const copy = copyContent(value);
    return previous && sameContent(previous.copy, copy) ? previous : { value, copy };
  });
  // On Solid 1, a memo whose error went to a boundary gives undefined.
  const current = (): T => memo()?.value;
  return current;
}

/** Makes something from `source`, and anew whenever its content changes. What `make` reads is not tracked. */
export function createRebuilt<S, T>(source: () => S, make: (source: S) => T): Accessor<T> {
  const stable = createContentMemo(source);
  const made = createMemo(() => {
    const value = stable();
    return untrack(() => make(value));
  });
  return made;
}

/** The entries of `values` that are named in `names` and defined. */
export function pick(values: object, names: ReadonlySet<string>): Values {
  const picked: Values = {};
  for (const key in values) {
    const value = (values as Values)[key];
    if (value !== undefined && names.has(key)) picked[key] = value;
  }
  return picked;
}
