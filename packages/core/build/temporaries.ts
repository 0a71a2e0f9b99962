// Proves that every use of a temporary is a load or store at a known offset, then gives it a home: a local for each
// field in the release build, and bytes of the workspace in the checked one. Both builds run the same proof.
import * as as from "assemblyscript";
import type { ExpressionRef } from "assemblyscript";
import type { KernelCompiler, Temporary } from "./compiler.js";
import { reject } from "./errors.js";
import { alignUp } from "./layout.js";
import { childrenOf, native } from "./tree.js";

const addLocal = native("FunctionAddVar");
const setBody = native("FunctionSetBody");
const setConstant = native("ConstSetValueI32");
const isAtomicLoad = native("LoadIsAtomic");
const isAtomicStore = native("StoreIsAtomic");
const storedType = native("StoreGetValueType");

const ESCAPES = "a temporary escapes; it can only be read, written, copied to a field or passed as a value";
const REASSIGNED = "a variable that holds a temporary is reassigned; copy into one temporary instead";
const CONDITIONAL = "a temporary is chosen by a condition; copy into one temporary instead";

/** An i32 known at compile time: an offset into a temporary or, without one, a plain constant. */
interface Known {
  temporary?: Temporary;
  offset: number;
}

/** The part of a temporary that one load or store touches. */
interface Slot {
  offset: number;
  bytes: number;
  type: as.TypeRef;
  local?: number;
}

/** Gives every temporary its home. `capacity` is the room for them in the workspace; without any they become locals. */
export function placeTemporaries(compiler: KernelCompiler, capacity: number): void {
  let used = 0;
  for (const [owner, temporaries] of compiler.temporaries) {
    const found = new FunctionPass(compiler.module, owner, temporaries, capacity === 0).run();
    const isRecursive = reaches(compiler.callees, owner, owner);
    for (const [address, { size, range }] of found) {
      if (isRecursive) reject(range, "a recursive function cannot have temporaries");
      if (capacity === 0) continue;
      setConstant(as.getBinaryRight(address), used);
      used += alignUp(size, 16);
      if (used > capacity) reject(range, `temporaries need more than TEMPORARY_BYTES (${capacity})`);
    }
  }
}

function reaches<T>(edges: Map<T, Set<T>>, from: T, to: T): boolean {
  const reached = new Set(edges.get(from));
  for (const node of reached) for (const next of edges.get(node) ?? []) reached.add(next);
  return reached.has(to);
}

class FunctionPass {
  /** The temporaries in the finished body. The compiler also makes some in code that it discards. */
  private readonly found = new Map<ExpressionRef, Temporary>();
  private readonly assignments = new Map<number, number>();
  /** The value of each local that is assigned once. AssemblyScript has proved that no read comes before that. */
  private readonly locals = new Map<number, Known | undefined>();
  /** What the branches seen so far carry to each label. */
  private readonly exits = new Map<string | null, (Known | undefined)[]>();
  private readonly slots = new Map<Temporary, Slot[]>();
  private readonly replacements = new Map<ExpressionRef, ExpressionRef>();

  constructor(
    private readonly module: as.Module,
    private readonly owner: as.Function,
    private readonly temporaries: Map<ExpressionRef, Temporary>,
    private readonly useLocals: boolean,
  ) {}

  run(): Map<ExpressionRef, Temporary> {
    const { ref, signature } = this.owner;
    const body = as.getFunctionBody(ref);
    const parameters = signature.parameterTypes.length + (signature.thisType ? 1 : 0);
    for (let index = 0; index < parameters; index++) this.assignments.set(index, 1);
    this.countAssignments(body);
    forbid([this.visit(body)], ESCAPES);
    setBody(ref, this.replacements.get(body) ?? body);
    return this.found;
  }

  private countAssignments(expression: ExpressionRef): void {
    const id = as.getExpressionId(expression);
    if (id === as.ExpressionId.LocalSet) {
      const index = as.getLocalSetIndex(expression);
      this.assignments.set(index, (this.assignments.get(index) ?? 0) + 1);
    }
    const children = childrenOf(id);
    for (let i = 0, count = children.count(expression); i < count; i++) {
      const child = children.get(expression, i);
      if (child) this.countAssignments(child);
    }
  }

  /** Checks and rewrites an expression, and returns its value where that is known. */
  private visit(expression: ExpressionRef): Known | undefined {
    const temporary = this.temporaries.get(expression);
    if (temporary) {
      this.found.set(expression, temporary);
      return { temporary, offset: 0 };
    }

    const id = as.getExpressionId(expression);
    const children = childrenOf(id);
    const operands: (Known | undefined)[] = [];
    for (let i = 0, count = children.count(expression); i < count; i++) {
      const child = children.get(expression, i);
      operands.push(child ? this.visit(child) : undefined);
      const replacement = this.replacements.get(child);
      if (replacement) children.set(expression, i, replacement);
    }
    return this.evaluate(expression, id, operands);
  }

