import type { BufferView } from "./generated/bindings.js";

/** Points a view at one item of a list of records, and returns the view. */
export function seek<View extends { address: number }>(view: View, list: BufferView, index: number): View {
  view.address = list.data + index * (view.constructor as unknown as { size: number }).size;
  return view;
}
