// AssemblyScript's compiler, taught the kernel's dialect. It works on resolved types, so aliases and generics need no
// special care. These hooks are not a stable API, which is why the AssemblyScript version is pinned.
import * as as from "assemblyscript";
import type { ExpressionRef } from "assemblyscript";
import { constantValue } from "./bindings.js";
import { locate, reject } from "./errors.js";
import { alignUp, isValue, layoutOf, leavesOf } from "./layout.js";
import type { Field } from "./layout.js";
import { LANGUAGE } from "./parse.js";

export const WORKSPACE = `${LANGUAGE}/workspace`;
const FAIL = "~fail";
const CACHE_LINE = 64;

const VECTOR_OPERATORS: Record<string, as.BinaryOp | undefined> = {
  "~lib/vector/V128.add": as.BinaryOp.AddF32x4,
  "~lib/vector/V128.sub": as.BinaryOp.SubF32x4,
  "~lib/vector/V128.mul": as.BinaryOp.MulF32x4,
  "~lib/vector/V128.div": as.BinaryOp.DivF32x4,
};

/** One inlined call of `temporary`. */
export interface Temporary {
  size: number;
  /** The statement that makes it, in the function that it was inlined into. */
  range: as.Range;
}

export class KernelCompiler extends as.Compiler {
  /** "file:line function" for each assertion, indexed by the argument of `env.fail`. */
  readonly sites: string[] = [];
  /** Each function's temporaries, by the expression `workspace + 0` that stands for the address. */
  readonly temporaries = new Map<as.Function, Map<ExpressionRef, Temporary>>();
  /** What each function calls, after inlining. */
  readonly callees = new Map<as.Function, Set<as.Function>>();
  /** The bytes that roots have taken of each area, by its name. */
  private readonly rootBytes = new Map<string, number>();
  /** The innermost statement being compiled that is neither inlined nor the standard library's. */
  private statement: as.Range = as.Source.native.range;

  override compileTopLevelStatement(statement: as.Statement, body: ExpressionRef[]): void {
    const before = body.length;
    this.within(statement, () => super.compileTopLevelStatement(statement, body));
    if (body.length > before) reject(statement.range, "top-level code must fold to a constant");
  }

  override compileGlobal(global: as.Global): boolean {
    const isMutable = !global.isAny(as.CommonFlags.Const | as.CommonFlags.Readonly);
    if (isMutable && global.internalName !== WORKSPACE) {
      reject(this.statement, `${global.name} is a mutable global; state belongs in memory`);
    }
    return super.compileGlobal(global);
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    // A callee is compiled in the middle of its caller, whose inlining would otherwise look like recursion.
    const { inlineStack } = this;
    this.inlineStack = [];
    const compiled = super.compileFunction(instance, forceStdAlternative);
    this.inlineStack = inlineStack;
    return compiled;
  }

  override compileStatement(statement: as.Statement): ExpressionRef {
    // AssemblyScript would keep the condition's loads and calls.
    if (this.options.noAssert && isAssertion(statement)) return this.module.nop();
    return this.within(statement, () => super.compileStatement(statement));
  }

  override compileExpression(node: as.Expression, context: as.Type, constraints?: as.Constraints): ExpressionRef {
    if (node.kind === as.NodeKind.New) reject(node.range, "`new` needs a heap; use `at` or `temporary`");
    const compiled = super.compileExpression(node, context, constraints);
    if (isFraction(node) && isIntegerDivision(compiled)) {
      reject(node.range, `${node.range.toString()} is an integer division here; write a decimal point`);
    }
    return compiled;
  }

  /** Null safety is left to `tsc`, whose flow analysis also covers a loop's `node = node.next`. */
  override convertExpression(
    value: ExpressionRef,
    from: as.Type,
    to: as.Type,
    explicit: boolean,
    node: as.Node,
  ): ExpressionRef {
    return super.convertExpression(value, to.isNullableReference ? from : from.nonNullableType, to, explicit, node);
  }

  override compileCallDirect(
    callee: as.Function,
    parameters: as.Expression[],
    node: as.Node,
    self?: ExpressionRef,
    constraints?: as.Constraints,
  ): ExpressionRef {
    this.inlineIfPassingValues(callee);
    return super.compileCallDirect(callee, parameters, node, self, constraints);
  }

  override makeCallDirect(
    callee: as.Function,
    operands: ExpressionRef[] | null,
    node: as.Node,
    immediatelyDropped?: boolean,
  ): ExpressionRef {
    const intrinsic = this.makeIntrinsic(callee, operands ?? [], node);
    if (intrinsic) {
      this.currentType = callee.signature.returnType;
      return intrinsic;
    }
    if (callee.internalName.startsWith("~lib/rt/")) reject(this.statement, "the kernel has no AssemblyScript heap");
    if (callee.is(as.CommonFlags.Overridden))
      reject(node.range, `${callee.name} is overridden; records have no vtable`);

    const caller = this.currentFlow.targetFunction;
    if (caller === caller.file.startFunction && callee.prototype.bodyNode) return this.fold(callee, operands ?? []);
    this.inlineIfPassingValues(callee);
    if (!callee.hasDecorator(as.DecoratorFlags.Inline)) entry(this.callees, caller, () => new Set()).add(callee);
    return super.makeCallDirect(callee, operands, node, immediatelyDropped);
  }