  private evaluate(expression: ExpressionRef, id: as.ExpressionId, operands: (Known | undefined)[]): Known | undefined {
    const [first, second] = operands;
    switch (id) {
      case as.ExpressionId.Const:
        return as.getExpressionType(expression) === as.TypeRef.I32
          ? { offset: as.getConstValueI32(expression) }
          : undefined;
      case as.ExpressionId.GlobalGet: {
        const global = this.module.getGlobal(as.getGlobalGetName(expression) ?? "");
        return as.isGlobalMutable(global) ? undefined : this.visit(as.getGlobalInit(global));
      }
      case as.ExpressionId.LocalGet:
        return this.locals.get(as.getLocalGetIndex(expression));
      case as.ExpressionId.LocalSet: {
        const index = as.getLocalSetIndex(expression);
        if (this.assignments.get(index) === 1) this.locals.set(index, first);
        else forbid(operands, REASSIGNED);
        return as.isLocalTee(expression) ? first : undefined;
      }
      case as.ExpressionId.Binary:
        return arithmetic(as.getBinaryOp(expression), first, second) ?? forbid(operands, ESCAPES);
      case as.ExpressionId.Break:
        if (as.getBreakCondition(expression)) forbid(operands, CONDITIONAL);
        return this.exit(expression, first);
      case as.ExpressionId.Block:
        return this.blockResult(expression, operands);
      case as.ExpressionId.If:
      case as.ExpressionId.Select:
        return forbid(operands, CONDITIONAL);
      case as.ExpressionId.Drop:
        return undefined;
      case as.ExpressionId.Load:
        if (!first?.temporary || isAtomicLoad(expression)) return forbid(operands, ESCAPES);
        return this.load(expression, first.temporary, first.offset);
      case as.ExpressionId.Store:
        if (!first?.temporary || second?.temporary || isAtomicStore(expression)) return forbid(operands, ESCAPES);
        return this.store(expression, first.temporary, first.offset);
      default:
        return forbid(operands, ESCAPES);
    }
  }

  private exit(branch: ExpressionRef, value: Known | undefined): undefined {
    const label = as.getBreakName(branch);
    this.exits.set(label, [...(this.exits.get(label) ?? []), value]);
  }

  /** A block's value is known when every way out of it agrees. */
  private blockResult(block: ExpressionRef, operands: (Known | undefined)[]): Known | undefined {
    if (as.getExpressionType(block) !== as.TypeRef.I32) return undefined;
    const results = this.exits.get(as.getBlockName(block)) ?? [];
    const last = as.getBlockChildAt(block, operands.length - 1);
    if (as.getExpressionType(last) === as.TypeRef.I32) results.push(operands.at(-1));
    const [first] = results;
    const agree = results.every((other) => other?.temporary === first?.temporary && other?.offset === first?.offset);
    return agree ? first : forbid(results, CONDITIONAL);
  }

  private load(load: ExpressionRef, temporary: Temporary, base: number): undefined {
    const { module } = this;
    const type = as.getExpressionType(load);
    const bytes = as.getLoadBytes(load);
    const { local } = this.slot(temporary, { offset: base + as.getLoadOffset(load), bytes, type });
    if (local === undefined) return;

    let value = module.local_get(local, type);
    if (bytes < 4) {
      const spareBits = 32 - 8 * bytes;
      const shiftRight = as.isLoadSigned(load) ? as.BinaryOp.ShrI32 : as.BinaryOp.ShrU32;
      value = module.binary(as.BinaryOp.ShlI32, value, module.i32(spareBits));
      value = module.binary(shiftRight, value, module.i32(spareBits));
    }
    this.replace(load, as.getLoadPtr(load), value, type);
  }

  private store(store: ExpressionRef, temporary: Temporary, base: number): undefined {
    const offset = base + as.getStoreOffset(store);
    const { local } = this.slot(temporary, { offset, bytes: as.getStoreBytes(store), type: storedType(store) });
    if (local === undefined) return;
    const assignment = this.module.local_set(local, as.getStoreValue(store), false);
    this.replace(store, as.getStorePtr(store), assignment, as.TypeRef.None);
  }

  /** The address is no longer needed, but the inlined code that computes it is. */
  private replace(access: ExpressionRef, address: ExpressionRef, by: ExpressionRef, type: as.TypeRef): void {
    const isPure = as.getExpressionId(address) === as.ExpressionId.LocalGet;
    this.replacements.set(access, isPure ? by : this.module.block(null, [this.module.drop(address), by], type));
  }

  private slot(temporary: Temporary, wanted: Slot): Slot {
    const { offset, bytes, type } = wanted;
    if (offset < 0 || offset + bytes > temporary.size) {
      reject(temporary.range, `a temporary of ${temporary.size} bytes is accessed at byte ${offset}`);
    }
    const slots = this.slots.get(temporary) ?? [];
    const slot = slots.find((other) => other.offset < offset + bytes && offset < other.offset + other.bytes) ?? wanted;
    if (
      slot.offset !== offset ||
      slot.bytes !== bytes ||
      slot.type !== type ||
      (type === as.TypeRef.I64 && bytes < 8)
    ) {
      reject(temporary.range, `a temporary is reinterpreted at byte ${offset}`);
    }
    if (slot === wanted) {
      if (this.useLocals) slot.local = addLocal(this.owner.ref, type);
      this.slots.set(temporary, [...slots, slot]);
    }
    return slot;
  }
}

function arithmetic(operator: as.BinaryOp, a: Known | undefined, b: Known | undefined): Known | undefined {
  if (!a || !b || b.temporary) return undefined;
  if (operator === as.BinaryOp.AddI32) return { temporary: a.temporary, offset: (a.offset + b.offset) | 0 };
  if (a.temporary) return undefined;
  if (operator === as.BinaryOp.MulI32) return { offset: Math.imul(a.offset, b.offset) };
  return operator === as.BinaryOp.ShlI32 ? { offset: a.offset << b.offset } : undefined;
}

/** Rejects the build if any of these is a temporary's address. Otherwise nothing is known of the result. */
function forbid(values: (Known | undefined)[], reason: string): undefined {
  for (const value of values) if (value?.temporary) reject(value.temporary.range, reason);
}
