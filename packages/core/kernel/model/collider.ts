import { Aabb } from "../base/math/aabb";
import { Pose } from "../base/math/pose";
import { List } from "../base/memory/list";
import { ShapeProxy } from "../geometry/shapes/shape";
import { Body } from "./body";
import { Combine } from "./combine";
import { Contact } from "./contact";

/** A shape fixed to a body. Its proxy's bounds are loose, so that it can move a little without telling the tree. */
@shared
@record
export class Collider extends ShapeProxy {
  @unsaved body!: Body;
  @shared @unsaved next!: Collider | null;
  /** The tolerance that suits its size (m). A pair takes the lesser of its two. */
  slop!: f32;
  /** It counts as touching what is this near (m). Only a character that reports contacts has any, as it keeps a gap. */
  skin!: f32;
  @shared group!: u32;
  @shared mask!: u32;
  /** The assembly that it is in, or 0, with its part there and the set of parts that it ignores. */
  @shared assembly!: u32;
  @shared ignoredParts!: u32;
  @shared part!: u32;
  @shared restitution!: f32;
  @shared trigger!: bool;
  /** Whether its bounds have changed since the tree was told. */
  outgrewBounds!: bool;
  /** How many dynamic shapes held its centre when it last searched for pairs. It stops counting in a crush. */
  crowd!: u16;
  @shared localPose!: Pose;

  // Moving it reads nothing from here on.
  /** Its bounds at the last search for pairs. Where two of these overlap, the pair has been made or ruled out. */
  searched!: Aabb;
  /** Its share of its body's contacts. */
  @unsaved contacts!: Embedded<List<Contact>>;
  @shared friction!: f32;
  @shared rollingResistance!: f32;
  /** kg/m³ */
  @shared density!: f32;
  /** Pair flags added to each of its pairs. */
  @shared report!: u32;
  /** N */
  @shared forceThreshold!: f32;
  @shared frictionCombine!: Combine;
  @shared restitutionCombine!: Combine;
  @unsaved previous!: Collider | null;
  /** Four words that only the filter shader reads. */
  @shared filterData!: v128;
}

/** The test that comes before any shader: each group must meet the other's mask. */
export function groupsMeet(groupA: u32, maskA: u32, groupB: u32, maskB: u32): bool {
  return (groupA & maskB) != 0 && (groupB & maskA) != 0;
}
