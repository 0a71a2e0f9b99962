// The geometry of each type of row: a coordinate C, and its axis u, which gives the Jacobian. On (v, ω) of A and of B:
//
//   linear:   J = [−uᵀ, −(rA × u)ᵀ, uᵀ, (rB × u)ᵀ]      angular:   J = [0, −uᵀ, 0, uᵀ]
//
// Both arms reach B's anchor, which accounts for a linear row's axis turning with A. Below, all is in frame A: d is
// the offset of frame B, q = (x, y, z, w) its rotation, and b its x axis.
import { F4, abs4, flipSign, isLess, max4, pick, splat, sqrt4, unless, where, zero4 } from "../../../base/math/lanes";
import { atan2x4 } from "../../../base/math/trig";
import { V3, V4, pickV3, v3, zeroV3 } from "../../../base/math/wide";
import { Records } from "../../../base/memory/arrays";
import { Swing, anglePerSine, angleFrom, nearestTurn, swingOf } from "../angles";
import { Motion, RowBlock } from "./block";
import { ANGULAR_LOCKS, LINEAR_ROWS, ROW_TYPES, RowType, SLERP_DRIVES, SWING_LOCKS, has, rowIndex } from "./row";
import { WideRow } from "./wide-row";

/** C and u, in frame A. */
@record
class Measurement {
  coordinate!: F4;
  axis!: V3;
}

/** What one measuring of a block works with. It is the thread's own, so that it stays in the cache. */
@record
export class RowGeometry {
  block!: RowBlock;
  /** Frame A in the world, and frame B in frame A. */
  frameA!: V4;
  rotation!: V4;
  /** What the rows' impulses have gained by the turning of their axes. */
  drift!: Motion;
  /** The sum of each row's mass times its axis's change squared. */
  axisShifts!: F4;
  /** The cone's C at its rim. */
  rim!: F4;
  /** By type. It is quicker to fill in one that the block lacks than to ask. */
  @fixed(ROW_TYPES) measurements!: Records<Measurement>;
}

function report(geometry: RowGeometry, type: i32, coordinate: F4, axis: V3): void {
  geometry.measurements.at(type).coordinate = coordinate;
  geometry.measurements.at(type).axis = axis;
}

function rowOf(block: RowBlock, type: i32): WideRow {
  return block.row(rowIndex(block.rowSet, type));
}

/**
 * Three rows that each take one component of a vector. For the locks, drives and limits along axis i:
 *
 *   C = dᵢ        u = eᵢ
 */
function reportComponents(geometry: RowGeometry, firstType: i32, vector: V3): void {
  const one = splat(1);
  report(geometry, firstType, vector.x, v3(one, zero4(), zero4()));
  report(geometry, firstType + 1, vector.y, v3(zero4(), one, zero4()));
  report(geometry, firstType + 2, vector.z, v3(zero4(), zero4(), one));
}

/** Hands each row its measurement, with the axis turned into the world, and readies it for the relaxing pass. */
function updateRows(geometry: RowGeometry): void {
  const block = geometry.block;
  const frameA = geometry.frameA.matrix();
  const angularDrift = zeroV3();
  let axisShifts = zero4();
  geometry.drift.linear = zeroV3();
  for (let i = 0, count = block.count; i < count; i++) {
    const row = block.row(i);
    const type = row.type;
    const measurement = geometry.measurements.at(type);
    const axis = frameA.mul(measurement.axis);
    const shift = axis.sub(row.axis);
    const drift = shift.scale(row.impulse);
    axisShifts += shift.dot(shift) * row.mass;
    row.axis = axis;
    if (has(LINEAR_ROWS, type)) geometry.drift.linear = geometry.drift.linear.add(drift);
    else angularDrift.set(angularDrift.add(drift));
    const coordinate = measurement.coordinate;
    const isCone = type == RowType.Cone;
    row.toLower = (isCone ? -geometry.rim : row.lower) - coordinate;
    row.toUpper = (isCone ? geometry.rim : row.upper) - coordinate;
    row.setRelaxBounds();
  }
  geometry.drift.angular = angularDrift;
  geometry.axisShifts = axisShifts;
}

