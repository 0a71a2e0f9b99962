// How a check rejects a value, and how that becomes an error which names the object, the field and the value.
import { SinewError } from "../errors.js";

/** Thrown by a check, which knows the value but not whose it is. Each enclosing check adds its key to the path. */
export class ValidationError extends Error {
  path: string = "";

  constructor(
    readonly reason: string,
    readonly code: string = "invalid-value",
  ) {
    super(reason);
  }
}

/**
 * Takes anything, and returns a private, normalised copy or throws a `ValidationError`. A check that is given `out`, an
 * object of the same form, may make that the copy.
 */
export type Check<Value, Context = unknown> = (value: unknown, context: Context, out?: object) => Value;

/** `allowed` completes "must be …". */
export function refuse(allowed: string, value: unknown): never {
  throw new ValidationError(`must be ${allowed}; got ${show(value)}`);
}

/** Checks one part of a larger value. */
export function checkPart<Value, Context>(
  key: string | number,
  check: Check<Value, Context>,
  value: unknown,
  context: Context,
  out?: object,
): Value {
  try {
    return check(value, context, out);
  } catch (error) {
    if (error instanceof ValidationError) error.path = (typeof key === "number" ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

let checksInProgress = 0;

/** Reading an argument may run the caller's getters. What they do must not undo a check that has been passed. */
export function isChecking(): boolean {
  return checksInProgress > 0;
}

/** Checks an argument or a setting of `owner`, such as "RigidBody 3", and throws a SinewError if it is refused. */
export function checked<Value, Context = undefined>(
  owner: string | { readonly label: string },
  field: string,
  check: Check<Value, Context>,
  value: unknown,
  context?: Context,
  out?: object,
): Value {
  checksInProgress++;
  try {
    return check(value, context as Context, out);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    const path = (field + error.path).replace(/^\./, "") || "options";
    throw new SinewError(error.code, `${typeof owner === "string" ? owner : owner.label}: ${path} ${error.reason}`);
  } finally {
    checksInProgress--;
  }
}

export function refuseUnknownKeys(object: object, known: readonly string[]): void {
  for (const key in object) {
    // Quicker than `includes`, which compares letters.
    let i = 0;
    while (i < known.length && known[i] !== key) i++;
    if (i === known.length) refuseKey(key, known);
  }
}

function refuseKey(key: string, known: readonly string[]): never {
  const distances = known.map((name) => editDistance(key.slice(0, 40).toLowerCase(), name.toLowerCase()));
  const least = Math.min(...distances);
  const hint = least <= 2 + key.length / 4 ? `did you mean "${known[distances.indexOf(least)]}"?` : "";
  throw new ValidationError(`has no ${show(key)}; ${hint || `it takes ${known.join(", ")}`}`, "unknown-option");
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

const SHOWN_ITEMS = 6;

/** A value as it might be typed, kept short. */
export function show(value: unknown, depth: number = 2): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("label" in value && "alive" in value) return `${value.alive ? "" : "destroyed "}${String(value.label)}`;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  if (!depth) return isList ? "[…]" : "{…}";
  const items = isList
    ? Array.prototype.slice.call(value, 0, SHOWN_ITEMS + 1).map((item) => show(item, depth - 1))
    : Object.entries(value).map(([key, item]) => `${key}: ${show(item, depth - 1)}`);
  const text = [...items.slice(0, SHOWN_ITEMS), ...(items.length > SHOWN_ITEMS ? ["…"] : [])].join(", ");
  return isList ? `[${text}]` : `{ ${text} }`;
}
