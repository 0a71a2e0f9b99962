// Props are compared by content. Copying one also reads all of it, which subscribes to every part of a store.

/** Vectors, quaternions, Euler angles, colours and matrices of three.js. */
interface MathValue {
  clone(): MathValue;
  equals(other: unknown): boolean;
}

/** Deeper than any setting goes. Past it, data compares by identity, which also ends cycles. */
const MAX_DEPTH: number = 6;

/** How deep to look into a field. Some belong to the user, who expects the very same object back. */
export function depthOf(key: string, depth: number = MAX_DEPTH): number {
  return key === "userData" || key === "filterShaderData" || key === "filterCallback" ? 0 : depth;
}

function isMathValue(value: object): value is MathValue {
  const { clone, equals } = value as Partial<MathValue>;
  return typeof clone === "function" && typeof equals === "function";
}

function isRecord(value: object): value is Record<string, unknown> {
  return Object.getPrototypeOf(value) === Object.prototype;
}

function isList(value: object): value is readonly unknown[] {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** A deep copy of plain data. Functions, handles and other class instances are kept as they are. */
export function copyContent<T>(value: T, depth: number = MAX_DEPTH): T {
  if (typeof value !== "object" || value === null || depth === 0) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => copyContent(item, depth - 1)) as T;
  if (isList(value)) return value.slice() as T;
  if (!isRecord(value)) return isMathValue(value) ? (value.clone() as T) : value;

  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) copy[key] = copyContent(value[key], depthOf(key, depth - 1));
  return copy as T;
}

/** Whether two values hold the same data. An absent field equals an undefined one. */
export function sameContent(a: unknown, b: unknown, depth: number = MAX_DEPTH): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null || depth === 0) return false;

  if (isList(a)) {
    if (!isList(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!sameContent(a[i], b[i], depth - 1)) return false;
    return true;
  }
  if (!isRecord(a)) return isMathValue(a) && a.constructor === b.constructor && a.equals(b);
  if (!isRecord(b)) return false;
  for (const key in a) if (!sameContent(a[key], b[key], depthOf(key, depth - 1))) return false;
  for (const key in b) if (b[key] !== undefined && !(key in a)) return false;
  return true;
}
