// A ragdoll in a headless scene, and measures of it.
import { createSignal } from "solid-js";
import { MathUtils, Quaternion, Vector3 } from "three";
import { PlaneCollider, Ragdoll } from "../../src/index.js";
import { until } from "./gltf.js";
import { Model } from "./model.js";
import { Catch, WEIGHTLESS, mount, tick } from "./mount.js";

export const vector = (value) => new Vector3().copy(value);
export const quaternion = ({ x, y, z, w }) => new Quaternion(x, y, z, w);
export const degrees = MathUtils.radToDeg;

/**
 * `set` changes props of the ragdoll, and `setModel` those of its model. There is a floor at `floor`, or else no
 * gravity, unless `scene` says otherwise. `around` puts the model among other things.
 */
export async function showRagdoll(src, first = {}, options = {}) {
  const { floor, around = (model) => model(), scene: sceneProps = floor === undefined ? WEIGHTLESS : {} } = options;
  const [props, setProps] = createSignal(first);
  const [modelProps, setModelProps] = createSignal(options.model ?? {});
  const absent = () => Boolean(props().absent);
  const omit = (all) => Object.fromEntries(Object.entries(all).filter(([key]) => key !== "absent"));
  const shown = { errors: [] };
  // Without reading `targets`, since a figure takes a shorter way to its clip until they are read.
  const keep = (handle) => Object.defineProperties(shown, Object.getOwnPropertyDescriptors(handle));
  const scene = await mount(
    () => (
      <Catch errors={shown.errors}>
        {floor !== undefined && <PlaneCollider position={[0, floor, 0]} />}
        {around(() => (
          <Model src={src} {...modelProps()} onLoad={(model) => (shown.model = model)}>
            {!absent() && <Ragdoll {...omit(props())} ref={keep} />}
          </Model>
        ))}
      </Catch>
    ),
    sceneProps,
  );
  await until(() => shown.errors.length > 0 || (shown.model && (shown.bodies || first["absent"])));
  const set = (changes) => (setProps((old) => ({ ...old, ...changes })), tick());
  const setModel = (changes) => (setModelProps((old) => ({ ...old, ...changes })), tick());
  return Object.assign(shown, scene, { set, setModel });
}

export const partsOf = ({ bodies }) => Object.values(bodies);

/** Every `stride`th vertex of the skin as it is drawn, in the world's space. */
export function skinOf({ model }, stride = 7) {
  const points: Vector3[] = [];
  model.scene.updateWorldMatrix(true, false);
  model.scene.updateMatrixWorld(true);
  model.scene.traverse((mesh) => {
    for (let i = 0; mesh.isSkinnedMesh && i < mesh.geometry.attributes.position.count; i += stride)
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  return points;
}

export const farthest = (before, after) => Math.max(...before.map((point, i) => point.distanceTo(after[i])));

export const massOf = (figure) => partsOf(figure).reduce((sum, body) => sum + body.getMass(), 0);

const centreOf = (body) =>
  vector(body.getCenterOfMass()).applyQuaternion(quaternion(body.getRotation())).add(body.getPosition());

export function centreOfMass(figure) {
  const moment = partsOf(figure).reduce(
    (sum, body) => sum.addScaledVector(centreOf(body), body.getMass()),
    new Vector3(),
  );
  return moment.divideScalar(massOf(figure));
}

export function momentumOf(figure) {
  return partsOf(figure).reduce(
    (sum, body) => sum.addScaledVector(vector(body.getLinearVelocity()), body.getMass()),
    new Vector3(),
  );
}

/** The widest gap at any joint (m), and the most that any is past its limits (°). */
export function strainOf({ joints }) {
  const all = Object.values(joints);
  const excess = (joint) => {
    const { lower, upper } = joint.getTwistLimit();
    const x = (body, frame) =>
      new Vector3(1, 0, 0).applyQuaternion(quaternion(body.getRotation()).multiply(quaternion(frame.rotation)));
    const swing = x(joint.bodyA, joint.getFrameA()).angleTo(x(joint.bodyB, joint.getFrameB()));
    const most = joint.getMotion().swingY === "locked" ? 0 : joint.getSwingLimit().y;
    return Math.max(lower - joint.getTwist(), joint.getTwist() - upper, swing - most);
  };
  const anchor = (body, frame) =>
    vector(frame.position).applyQuaternion(quaternion(body.getRotation())).add(body.getPosition());
  const gap = (joint) => anchor(joint.bodyA, joint.getFrameA()).distanceTo(anchor(joint.bodyB, joint.getFrameB()));
  return { gap: Math.max(...all.map(gap)), excess: degrees(Math.max(...all.map(excess))) };
}

/** The mean angle (°) between each body and its bone in `twin`, a plain model that plays the same clip. */
export function errorOf({ bodies }, twin) {
  const angles = Object.entries(bodies).map(([name, body]) =>
    quaternion(body.getRotation()).angleTo(twin.model.nodes[name].getWorldQuaternion(new Quaternion()).normalize()),
  );
  return degrees(angles.reduce((sum, angle) => sum + angle) / angles.length);
}
