// Keeps a figure in the world for as long as `<Ragdoll>` is mounted in one loaded model.
import { SinewError } from "@sinew/core";
import type { RigidBody } from "@sinew/core";
import { sameContent } from "@sinew/core/content";
import { onCleanup } from "solid-js";
import { Matrix4, Vector3 } from "three";
import type { Intersection, Object3D } from "three";
import { COLLIDER_DEFAULTS } from "../bodies/binding.js";
import type { ColliderDefaults } from "../bodies/binding.js";
import { isGarment } from "../bodies/garments.js";
import { drawBody } from "../debug/bodies.js";
import { drawJoint } from "../debug/joints.js";
import type { Lines } from "../debug/lines.js";
import { neededReports } from "../events/subject.js";
import type { Animator } from "../model/animation.js";
import type { ShownModel } from "../model/context.js";
import { copyOf, fileOf } from "../model/instance.js";
import { shorten } from "../model/load.js";
import type { Picked } from "../pointer/picker.js";
import { pick } from "../reactivity/props.js";
import { onHook } from "../scene/hooks.js";
import { useScope } from "../tree/names.js";
import type { BodyOwner, Scope } from "../tree/names.js";
import { PhysicsNode, contentChanged, findNode, forgetNode, nodeOf } from "../tree/node.js";
import type { NodeKind } from "../tree/node.js";
import { simulatedFrame } from "../tree/space.js";
import { Figure } from "./figure.js";
import type { FigureSettings } from "./figure.js";
import { rigOf, skeletonOf } from "./fit/rig.js";
import type { Rig, Skeleton } from "./fit/rig.js";
import { isSkinned } from "./fit/skeleton.js";
import { heaviestBone } from "./fit/skin.js";
import type { Member } from "./member.js";
import { readOptions } from "./options.js";
import { Pose } from "./pose.js";
import { Puppet } from "./puppet.js";
import type { RagdollHandle, RagdollProps } from "./types.js";
import { findWearer } from "./wearer.js";

/** The collider settings that apply to every part. Its `assembly` is the figure's own. */
export const SHARED_SETTINGS: ReadonlySet<Exclude<keyof ColliderDefaults, "assembly">> = /* @__PURE__ */ new Set(
  /* @__PURE__ */ [...COLLIDER_DEFAULTS].filter((name) => name !== "assembly"),
);

/** A change of scale smaller than this share is not worth new bodies. */
const SCALE_TOLERANCE: number = 1e-3;

/** Its object is the model's scene, so that the pointer finds it above the skin. */
export class RagdollNode extends PhysicsNode<RagdollProps> implements BodyOwner {
  private readonly animator: Animator;
  private skeleton: Skeleton | undefined;
  private pose: Pose | undefined;
  private puppet: Puppet | undefined;
  /** The overrides that the bodies were made from. */
  private shapes: unknown;
  private readonly scope: Scope = useScope();
  private claimed: string | undefined;

  constructor(
    kind: NodeKind,
    private readonly shown: ShownModel,
    props: RagdollProps,
  ) {
    super(kind, shown.model.scene, props);
    const { hooks, savers, snapshots } = this.simulation;
    this.animator = shown.animator!;
    onHook(hooks.pose, (dt) => this.step(dt));
    onHook(hooks.draw, (alpha) => this.puppet?.draw(alpha));
    onHook(savers, () => {
      const { puppet } = this;
      const saved = puppet?.save();
      return () => {
        if (puppet === this.puppet) puppet?.load(saved);
      };
    });
    onHook(snapshots.states, {
      object: this.object,
      label: "pose",
      save: () => this.puppet?.save(),
      load: (saved) => this.puppet?.load(saved),
    });
    onCleanup(() => forgetNode(this));
  }

  /** The root's, which is what its `name` refers to. */
  get body(): RigidBody | undefined {
    return this.puppet?.figure.members[0].body.handle;
  }

