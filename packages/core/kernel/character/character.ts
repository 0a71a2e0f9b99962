// A kinematic capsule that picks its own target before each step. Up is +y.
import { Body, BodyType } from "../bodies/body";
import { bodyTargetChanged } from "../bodies/body-edits";
import { Collider } from "../bodies/collider";
import { inverseInertiaOf } from "../bodies/mass";
import { applyForces, settleEdits } from "../bodies/motion";
import { fitBounds, publishBounds } from "../bodies/placement";
import { addressOf, sizeOf } from "../language";
import { zero4 } from "../math/lanes";
import { identity, rotate, turnBy } from "../math/quat";
import { HUGE, greater, lesser } from "../math/scalar";
import { Vec3, cross, dot, isZero, length, normalize, scale, vec3, yOf } from "../math/vec3";
import { Entity } from "../memory/pool";
import { giveBack } from "../memory/scratch";
import { Hit } from "../queries/scene";
import { slop } from "../tolerances";
import { world } from "../world";
import { Mover, borrowMover, horizontal, skin } from "./mover";

/** A body that is stood on bears at most this many times its own weight, or it would be shot out from underfoot. */
const MAX_LOAD: f32 = 10;

@shared
@record
export class Character extends Entity {
  /** The velocity that it wants, on top of what carries it. */
  @shared walk!: Vec3;
  /** On the ground, the ground's velocity. In the air, what is left of that, with its jump and its fall. */
  carried!: Vec3;
  /** Where it began the step. */
  start!: Vec3;
  /** What it stands on. It is only good within a step. */
  ground!: Body | null;
  collider!: Collider;
  @shared mass!: f32;
  /** rad */
  @shared maxSlope!: f32;
  @shared stepHeight!: f32;
  /** How far the point that it stands on is below its centre (m). */
  footDrop!: f32;
  isGrounded!: bool;

  /** The cosine of `maxSlope` by its series, less a little so that a slope of just that angle counts. */
  get leastLevel(): f32 {
    const x = this.maxSlope * this.maxSlope;
    return greater(0.9995 - x * (0.5 - x * (0.041666667 - x * (0.0013888889 - x * 0.0000248016))), 0.02);
  }

  get isActive(): bool {
    return this.collider.body.enabled && this.collider.body.type == BodyType.Kinematic;
  }

  startMover(): Mover {
    const foot = yOf(this.collider.body.pose.position) - this.footDrop;
    return borrowMover(this.collider, this.leastLevel, this.isGrounded ? foot + this.stepHeight + slop() : HUGE);
  }

  /** Its own part of the step. It stays where that ends, for the other characters to meet, until `putBack`. */
  go(): void {
    const body = this.collider.body;
    const mover = this.startMover();
    this.start = mover.position;
    mover.escape();
    if (!this.isGrounded || yOf(this.walk) > 0) this.fly(mover);
    else this.stride(mover);
    this.ground = this.isGrounded ? this.stand(mover) : null;
    // So that fellow passengers see it keep pace. Its target will give it its true velocity.
    if (!isZero(this.carried)) body.linearVelocity = this.carried;
    this.place(mover.position);
    giveBack(addressOf(mover));
  }

  /** Everything else is still where the step found it, so going along with the ground comes last. */
  ride(): void {
    const body = this.collider.body;
    const mover = this.startMover();
    const carry = scale(this.carried, world.dt);
    mover.ignored = this.ground;
    mover.drift(horizontal(carry));
    if (this.isGrounded) mover.advance(vec3(0, yOf(carry), 0));
    else if (mover.wall.collider >= 0) this.slowTo(mover.wall, normalize(horizontal(mover.wall.normal)));

    // One that stands still may sleep.
    if (!isZero(this.walk) || !isZero(carry) || length(mover.position - this.start) > slop() * 0.05) {
      body.target.position = mover.position;
      body.target.rotation = body.pose.rotation;
      bodyTargetChanged(body);
    }
    giveBack(addressOf(mover));
  }

  putBack(): void {
    this.place(this.start);
  }

  private place(position: Vec3): void {
    const body = this.collider.body;
    if (isZero(position - body.pose.position)) return;
    body.pose.position = position;
    if (fitBounds(body)) publishBounds(body);
  }

  private stride(mover: Mover): void {
    const move = scale(horizontal(this.walk), world.dt);
    const start = mover.position;
    const level = this.leastLevel;
    const slopeDrop = lesser((length(move) * sqrt<f32>(1 - level * level)) / level, length(move) * 4);
    const snap = this.stepHeight + slopeDrop + skin() * 2;
    // Clear of the floor, it cannot catch on the seams.
    mover.advance(vec3(0, skin(), 0));
    mover.walk(move);
    const plain = mover.position;

    if (mover.wall.collider >= 0 && !this.push(mover.wall)) {
      // Try again from a step higher, and keep that if it gets farther and lands no more than a step up.
      mover.position = start;
      mover.advance(vec3(0, this.stepHeight + skin(), 0));
      mover.walk(move);
      const lands = mover.descend(yOf(mover.position - start) + skin());
      const gain = dot(mover.position - plain, move);
      if (lands && yOf(mover.hit.point) <= mover.highestLedge && gain > dot(move, move) * 0.01) return;
      mover.position = plain;
    }
    this.isGrounded = mover.findGround(snap);
    if (!this.isGrounded) mover.advance(vec3(0, -skin(), 0));
  }