  override makeAbort(_message: as.Expression | null, node: as.Node): ExpressionRef {
    const { module } = this;
    if (this.options.noAssert) return module.unreachable();
    if (this.sites.length === 0) module.addFunctionImport(FAIL, "env", "fail", as.TypeRef.I32, as.TypeRef.None);
    const site = this.sites.push(locate(node.range.source.isLibrary ? this.statement : node.range)) - 1;
    return module.block(null, [module.call(FAIL, [module.i32(site)], as.TypeRef.None), module.unreachable()]);
  }

  override makeRuntimeNonNullCheck(pointer: ExpressionRef, type: as.Type, node: as.Node): ExpressionRef {
    const { module } = this;
    const { index } = this.currentFlow.getTempLocal(type);
    this.currentType = type.nonNullableType;
    const kept = module.local_tee(index, pointer, false, as.TypeRef.I32);
    return module.if(kept, module.local_get(index, as.TypeRef.I32), this.makeAbort(null, node));
  }

  /** A record does not know its class, so a downcast is taken on trust. */
  override makeRuntimeDowncastCheck(pointer: ExpressionRef, _from: as.Type, to: as.Type): ExpressionRef {
    this.currentType = to;
    return pointer;
  }

  override addAlignedMemorySegment(): never {
    return this.addRuntimeMemorySegment();
  }

  override addRuntimeMemorySegment(): never {
    reject(this.statement, "strings, array literals, tables and function values need a data segment");
  }

  /** The stub would read the number of arguments from a mutable global. */
  override ensureVarargsStub({ identifierNode }: as.Function): never {
    reject(identifierNode.range, "an optional parameter needs a literal default, and cannot be exported");
  }

  private within<T>(statement: as.Statement, compile: () => T): T {
    const outer = this.statement;
    if (!this.currentFlow.isInline && !statement.range.source.isLibrary) this.statement = statement.range;
    const result = compile();
    this.statement = outer;
    return result;
  }

  /** A temporary can become locals only if all its uses end up in one function. */
  private inlineIfPassingValues(callee: as.Function): void {
    const { thisType, parameterTypes, returnType } = callee.signature;
    if (callee.prototype.bodyNode && [thisType, returnType, ...parameterTypes].some(isValue)) {
      callee.decoratorFlags |= as.DecoratorFlags.Inline;
    }
  }

  /** Evaluates a call in a constant's initializer, such as `splat(1)`. */
  private fold(callee: as.Function, operands: ExpressionRef[]): ExpressionRef {
    if (this.inlineStack.includes(callee)) reject(this.statement, "top-level code must fold to a constant");
    const self = callee.signature.thisType ? operands.shift() : 0;
    this.inlineStack.push(callee);
    const call = this.makeCallInline(callee, operands, self);
    this.inlineStack.pop();
    if (this.currentFlow.isInline) return call;
    return this.module.runExpression(call, as.ExpressionRunnerFlags.Default) || call;
  }

  /** The instructions for a field access, a vector operator or a function that language.ts declares; otherwise 0. */
  private makeIntrinsic(callee: as.Function, [a, b, c]: ExpressionRef[], node: as.Node): ExpressionRef {
    const { module } = this;
    const field = fieldAccessedBy(callee);
    if (field) return b ? this.makeFieldWrite(field, a, b, node) : this.makeFieldRead(field, a);

    const name = callee.prototype.internalName;
    const operator = VECTOR_OPERATORS[name];
    if (operator !== undefined) return module.binary(operator, a, b);

    const [type] = callee.typeArguments ?? [];
    switch (name) {
      case "~lib/vector/V128.neg":
        return module.unary(as.UnaryOp.NegF32x4, a);
      case `${LANGUAGE}/sizeOf`:
        return module.i32(sizeOf(type));
      case `${LANGUAGE}/addressOf`:
      case `${LANGUAGE}/at`:
        if (!type.getClass()) reject(node.range, `${type.toString()} is not a record or value`);
        return a;
      case `${LANGUAGE}/temporary`: {
        if (!isValue(type)) reject(node.range, "only a @value can be a temporary");
        const address = this.makeOffset(module.global_get(WORKSPACE, as.TypeRef.I32), 0);
        const temporaries = entry(this.temporaries, this.currentFlow.targetFunction, () => new Map());
        temporaries.set(address, { size: sizeOf(type), range: this.statement });
        return address;
      }
      case `${LANGUAGE}/getLane`:
        return module.load(4, false, this.laneAddress(a, b, node), as.TypeRef.F32, as.getLoadOffset(a));
      case `${LANGUAGE}/setLane`:
        return this.makeStore(as.Type.f32, this.laneAddress(a, b, node), as.getLoadOffset(a), c);
      case `${LANGUAGE}/stateRoot`:
      case `${LANGUAGE}/unsavedRoot`:
        return module.i32(this.placeRoot("STATE_ROOTS", sizeOf(type), node));
      case `${LANGUAGE}/transientRoot`:
        return module.i32(this.placeRoot("TRANSIENT_ROOTS", sizeOf(type), node));
      default:
        return 0;
    }
  }