  update(): void {
    const { values, handlers, simulation } = this;
    const skeleton = this.findSkeleton();
    if (!skeleton)
      throw new SinewError(
        "invalid-value",
        `the model ${JSON.stringify(shorten(this.shown.src))} has no skeleton that moves a skin`,
      );
    const options = readOptions(skeleton, values);
    const wearer = findWearer(this.object);
    const collider = pick(values, SHARED_SETTINGS);
    if (handlers.onContactForce) collider.forceThreshold ??= 0;
    const reports = simulation.reports | neededReports(handlers);
    const mass = options.mass ?? (values.density === undefined ? wearer?.handle?.getMass() : undefined);
    const settings = { ...options, mass, collider, reports, userData: values.userData };

    if (skeleton !== this.skeleton) this.release();
    this.skeleton = skeleton;
    const pose = (this.pose ??= this.takeOver(skeleton));
    const rig = rigOf(skeleton, options.asked);
    const shapes = options.bones.map(({ collider: own }) => own?.shape && [own.shape, own.position, own.rotation]);
    const frame = simulatedFrame(this.object, simulation.root, new Matrix4());
    pose.place(frame);
    const kept = this.puppet?.figure;
    if (kept && (!kept.alive || kept.rig !== rig || this.isRescaled || !sameContent(shapes, this.shapes)))
      this.dropPuppet();
    this.shapes = shapes;
    // Scaling to zero is a common way to hide a model.
    if (frame.determinant() === 0) return;
    if (this.puppet) {
      this.puppet.wear(wearer);
      this.puppet.configure(settings);
    } else this.build(skeleton, rig, frame, settings);
    this.claim(values.name);
  }

  private findSkeleton(): Skeleton | undefined {
    const { model } = this.shown;
    const file = fileOf(model);
    const skins = file.scene.getObjectsByProperty("isSkinnedMesh", true);
    const garments = skins.filter((mesh) => isGarment(copyOf(model, mesh)));
    return skeletonOf(file, garments.length < skins.length ? garments : []);
  }

  override invalidateColliders(): void {
    this.markDirty();
  }

  /** Has the clips move a copy of the bones from now on. */
  private takeOver(skeleton: Skeleton): Pose {
    const { animator, shown } = this;
    animator.stop();
    const pose = new Pose(
      skeleton,
      skeleton.bones.map(({ object }) => copyOf(shown.model, object)),
      animator,
    );
    animator.redirect(pose.targets.slice(1));
    pose.advance(0);
    pose.cut();
    pose.hasJumped();
    contentChanged(this.object.parent);
    return pose;
  }

  private build(skeleton: Skeleton, rig: Rig, frame: Matrix4, settings: FigureSettings): void {
    const pose = this.pose!;
    pose.place(frame);
    const scale = pose.world.scale(0);
    const figure = new Figure(this, rig, pose, scale, skeleton.size * Math.abs(scale), settings.bones);
    const puppet = new Puppet(this.simulation, pose, figure, settings);
    try {
      figure.create();
      puppet.wear(findWearer(this.object));
      puppet.configure(settings);
    } catch (error) {
      puppet.release();
      throw error;
    }
    this.puppet = puppet;
    this.checkPlace(frame);
    this.simulation.reconciler.invalidateLinks();
    const jointed = figure.members.filter(({ part }) => part.parent >= 0);
    const targets = Object.fromEntries(skeleton.bones.map(({ name }, row) => [name, pose.targets[row]]).slice(1));
    const { animator } = this;
    this.publishRef<RagdollHandle>({
      bodies: Object.fromEntries(figure.members.map(({ bone, body }) => [bone, body.handle!])),
      joints: Object.fromEntries(jointed.map(({ bone, joint }) => [bone, joint.handle!])),
      get targets() {
        animator.shareStandIns();
        return targets;
      },
    });
  }

