// A walk over Binaryen's expression trees, through the parts of its C API that its typings leave out.
import { ExpressionId } from "assemblyscript";
import type { ExpressionRef } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

type NativeFunction = (...parameters: number[]) => number;

/** A function of Binaryen's C API, such as "FunctionAddVar". */
export function native(name: string): NativeFunction {
  const found = (binaryen as unknown as Record<string, NativeFunction | undefined>)[`_Binaryen${name}`];
  if (!found) throw new Error(`Binaryen has no function ${name}`);
  return found;
}

/** The children of each kind of expression that the kernel's features allow, in order of evaluation. */
const CHILDREN = {
  AtomicCmpxchg: ["Ptr", "Expected", "Replacement"],
  AtomicFence: [],
  AtomicNotify: ["Ptr", "NotifyCount"],
  AtomicRMW: ["Ptr", "Value"],
  AtomicWait: ["Ptr", "Expected", "Timeout"],
  Binary: ["Left", "Right"],
  Break: ["Value", "Condition"],
  Const: [],
  Drop: ["Value"],
  GlobalGet: [],
  GlobalSet: ["Value"],
  If: ["Condition", "IfTrue", "IfFalse"],
  Load: ["Ptr"],
  LocalGet: [],
  LocalSet: ["Value"],
  Loop: ["Body"],
  MemoryCopy: ["Dest", "Source", "Size"],
  MemoryFill: ["Dest", "Value", "Size"],
  MemoryGrow: ["Delta"],
  MemorySize: [],
  Nop: [],
  Return: ["Value"],
  Select: ["IfTrue", "IfFalse", "Condition"],
  SIMDExtract: ["Vec"],
  SIMDLoad: ["Ptr"],
  SIMDLoadStoreLane: ["Ptr", "Vec"],
  SIMDReplace: ["Vec", "Value"],
  SIMDShift: ["Vec", "Shift"],
  SIMDShuffle: ["Left", "Right"],
  SIMDTernary: ["A", "B", "C"],
  Store: ["Ptr", "Value"],
  Switch: ["Value", "Condition"],
  Unary: ["Value"],
  Unreachable: [],
};

/** How to read and replace the children of one kind of expression. An absent child is 0. */
export interface Children {
  count(parent: ExpressionRef): number;
  get(parent: ExpressionRef, index: number): ExpressionRef;
  set(parent: ExpressionRef, index: number, child: ExpressionRef): void;
}

function named(kind: string, names: string[]): Children {
  const getters = names.map((name) => native(`${kind}Get${name}`));
  const setters = names.map((name) => native(`${kind}Set${name}`));
  return {
    count: () => names.length,
    get: (parent, index) => getters[index](parent),
    set: (parent, index, child) => setters[index](parent, child),
  };
}

function listed(kind: string, one: string, many: string): Children {
  return {
    count: native(`${kind}GetNum${many}`),
    get: native(`${kind}Get${one}At`),
    set: native(`${kind}Set${one}At`),
  };
}

const childrenById = new Map<number, Children>([
  [ExpressionId.Block, listed("Block", "Child", "Children")],
  [ExpressionId.Call, listed("Call", "Operand", "Operands")],
  ...Object.entries(CHILDREN).map(([kind, names]) => [native(`${kind}Id`)(), named(kind, names)] as const),
]);

export function childrenOf(id: ExpressionId): Children {
  const children = childrenById.get(id);
  if (!children) throw new Error(`Cannot walk Binaryen's expression kind ${id}`);
  return children;
}