/** Measures every row from the geometry's `frameA` and `rotation`, and the anchors' separation in the world. */
export function measureRows(geometry: RowGeometry, separationX: F4, separationY: F4, separationZ: F4): void {
  const block = geometry.block;
  const set = block.rowSet;
  if (set & LINEAR_ROWS) {
    const offset = geometry.frameA.conjugate().rotate(v3(separationX, separationY, separationZ));
    reportComponents(geometry, RowType.LockX, offset);
    reportComponents(geometry, RowType.DriveX, offset);
    reportComponents(geometry, RowType.LimitX, offset);
    if (has(set, RowType.Distance)) measureDistance(geometry, offset);
  }
  if (set & ~LINEAR_ROWS) {
    const swing = swingOf(geometry.rotation);
    if (set & ((1 << RowType.LimitTwist) | (1 << RowType.DriveTwist))) block.twist = swing.twist(block.twist);
    // C = 2·atan(x/w), and u is its gradient: see `Swing`.
    report(geometry, RowType.LimitTwist, block.twist, swing.twistAxis);
    if (set & ANGULAR_LOCKS) measureAngularLocks(geometry, swing);
    if (set & ((3 << RowType.LimitSwingY) | (1 << RowType.Cone))) measureSwingLimits(geometry, swing);
    if (set & (3 << RowType.BandY)) measureBands(geometry, swing.direction());
    if (set & (3 << RowType.DriveSwingY)) measureSwingAndTwistDrives(geometry);
    else if (has(set, RowType.DriveTwist)) reportTwistDrive(geometry, block.twist, swing.twistAxis);
    if (set & SLERP_DRIVES) measureSlerp(geometry);
  }
  updateRows(geometry);
}

/**
 * With P the projection onto the axes that the row spans:
 *
 *   C = |P·d|        u = P·d / |P·d|
 */
function measureDistance(geometry: RowGeometry, offset: V3): void {
  const block = geometry.block;
  const spanned = offset.mul(block.distanceAxes);
  const distance = sqrt4(spanned.dot(spanned));
  const spansY = block.distanceAxes.y;
  const anyDirection = v3(splat(1) - spansY, spansY, zero4());
  const axis = pickV3(isLess(splat(1e-12), distance), spanned.scale(splat(1) / distance), anyDirection);
  report(geometry, RowType.Distance, distance, axis);
}

/**
 * A lock holds one component of a quaternion (x, y, z, w) at zero, which needs no trigonometry and is smooth over a
 * whole turn of the other axes. From q̇ = ½·ω·q:
 *
 *   twist:    C = 2x        u = (w, z, −y)
 *   swing y:  C = 2y        u = (−z, w, x)
 *   swing z:  C = 2z        u = (y, −x, w)
 *
 * With the twist locked, the quaternion is q. With the twist free and both swings locked, it is q's swing, and u leaves
 * out the term in the rate of twist, which vanishes where the locks hold. With only one swing locked, as in a universal
 * joint, it is the swing squared, which is (0, −b_z, b_y, b_x), and C is not doubled:
 *
 *   swing y:  C = −b_z      u = e_z × b
 *   swing z:  C = b_y       u = b × e_y
 */
function measureAngularLocks(geometry: RowGeometry, swing: Swing): void {
  const q = geometry.rotation;
  const twistLocked = geometry.block.lanesWith(1 << RowType.LockTwist);
  const universal = unless(twistLocked, v128.not(geometry.block.lanesWith(SWING_LOCKS)));
  const direction = swing.direction();
  const x = where(twistLocked, q.x);
  const y = pick(twistLocked, q.y, pick(universal, -direction.z, swing.y));
  const z = pick(twistLocked, q.z, pick(universal, direction.y, swing.z));
  const w = pick(twistLocked, q.w, pick(universal, direction.x, swing.w));
  const toAngle = pick(universal, splat(1), splat(2));
  report(geometry, RowType.LockTwist, x * toAngle, v3(w, z, -y));
  report(geometry, RowType.LockSwingY, y * toAngle, v3(-z, w, x));
  report(geometry, RowType.LockSwingZ, z * toAngle, v3(y, -x, w));
}

/**
 * With half-angles Y and Z, a cone's rim is where f = |(swingY/Y, swingZ/Z)| is 1. Dividing by |∇f|, which is taken
 * over the two angles, makes C an angle near the rim, and u its gradient on the rim.
 * The far side of the cone lies behind, at f = −1.
 *
 *   pyramid:  C = swingY or swingZ        u = ∇C
 *   cone:     C = f / |∇f|                u = (∂f/∂swingY·∇swingY + ∂f/∂swingZ·∇swingZ) / |∇f|
 */
