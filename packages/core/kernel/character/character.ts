// A kinematic capsule that picks its own target before each step. Up is +y.
import { BodyType } from "../bodies/body";
import { bodyTargetChanged } from "../bodies/body-edits";
import { Collider } from "../bodies/collider";
import { inverseInertiaOf } from "../bodies/mass";
import { applyForces, settleEdits } from "../bodies/motion";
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
  /** In the air, its own velocity. On the ground, the ground's. */
  carried!: Vec3;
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

  startMover(): Mover {
    const foot = yOf(this.collider.body.pose.position) - this.footDrop;
    return borrowMover(this.collider, this.leastLevel, this.isGrounded ? foot + this.stepHeight + slop() : HUGE);
  }

  move(): void {
    const body = this.collider.body;
    const mover = this.startMover();
    mover.escape();
    const flies = !this.isGrounded || yOf(this.walk) > 0;
    if (flies) this.fly(mover);
    else this.stride(mover);
    if (this.isGrounded) this.ride(mover, flies);

    // One that stands still may sleep.
    if (!isZero(this.walk) || !isZero(this.carried) || length(mover.position - body.pose.position) > slop() * 0.05) {
      body.target.position = mover.position;
      body.target.rotation = body.pose.rotation;
      bodyTargetChanged(body);
    }
    giveBack(addressOf(mover));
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
    const move = scale(this.walk + this.carried + scale(fall, 0.5), world.dt);
    this.carried += fall;
    mover.walk(horizontal(move));
    if (mover.wall.collider >= 0) {
      this.push(mover.wall);
      const normal = normalize(horizontal(mover.wall.normal));
      this.carried -= scale(normal, lesser(dot(this.carried, normal), 0));
    }
    this.isGrounded = yOf(move) <= 0 && mover.descend(-yOf(move));
    if (yOf(move) > 0 && mover.advance(vec3(0, yOf(move), 0))) this.carried = horizontal(this.carried);
  }

  /** Everything is still where the step found it, so going along with the ground comes last. */
  private ride(mover: Mover, hasLanded: bool): void {
    const ground = world.colliders.at(mover.hit.collider).body;
    const point = mover.hit.point;
    this.footDrop = yOf(mover.position - point);
    this.carried = zero4();
    if (ground.isDynamic) {
      const weight = scale(world.gravity, lesser(this.mass, ground.mass * MAX_LOAD));
      applyForces(ground, weight, cross(point - ground.center, weight));
    }
    if (!ground.isAwake) return;
    const arm = point - ground.center;
    const turned = rotate(turnBy(identity(), scale(ground.angularVelocity, world.dt)), arm);
    const carry = scale(ground.linearVelocity, world.dt) + turned - arm;
    this.carried = scale(carry, 1 / world.dt);
    mover.ignored = ground;
    // In the air it had already come this far by itself.
    if (!hasLanded) mover.walk(horizontal(carry));
    mover.advance(vec3(0, yOf(carry), 0));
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
    const lag = dot(this.walk + this.carried - body.velocityAt(hit.point), direction);
    const force = lesser(greater(lag, 0) / (mobility * world.dt), this.mass * length(world.gravity));
    applyForces(body, scale(direction, force), scale(lever, force));
    return body.mass < this.mass;
  }
}

/** Call once the bodies' velocities for the step are settled. */
export function moveCharacters(): void {
  const characters = world.characters;
  for (let id = 0; id < characters.idLimit; id++) {
    if (!characters.has(id)) continue;
    const body = characters.at(id).collider.body;
    if (body.enabled && body.type == BodyType.Kinematic) characters.at(id).move();
  }
  settleEdits();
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
