import type { Document, Node } from "@gltf-transform/core";
import { MathUtils, Vector3 } from "three";
import { Animator } from "../../art/rig/animation.ts";
import { type Cut, onTheSpot } from "./cuts.ts";
import type { Figure } from "./figure.ts";
import { suited } from "./lunges.ts";
import { Mimic } from "./mimic.ts";
import type { Frame } from "./puppet.ts";
import { TEMPLATE_CLIPS } from "./template.ts";

/** Of the slack between keys that the shipped fighters have. Recorded motion is subtler than theirs. */
const SLACK = 0.4;
/** A loop whose ends differ is eased shut over this share of its length. */
const CLOSING = 0.15;
/** How far into `ledgeClimb` the hands leave the ledge. */
const LET_GO_TICKS = 10;

/** What poses the figure through one of its states or moves. */
export interface Take {
  readonly ticks: number;
  readonly loops: boolean;
  readonly cut: Cut | undefined;
  show(tick: number): void;
}

/** One for every state and move: a cut of the model's own clip, or else a stand-in. */
export function takesOf(figure: Figure, cuts: ReadonlyMap<string, Cut>): Map<string, Take> {
  const mimic = new Mimic(figure);
  return new Map(
    Object.entries(TEMPLATE_CLIPS).map(([state, template]): [string, Take] => {
      const { loops } = template;
      const cut = cuts.get(state);
      const clip = suited(figure, state, template);
      const pose = cut
        ? onTheSpot(figure, cut, state, loops)
        : (tick: number): void => mimic.show(clip.poseAt(tick));
      const show = (tick: number): void => {
        pose(tick);
        if (state === "ledgeHang") mimic.hang(1);
        if (state === "ledgeClimb") mimic.hang(Math.max(0, 1 - tick / LET_GO_TICKS));
      };
      return [state, { ticks: (cut ?? clip).ticks, loops, cut, show }];
    }),
  );
}

function closeLoop(frames: readonly Frame[]): void {
  const last = frames.length - 1;
  for (const [name, to] of frames[0] ?? []) {
    const from = frames[last]?.get(name) ?? to;
    const turn = to.rotation.clone().multiply(from.rotation.clone().invert());
    const shift = to.translation.clone().sub(from.translation);
    for (let tick = Math.floor(last * (1 - CLOSING)); tick <= last; tick++) {
      const share = MathUtils.smoothstep(tick / last, 1 - CLOSING, 1);
      const own = frames[tick]?.get(name);
      own?.rotation.slerp(turn.clone().multiply(own.rotation), share);
      own?.translation.addScaledVector(shift, share);
    }
  }
}

/** Puts the takes in the document, in place of all the clips that it had. */
export function record(document: Document, { puppet, body }: Figure, takes: ReadonlyMap<string, Take>): void {
  const root = document.getRoot();
  const old = root.listAnimations();
  puppet.rest();
  // Bones that an editor only used as handles move nothing that is drawn.
  const shown = new Set(body.map(({ bone }) => bone));
  for (const [bone, node] of puppet.nodes) {
    if (node.getMesh() || /^(eyes$|brawl)/.test(bone.name)) shown.add(bone);
    for (const joint of weighted(node)) shown.add(puppet.bones.get(joint) ?? bone);
  }
  for (const bone of [...shown]) bone.traverseAncestors((above) => shown.add(above));
  const nodes = [...puppet.nodes].flatMap(([bone, node]) => (shown.has(bone) ? [node] : []));
  const units = new Map(
    [...puppet.nodes].map(([bone, node]) => [
      node,
      Math.abs(bone.parent?.getWorldScale(new Vector3()).y ?? 1) || 1,
    ]),
  );
  const animator = new Animator(document, { slack: SLACK, metresPerUnit: (node) => units.get(node) ?? 1 });
  for (const [state, take] of takes) {
    const frames = Array.from({ length: take.ticks + 1 }, (_, tick) => {
      take.show(tick);
      return puppet.frame();
    });
    if (take.cut && take.loops) closeLoop(frames);
    animator.addFrames(state, take, nodes, frames);
  }
  for (const animation of old) animation.dispose();
}

/** The joints that pull on any vertex of a node's mesh. */
function weighted(node: Node): Node[] {
  const used = new Set<number>();
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const weights = primitive.getAttribute("WEIGHTS_0")?.getArray() ?? [];
    for (const [at, joint] of primitive.getAttribute("JOINTS_0")?.getArray()?.entries() ?? [])
      if (weights[at]) used.add(joint);
  }
  return (
    node
      .getSkin()
      ?.listJoints()
      .filter((_, at) => used.has(at)) ?? []
  );
}