  private checkPlace(frame: Matrix4): void {
    const scales = new Vector3().setFromMatrixScale(frame).toArray();
    if (Math.max(...scales) > 1.01 * Math.min(...scales))
      this.warn("the model's scale differs between its axes, so its bodies will not fit it");
    const carrier = findNode(this.object.parent, (node) => node.bodyFrame)?.bodyFrame?.body;
    if (carrier?.getType() === "dynamic" && this.values.mask === undefined && this.values.group === undefined)
      this.warn(
        "its parts will push the dynamic <RigidBody> around it. Part them by group and mask, or use a <Character>",
      );
  }

  /** Whether the pose was last placed at another scale than the bodies have. */
  private get isRescaled(): boolean {
    const scale = this.puppet!.figure.scale;
    return Math.abs(this.pose!.world.scale(0) - scale) > SCALE_TOLERANCE * Math.abs(scale);
  }

  private step(dt: number): void {
    if (this.puppet && !this.puppet.figure.alive) this.guard(() => this.update());
    this.puppet?.step(dt);
    if (this.puppet && this.isRescaled) this.markDirty();
  }

  /** Its assembly goes by its root's index. */
  override reordered(): void {
    if (this.puppet?.figure.alive) this.puppet.send();
  }

  override linksChanged(): boolean {
    return this.puppet !== undefined && findWearer(this.object)?.handle !== this.puppet.wearer?.character;
  }

  private claim(name: string | undefined): void {
    this.scope.rename(this, this.claimed, name);
    this.claimed = name;
  }

  private dropPuppet(): void {
    this.puppet?.release();
    this.puppet = undefined;
    this.simulation.reconciler.invalidateLinks();
  }

  release(): void {
    this.dropPuppet();
    this.claim(undefined);
    if (!this.pose) return;
    const { animator } = this;
    animator.stop();
    this.pose.objects.slice(1).forEach((bone, i) => {
      const { position, quaternion, scale } = this.pose!.targets[i + 1];
      bone.position.copy(position);
      bone.quaternion.copy(quaternion);
      bone.scale.copy(scale);
    });
    animator.redirect([]);
    this.pose = undefined;
    if (!nodeOf(this.object)) contentChanged(this.object.parent);
  }

  /** The part whose skin, or whose bone's mesh, was hit. Without a place, it is the first that can be dragged. */
  private memberAt({ object, face, barycoord }: Partial<Intersection>): Member | undefined {
    const { members, rig } = this.puppet!.figure;
    if (!object) return members.find(({ body }) => body.handle?.getType() === "dynamic") ?? members[0];
    const { objects } = this.pose!;
    const isSkin = isSkinned(object) && face && barycoord;
    let bone: Object3D | undefined = isSkin
      ? heaviestBone(object, [face.a, face.b, face.c], barycoord.toArray())
      : object;
    while (bone && !(rig.owners[objects.indexOf(bone)] >= 0)) bone = bone.parent ?? undefined;
    return members[bone ? rig.owners[objects.indexOf(bone)] : 0];
  }

  override picked(hit: Partial<Intersection>): Picked {
    const member = this.puppet && this.memberAt(hit);
    const body = member?.body.handle;
    if (!body || body.getType() !== "dynamic") return { body, bone: member?.bone };
    // A hand must be able to lift the whole figure.
    const { mass } = this.puppet!.figure;
    return { body, bone: member.bone, grab: () => (body.alive ? { body, mass } : undefined) };
  }

  override drawDebug(lines: Lines, alpha: number): void {
    const { world } = this.simulation;
    const figure = this.puppet?.figure;
    for (const { body, collider, joint, part, index } of figure?.alive ? figure.members : []) {
      drawBody(lines, world, { handle: body.handle, colliders: () => [collider] }, alpha);
      const [a, b] = [figure!.bodies[part.parent], figure!.bodies[index]];
      if (a) drawJoint(lines, world, { joint: joint.handle!, kind: "D6Joint", a, b }, alpha);
    }
  }
}
