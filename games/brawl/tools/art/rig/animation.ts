import type { Document, GLTF, Node } from "@gltf-transform/core";
import { accessor } from "../mesh/primitive.ts";
import { snap } from "../mesh/surface.ts";
import { type Clip, TICKS_PER_SECOND } from "./clip.ts";
import type { Skeleton } from "./skeleton.ts";
import { solve } from "./solver.ts";

/** Slow loops are keyed on every other tick; all else on every tick, so that strikes are exact. */
const SLOW_LOOP_TICKS = 60;
const STEPS_PER_UNIT = 2048;

/** Bakes a clip into the document. A channel that never leaves its rest value is left out. */
export function addAnimation(
  document: Document,
  skeleton: Skeleton,
  joints: readonly Node[],
  name: string,
  clip: Clip,
): void {
  const step = clip.loops && clip.ticks >= SLOW_LOOP_TICKS && clip.ticks % 2 === 0 ? 2 : 1;
  const ticks = Array.from({ length: clip.ticks / step + 1 }, (_, key) => key * step);
  const frames = ticks.map((tick) => solve(skeleton, clip, tick));
  const times = accessor(document, "SCALAR", new Float32Array(ticks.map((tick) => tick / TICKS_PER_SECOND)));
  const animation = document.createAnimation(name).setExtras({ loop: clip.loops });

  const addChannel = (
    joint: Node,
    path: GLTF.AnimationChannelTargetPath,
    rest: number[],
    keys: number[][],
  ) => {
    const values = snap(keys.flat(), STEPS_PER_UNIT);
    const restValues = snap(rest, STEPS_PER_UNIT);
    if (values.every((value, index) => value === restValues[index % rest.length])) return;
    const output = accessor(document, path === "rotation" ? "VEC4" : "VEC3", new Float32Array(values));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    const channel = document
      .createAnimationChannel()
      .setTargetNode(joint)
      .setTargetPath(path)
      .setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  };

  for (const joint of joints) {
    const keys = frames.flatMap((frame) => frame.get(joint.getName()) ?? []);
    addChannel(
      joint,
      "rotation",
      joint.getRotation(),
      keys.map(({ rotation }) => rotation.toArray()),
    );
    addChannel(
      joint,
      "translation",
      joint.getTranslation(),
      keys.map(({ translation }) => translation.toArray()),
    );
    addChannel(
      joint,
      "scale",
      joint.getScale(),
      keys.map(({ scale }) => [scale, scale, scale]),
    );
  }
}
