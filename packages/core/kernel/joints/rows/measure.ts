// The geometry of each type of row: its coordinate, and the gradient of that, which is its axis.
import { F4, flipSign, isLess, max4, pick, splat, sqrt4, unless, where, zero4 } from "../../math/lanes";
import { atan2x4 } from "../../math/trig";
import { V3, V4, pickV3, v3, zeroV3 } from "../../math/wide";
import { Swing, anglePerSine, nearestTurn, swingAngle, swingOf, twistOf } from "../angles";
import { Motion, RowBlock } from "./block";
import {
  ANGULAR_LOCKS,
  LINEAR_ROWS,
  RowType,
  SLERP_DRIVES,
  SWING_LOCKS,
  SWING_TWIST_DRIVES,
  has,
  rowIndex,
} from "./row";
import { WideRow } from "./wide-row";

/** What one measuring of a block works with. It is the thread's own, so that it stays in the cache. */
@record
export class Gauge {
  block!: RowBlock;
  /** Frame A in the world, and frame B in frame A. */
  frameA!: V4;
  rotation!: V4;
  /** What the rows' impulses have gained by the turning of their axes. */
  drift!: Motion;
  /** The sum of each row's mass times its axis's change squared. */
  axisShifts!: F4;

  /** Gives a row its new axis, from that in frame A. */
  orient(row: WideRow, x: F4, y: F4, z: F4): void {
    const axis = this.frameA.rotate(v3(x, y, z));
    const shift = axis.sub(row.axis);
    const drift = shift.scale(row.impulse);
    this.axisShifts += shift.dot(shift) * row.mass;
    if (row.isLinear) this.drift.linear = this.drift.linear.add(drift);
    else this.drift.angular = this.drift.angular.add(drift);
    row.axis = axis;
  }
}

function report(gauge: Gauge, row: WideRow, coordinate: F4, axis: V3): void {
  row.toLower = row.lower - coordinate;
  row.toUpper = row.upper - coordinate;
  gauge.orient(row, axis.x, axis.y, axis.z);
}

function rowOf(block: RowBlock, type: i32): WideRow {
  return block.row(rowIndex(block.rowSet, type));
}

function reportIfPresent(gauge: Gauge, type: i32, coordinate: F4, axis: V3): void {
  if (has(gauge.block.rowSet, type)) report(gauge, rowOf(gauge.block, type), coordinate, axis);
}

/** For three rows that each take one component of a vector in frame A. */
function reportComponents(gauge: Gauge, firstType: i32, x: F4, y: F4, z: F4): void {
  const one = splat(1);
  reportIfPresent(gauge, firstType, x, v3(one, zero4(), zero4()));
  reportIfPresent(gauge, firstType + 1, y, v3(zero4(), one, zero4()));
  reportIfPresent(gauge, firstType + 2, z, v3(zero4(), zero4(), one));
}

/** Measures every row from the gauge's `frameA` and `rotation`, and the anchors' separation in the world. */
export function measureRows(gauge: Gauge, separationX: F4, separationY: F4, separationZ: F4): void {
  const block = gauge.block;
  const set = block.rowSet;
  gauge.axisShifts = zero4();
  gauge.drift.linear = zeroV3();
  gauge.drift.angular = zeroV3();
  if (set & LINEAR_ROWS) {
    const offset = gauge.frameA.conjugate().rotate(v3(separationX, separationY, separationZ));
    reportComponents(gauge, RowType.LockX, offset.x, offset.y, offset.z);
    reportComponents(gauge, RowType.DriveX, offset.x, offset.y, offset.z);
    reportComponents(gauge, RowType.LimitX, offset.x, offset.y, offset.z);
    if (has(set, RowType.Distance)) measureDistance(gauge, offset);
  }
  if (set & ~LINEAR_ROWS) {
    const swing = swingOf(gauge.rotation);
    if (set & ((1 << RowType.LimitTwist) | (1 << RowType.DriveTwist)))
      block.twist = twistOf(gauge.rotation, block.twist);
    reportIfPresent(gauge, RowType.LimitTwist, block.twist, swing.twistAxis);
    if (set & ANGULAR_LOCKS) measureAngularLocks(gauge, swing);
    if (set & ((3 << RowType.LimitSwingY) | (1 << RowType.Cone))) measureSwingLimits(gauge, swing);
    if (set & (3 << RowType.BandY)) measureBands(gauge, swing.direction());
    if (set & SWING_TWIST_DRIVES) measureSwingAndTwistDrives(gauge);
    if (set & SLERP_DRIVES) measureSlerp(gauge);
  }
}

function measureDistance(gauge: Gauge, offset: V3): void {
  const block = gauge.block;
  const spanned = offset.mul(block.distanceAxes);
  const distance = sqrt4(spanned.dot(spanned));
  const spansY = block.distanceAxes.y;
  const anyDirection = v3(splat(1) - spansY, spansY, zero4());
  const axis = pickV3(isLess(splat(1e-12), distance), spanned.scale(splat(1) / distance), anyDirection);
  report(gauge, rowOf(block, RowType.Distance), distance, axis);
}