  /** Without the field's own offset. */
  private laneAddress(field: as.ExpressionRef, lane: as.ExpressionRef, node: as.Node): as.ExpressionRef {
    const { module } = this;
    if (as.getExpressionId(field) !== as.ExpressionId.Load) reject(node.range, "getLane or setLane needs a field");
    const bytes = module.binary(as.BinaryOp.ShlI32, lane, module.i32(2));
    return module.binary(as.BinaryOp.AddI32, as.getLoadPtr(field), bytes);
  }

  /** Each root starts on a cache line, so that one which threads write to slows no other. */
  private placeRoot(area: string, size: number, node: as.Node): number {
    const caller = this.currentFlow.targetFunction;
    if (caller !== caller.file.startFunction) reject(node.range, "a root must be a module-level constant");
    const offset = this.rootBytes.get(area) ?? 0;
    if (offset + size > this.languageConstant("ROOT_AREA_BYTES")) reject(node.range, `${area} has no room for this`);
    this.rootBytes.set(area, alignUp(offset + size, CACHE_LINE));
    return this.languageConstant(area) + offset;
  }

  /** The value of a constant that the dialect declares. */
  languageConstant(name: string): number {
    const constant = this.program.elementsByName.get(`${LANGUAGE}/${name}`) as as.Global | undefined;
    return (constant && this.compileGlobal(constant) && constantValue(this, constant)) || 0;
  }

  private makeFieldRead({ property, offset, embedded }: Field, owner: ExpressionRef): ExpressionRef {
    return embedded ? this.makeOffset(owner, offset) : this.makeLoad(property.type, owner, offset);
  }

  private makeFieldWrite(field: Field, owner: ExpressionRef, value: ExpressionRef, node: as.Node): ExpressionRef {
    const { module } = this;
    const { property, offset, embedded } = field;
    if (!embedded) return this.makeStore(property.type, owner, offset, value);
    if (!isValue(property.type)) reject(node.range, `${property.name} is an embedded record, and cannot be assigned`);

    const to = this.currentFlow.getTempLocal(as.Type.usize32).index;
    const from = this.currentFlow.getTempLocal(as.Type.usize32).index;
    const copies = [...leavesOf(embedded)].map((leaf) => {
      const loaded = this.makeLoad(leaf.type, module.local_get(from, as.TypeRef.I32), leaf.offset);
      return this.makeStore(leaf.type, module.local_get(to, as.TypeRef.I32), offset + leaf.offset, loaded);
    });
    return module.block(null, [module.local_set(to, owner, false), module.local_set(from, value, false), ...copies]);
  }

  private makeOffset(address: ExpressionRef, offset: number): ExpressionRef {
    return this.module.binary(as.BinaryOp.AddI32, address, this.module.i32(offset));
  }

  private makeLoad(type: as.Type, address: ExpressionRef, offset: number): ExpressionRef {
    return this.module.load(type.byteSize, type.isSignedIntegerValue, address, type.toRef(), offset);
  }

  private makeStore(type: as.Type, address: ExpressionRef, offset: number, value: ExpressionRef): ExpressionRef {
    return this.module.store(type.byteSize, address, value, type.toRef(), offset);
  }
}

function sizeOf(type: as.Type): number {
  const owner = type.getClass();
  return owner ? layoutOf(owner).size : type.byteSize;
}

/** AssemblyScript reads and writes a field by calling a bodiless accessor, named "get:field" or "set:field". */
function fieldAccessedBy(callee: as.Function): Field | undefined {
  const owner = callee.signature.thisType?.getClass();
  if (!owner || callee.prototype.bodyNode || owner.prototype.file.source.isLibrary) return undefined;
  return layoutOf(owner).fields.get(callee.name.slice(as.GETTER_PREFIX.length));
}

function isAssertion(statement: as.Statement): boolean {
  if (statement.kind !== as.NodeKind.Expression) return false;
  const call = (statement as as.ExpressionStatement).expression as as.CallExpression;
  return call.kind === as.NodeKind.Call && call.expression.range.toString() === "assert";
}

/** Whether this divides one integer literal by another and leaves a remainder, like `1 / 60`. */
function isFraction(node: as.Expression): boolean {
  if (node.kind !== as.NodeKind.Binary || (node as as.BinaryExpression).operator !== as.Token.Slash) return false;
  const match = /^-?(\d+)\s*\/\s*(\d+)$/.exec(node.range.toString());
  return match !== null && Number(match[1]) % Number(match[2]) !== 0;
}

function isIntegerDivision(expression: ExpressionRef): boolean {
  // A conversion to the type that the context wants may already wrap it.
  while (as.getExpressionId(expression) === as.ExpressionId.Unary) expression = as.getUnaryValue(expression);
  const type = as.getExpressionType(expression);
  return type === as.TypeRef.I32 || type === as.TypeRef.I64;
}

function entry<K, V>(map: Map<K, V>, key: K, create: () => NoInfer<V>): V {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}
