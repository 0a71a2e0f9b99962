// Lets a worker lead the solve, while the caller gets on with something else.
import { noticeGrowth } from "../memory/heap";
import { runtime } from "../runtime";
import { stepMotion } from "../step";
import { Lead, checkPatience } from "./crew";

const CALLER: i32 = 0;

/** In place of `stepMotion`. `finishMotion` must follow. */
export function offerMotion(): void {
  runtime.crew.lead.set(Lead.Offered);
  runtime.crew.rouse();
}

/** The caller leads if no worker has begun, and otherwise helps until it is done. */
export function finishMotion(): void {
  for (let polls = 1; runtime.crew.lead.get() != Lead.Nobody; polls++) {
    takePart(CALLER);
    checkPatience(polls);
  }
  noticeGrowth();
}

/** One turn of a worker's loop. Returns false when it should end. */
export function serve(thread: i32): bool {
  runtime.crew.awaitWork(thread);
  if (runtime.crew.isDismissed.get()) return false;
  takePart(thread);
  return true;
}

function takePart(thread: i32): void {
  const crew = runtime.crew;
  if (crew.takeLead(thread)) {
    stepMotion();
    crew.leader = CALLER;
    crew.lead.set(Lead.Nobody);
  } else if (crew.hasWorkFor(thread)) {
    crew.work(thread);
  }
}
