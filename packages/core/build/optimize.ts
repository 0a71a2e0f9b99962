import binaryen from "assemblyscript/binaryen";
import { orderFunctions } from "./order.js";

/** Inlining leaves thousands of single-use locals. These cheap passes remove them before the costly ones run. */
const TIDY = [
  "remove-unused-module-elements",
  "remove-unused-brs",
  "remove-unused-names",
  "merge-blocks",
  "vacuum",
  "simplify-locals-nostructure",
  "vacuum",
  "reorder-locals",
];

// Limits in Binaryen expressions. A cross product is about 25 and a quaternion rotation about 70.
const ALWAYS_INLINE = 12;
const INLINE_LEAVES = 80;
/** Larger functions stay whole, so that engines tier each stage up on its own and profiles can tell them apart. */
const INLINE_SINGLE_CALLS = 400;

/** Optimizes for speed: of the build when `checked`, and of the kernel otherwise. Never changes a float result. */
export function optimize(module: binaryen.Module, checked: boolean): void {
  binaryen.setOptimizeLevel(checked ? 1 : 3);
  binaryen.setShrinkLevel(0);
  binaryen.setFastMath(false);
  binaryen.setLowMemoryUnused(!checked);
  // Lets unused loads go, such as those of a copied field that nothing reads.
  binaryen.setTrapsNeverHappen(!checked);
  binaryen.setAlwaysInlineMaxSize(ALWAYS_INLINE);
  binaryen.setFlexibleInlineMaxSize(INLINE_LEAVES);
  binaryen.setOneCallerInlineMaxSize(INLINE_SINGLE_CALLS);

  module.runPasses(TIDY);
  if (checked) return;
  module.optimize();
  // Inlining comes late in a round, so a second one finds more.
  module.optimize();
  orderFunctions(module);
}