function measureSwingLimits(geometry: RowGeometry, swing: Swing): void {
  const y = angleFrom(swing.tanY);
  const z = angleFrom(swing.tanZ);
  for (let set = geometry.block.rowSet & ((3 << RowType.LimitSwingY) | (1 << RowType.Cone)); set; set &= set - 1) {
    const row = rowOf(geometry.block, ctz<i32>(set));
    if (row.type == RowType.Cone) {
      const perY = splat(1) / max4(row.lower, splat(1e-4));
      const perZ = splat(1) / max4(row.upper, splat(1e-4));
      // The centre has no gradient, so a point just beside it stands in.
      const acrossY = flipSign(max4(abs4(y * perY), splat(1e-9)), y);
      const acrossZ = z * perZ;
      const f = sqrt4(acrossY * acrossY + acrossZ * acrossZ);
      const slopeY = acrossY * perY;
      const slopeZ = acrossZ * perZ;
      const toUnit = splat(1) / sqrt4(slopeY * slopeY + slopeZ * slopeZ);
      report(geometry, RowType.Cone, f * f * toUnit, swing.axis(slopeY, slopeZ).scale(toUnit));
      geometry.rim = f * toUnit;
    } else {
      const aboutY = row.type == RowType.LimitSwingY;
      const angle = nearestTurn(aboutY ? y : z, (row.lower + row.upper) * splat(0.5));
      report(geometry, row.type, angle, swing.axis(splat(f32(aboutY)), splat(f32(!aboutY))));
    }
  }
}

/**
 * The elevation of b, which is `direction`, over one of frame A's planes. From ḃ = ω × b:
 *
 *   about y:  C = asin(−b_z)        u = e_z × b / |e_z × b|
 *   about z:  C = asin(b_y)         u = b × e_y / |b × e_y|
 */
function measureBands(geometry: RowGeometry, direction: V3): void {
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  const levelY = max4(sqrt4(x * x + y * y), splat(1e-6));
  const levelZ = max4(sqrt4(x * x + z * z), splat(1e-6));
  report(geometry, RowType.BandY, atan2x4(-z, levelY), v3(-y / levelY, x / levelY, zero4()));
  report(geometry, RowType.BandZ, atan2x4(y, levelZ), v3(-z / levelZ, zero4(), x / levelZ));
}

/**
 * The swing rows take the shortest turn from the target's x to B's, about two axes across B's x that do not twist with
 * it. So they do not see a wheel's spin, and a twisted target does not turn them. With target⁻¹·q = s·t:
 *
 *   twist:  C = the angle of t                       u = target·∇C
 *   swing:  C = component i of s's rotation vector   u = target·s·eᵢ
 *
 * A swing's u is a unit vector, so that its gains and force limit are true torques. It is ∇C at the target.
 */
function measureSwingAndTwistDrives(geometry: RowGeometry): void {
  const block = geometry.block;
  const target = block.driveRotation;
  const error = target.conjugate().compose(geometry.rotation);
  const swing = swingOf(error);
  if (has(block.rowSet, RowType.DriveTwist)) {
    reportTwistDrive(geometry, swing.twist(block.twist), target.rotate(swing.twistAxis));
  }
  const toAngle = anglePerSine(swing.y * swing.y + swing.z * swing.z, swing.w);
  const frame = target.compose(swing.quaternion());
  report(geometry, RowType.DriveSwingY, swing.y * toAngle, frame.rotate(v3(zero4(), splat(1), zero4())));
  report(geometry, RowType.DriveSwingZ, swing.z * toAngle, frame.rotate(v3(zero4(), zero4(), splat(1))));
}

/** `twist` counts whole turns. Without swing drives the target has no swing, so that it is the joint's own twist. */
function reportTwistDrive(geometry: RowGeometry, twist: F4, axis: V3): void {
  const nearTarget = nearestTurn(twist, rowOf(geometry.block, RowType.DriveTwist).lower);
  report(geometry, RowType.DriveTwist, pick(geometry.block.drivesWholeTurns, twist, nearTarget), axis);
}

/**
 * As in a swing drive, u is a unit vector, and is ∇C at the target.
 *
 *   C = component i of the rotation vector of q·target⁻¹        u = eᵢ
 */
function measureSlerp(geometry: RowGeometry): void {
  const error = geometry.rotation.compose(geometry.block.driveRotation.conjugate());
  const toAngle = flipSign(anglePerSine(error.xyz.dot(error.xyz), f32x4.abs(error.w)), error.w);
  reportComponents(geometry, RowType.SlerpX, error.xyz.scale(toAngle));
}
