// The root of all simulation state. This record and the chunks of its heap are all that a checkpoint copies.
import { Body } from "./bodies/body";
import { Collider } from "./bodies/collider";
import { BroadPhase } from "./broadphase/broadphase";
import { Cloth } from "./cloth/cloth";
import { Character } from "./character/character";
import { Contact } from "./contacts/contact";
import { Digest } from "./contacts/digest";
import { Filtering } from "./contacts/filter";
import { Events } from "./events";
import { Link } from "./islands/link";
import { Joint } from "./joints/joint";
import { Pace } from "./joints/pace";
import { JointSettings } from "./joints/settings";
import { Vec3 } from "./math/vec3";
import { Heap } from "./memory/heap";
import { IdSet } from "./memory/id-set";
import { List, RecordList } from "./memory/list";
import { Pool } from "./memory/pool";

@shared
@record
export class World {
  @shared gravity!: Vec3;
  @shared substeps!: i32;
  /** m/s */
  @shared bounceThreshold!: f32;
  /** The size of a typical object (m). Every tolerance is in proportion to it. */
  @shared lengthScale!: f32;
  /** The length of the step in progress, or else of the last one (s). */
  dt!: f32;
  /** How many more steps watch for the first body to fail. */
  warySteps!: i32;

  heap!: Embedded<Heap>;
  bodies!: Embedded<Pool<Body>>;
  colliders!: Embedded<Pool<Collider>>;
  joints!: Embedded<Pool<Joint>>;
  /** By id. */
  jointSettings!: Embedded<RecordList<JointSettings>>;
  jointPace!: Embedded<Pace>;
  cloths!: Embedded<Pool<Cloth>>;
  characters!: Embedded<Pool<Character>>;
  /** The static body at the origin that stands in for "the world" in joints. It is not in the pool. */
  @shared ground!: Body;
  broadPhase!: Embedded<BroadPhase>;

  /** A step only visits these three. A link is awake while either of its bodies is. */
  awakeBodies!: Embedded<List<Body>>;
  awakeContacts!: Embedded<List<Contact>>;
  awakeJoints!: Embedded<List<Link>>;
  /** One for each awake contact, in the same order. */
  digests!: Embedded<RecordList<Digest>>;

  /** Where the awake bodies were last cut into regions, and how long until they are sorted again. */
  regionCuts!: Embedded<List<i32>>;
  stepsToSort!: i32;
  /** How many contacts bind, awake or not. */
  @shared bindingContacts!: i32;

  /** Bodies that were changed from outside since the last step. */
  editedBodies!: Embedded<IdSet>;
  /** Bodies whose pose the host has yet to read, apart from the awake ones. */
  unreadBodies!: Embedded<IdSet>;
  @shared filtering!: Embedded<Filtering>;
  @shared events!: Embedded<Events>;
}

export const WORLD_ADDRESS: usize = 8192;
export const world: World = changetype<World>(WORLD_ADDRESS);