  private fly(mover: Mover): void {
    const fall = scale(world.gravity, world.dt);
    const rise = yOf(this.walk + this.carried + scale(fall, 0.5)) * world.dt;
    this.carried += fall;
    mover.walk(scale(horizontal(this.walk), world.dt));
    if (mover.wall.collider >= 0) this.push(mover.wall);
    const start = mover.position;
    this.isGrounded = rise <= 0 && mover.descend(-rise);
    if (rise > 0 && mover.advance(vec3(0, rise, 0))) this.slowTo(mover.hit, vec3(0, -1, 0));
    // A lift on its way down may be lower still by the end of the step.
    if (this.isGrounded && yOf(mover.position - start) + yOf(velocityOf(mover.hit)) * world.dt < rise - slop() * 0.1) {
      this.isGrounded = false;
      mover.position = start + vec3(0, rise, 0);
    }
  }

  /** In the air, it goes on towards what it has hit no faster than that draws away. */
  private slowTo(hit: Hit, normal: Vec3): void {
    const retreat = lesser(dot(velocityOf(hit), normal), 0);
    this.carried -= scale(normal, lesser(dot(this.carried, normal) - retreat, 0));
  }

  /** Weighs on what the mover has come to stand on, takes on its velocity, and returns it. */
  private stand(mover: Mover): Body {
    const ground = world.colliders.at(mover.hit.collider).body;
    const arm = mover.hit.point - ground.center;
    this.footDrop = yOf(mover.position - mover.hit.point);
    if (ground.isDynamic) {
      const weight = scale(world.gravity, lesser(this.mass, ground.mass * MAX_LOAD));
      applyForces(ground, weight, cross(arm, weight));
    }
    const turned = rotate(turnBy(identity(), scale(ground.angularVelocity, world.dt)), arm);
    this.carried = ground.linearVelocity + scale(turned - arm, 1 / world.dt);
    return ground;
  }

  /**
   * Brings a dynamic body up to its own speed, with no more force than its weight. Returns whether the body is lighter
   * than itself, and so is to be pushed aside and not climbed.
   */
  private push(hit: Hit): bool {
    const body = world.colliders.at(hit.collider).body;
    if (!body.isDynamic) return false;
    const direction = -normalize(horizontal(hit.normal));
    const lever = cross(hit.point - body.center, direction);
    const mobility: f32 = 1 / body.mass + dot(lever, inverseInertiaOf(body).mul(lever));
    // Along the true normal, which a ball's roll does not add to.
    const lag = dot(body.velocityAt(hit.point) - this.walk - this.carried, hit.normal);
    const force = lesser(greater(lag, 0) / (mobility * world.dt), this.mass * length(world.gravity));
    applyForces(body, scale(direction, force), scale(lever, force));
    return body.mass < this.mass;
  }
}

function velocityOf(hit: Hit): Vec3 {
  return world.colliders.at(hit.collider).body.velocityAt(hit.point);
}

/** Call once the bodies' velocities for the step are settled. */
export function moveCharacters(): void {
  for (let character = nextActive(0); character; character = nextActive(character.id + 1)) character.go();
  for (let character = nextActive(0); character; character = nextActive(character.id + 1)) character.ride();
  for (let character = nextActive(0); character; character = nextActive(character.id + 1)) character.putBack();
  settleEdits();
}

function nextActive(id: i32): Character | null {
  const characters = world.characters;
  for (; id < characters.idLimit; id++) if (characters.has(id) && characters.at(id).isActive) return characters.at(id);
  return null;
}

export function createCharacter(collider: Collider): Character {
  const character = world.characters.create();
  character.collider = collider;
  return character;
}

export function destroyCharacter(character: Character): void {
  world.characters.destroy(character);
}

export function characterTeleported(character: Character): void {
  character.carried = zero4();
  character.isGrounded = false;
}

/** Looks afresh, so that it is right after any edit. Returns whether there is ground, and if so fills in `hit`. */
export function findCharacterGround(character: Character, hit: Hit): bool {
  if (!character.isGrounded && yOf(character.carried) > 0) return false;
  const mover = character.startMover();
  const start = mover.position;
  const isFound = mover.descend(skin() * 4);
  memory.copy(addressOf(hit), addressOf(mover.hit), sizeOf<Hit>());
  hit.distance = yOf(start - mover.position);
  giveBack(addressOf(mover));
  return isFound;
}

/** Call only while it has ground. It keeps the ground's velocity. */
export function launchCharacter(character: Character, speed: f32): void {
  character.carried = (character.isGrounded ? character.carried : horizontal(character.carried)) + vec3(0, speed, 0);
  character.isGrounded = false;
}