/**
 * A lock holds one component of a quaternion at zero, which needs no trigonometry and is smooth over a whole turn of
 * the other axes. With the twist locked, that is the rotation itself; with both swings locked, the swing; and with one
 * swing alone, the swing squared, whose components are those of B's x, as in a universal joint.
 */
function measureAngularLocks(gauge: Gauge, swing: Swing): void {
  const q = gauge.rotation;
  const twistLocked = gauge.block.lanesWith(1 << RowType.LockTwist);
  const universal = unless(twistLocked, v128.not(gauge.block.lanesWith(SWING_LOCKS)));
  const direction = swing.direction();
  const x = where(twistLocked, q.x);
  const y = pick(twistLocked, q.y, pick(universal, -direction.z, swing.y));
  const z = pick(twistLocked, q.z, pick(universal, direction.y, swing.z));
  const w = pick(twistLocked, q.w, pick(universal, direction.x, swing.w));
  const toAngle = pick(universal, splat(1), splat(2));
  reportIfPresent(gauge, RowType.LockTwist, x * toAngle, v3(w, z, -y));
  reportIfPresent(gauge, RowType.LockSwingY, y * toAngle, v3(-z, w, x));
  reportIfPresent(gauge, RowType.LockSwingZ, z * toAngle, v3(y, -x, w));
}

function measureSwingLimits(gauge: Gauge, swing: Swing): void {
  const y = swingAngle(swing.tanY);
  const z = swingAngle(swing.tanZ);
  for (let set = gauge.block.rowSet & ((3 << RowType.LimitSwingY) | (1 << RowType.Cone)); set; set &= set - 1) {
    const row = rowOf(gauge.block, ctz<i32>(set));
    if (row.type == RowType.Cone) {
      // The rim is where f = |(y/Y, z/Z)| is 1. Near it, it is (1 − f)/|∇f| away; the far side is behind.
      const across = v3(y / max4(row.lower, splat(1e-4)), z / max4(row.upper, splat(1e-4)), zero4());
      const f = sqrt4(across.dot(across));
      const centred = isLess(f, splat(1e-6));
      const slopeY = pick(centred, splat(1), across.x / f) / max4(row.lower, splat(1e-4));
      const slopeZ = unless(centred, across.y / f) / max4(row.upper, splat(1e-4));
      const radius = splat(1) / sqrt4(slopeY * slopeY + slopeZ * slopeZ);
      const axis = swing.axis(slopeY * radius, slopeZ * radius);
      gauge.orient(row, axis.x, axis.y, axis.z);
      row.toLower = (splat(-1) - f) * radius;
      row.toUpper = (splat(1) - f) * radius;
    } else {
      const aboutY = row.type == RowType.LimitSwingY;
      const angle = nearestTurn(aboutY ? y : z, (row.lower + row.upper) * splat(0.5));
      report(gauge, row, angle, swing.axis(splat(f32(aboutY)), splat(f32(!aboutY))));
    }
  }
}

/** The elevation of B's x, which is `direction`, over one of frame A's planes. */
function measureBands(gauge: Gauge, direction: V3): void {
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  const levelY = max4(sqrt4(x * x + y * y), splat(1e-6));
  const levelZ = max4(sqrt4(x * x + z * z), splat(1e-6));
  reportIfPresent(gauge, RowType.BandY, atan2x4(-z, levelY), v3(-y / levelY, x / levelY, zero4()));
  reportIfPresent(gauge, RowType.BandZ, atan2x4(y, levelZ), v3(-z / levelZ, zero4(), x / levelZ));
}

/**
 * The swing rows take the shortest turn from the target's x to B's, about two axes across B's x that do not twist with
 * it. So they do not see a wheel's spin, and a twisted target does not turn them.
 */
function measureSwingAndTwistDrives(gauge: Gauge): void {
  const block = gauge.block;
  const target = block.driveRotation;
  const error = target.conjugate().compose(gauge.rotation);
  const swing = swingOf(error);
  if (has(block.rowSet, RowType.DriveTwist)) {
    const row = rowOf(block, RowType.DriveTwist);
    report(
      gauge,
      row,
      twistOf(error, pick(block.drivesWholeTurns, block.twist, row.lower)),
      target.rotate(swing.twistAxis),
    );
  }
  if (block.rowSet & (3 << RowType.DriveSwingY)) {
    const toAngle = anglePerSine(sqrt4(swing.y * swing.y + swing.z * swing.z), swing.w);
    const frame = target.compose(swing.quaternion());
    reportIfPresent(gauge, RowType.DriveSwingY, swing.y * toAngle, frame.rotate(v3(zero4(), splat(1), zero4())));
    reportIfPresent(gauge, RowType.DriveSwingZ, swing.z * toAngle, frame.rotate(v3(zero4(), zero4(), splat(1))));
  }
}

function measureSlerp(gauge: Gauge): void {
  const error = gauge.rotation.compose(gauge.block.driveRotation.conjugate());
  const toAngle = flipSign(anglePerSine(sqrt4(error.xyz.dot(error.xyz)), f32x4.abs(error.w)), error.w);
  reportComponents(gauge, RowType.SlerpX, error.x * toAngle, error.y * toAngle, error.z * toAngle);
}
