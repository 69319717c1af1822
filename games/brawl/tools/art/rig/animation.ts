import type { Accessor, Document, GLTF, Node } from "@gltf-transform/core";
import { Quaternion, Vector3 } from "three";
import { accessor } from "../mesh/primitive.ts";
import { type Clip, TICKS_PER_SECOND } from "./clip.ts";
import type { Skeleton } from "./skeleton.ts";
import { solve, type Transform } from "./solver.ts";

const PATHS = ["rotation", "translation", "scale"] as const;
/** How far a channel may stray between its keys: radians, metres and a factor. */
const TOLERANCE = { rotation: 0.045, translation: 0.012, scale: 0.05 };
/** Parts that only trail along may stray this many times further. */
const TRAILING = /^(tail|scarf|ear|jaw)/;
const TRAILING_SLACK = 2.5;
/** A channel that moves by less than this share of its tolerance is held still. */
const STILL = 0.1;

type Value = Quaternion | Vector3;

/** One property of one node, with its value on every tick. */
interface Track {
  node: Node;
  path: (typeof PATHS)[number];
  values: Value[];
  tolerance: number;
}

/** Bakes clips into a document with few keys. Accessors that would be equal are shared. */
export class Animator {
  private readonly accessors = new Map<string, Accessor>();

  /** `slack` scales the tolerances. `metresPerUnit` is for a node whose parent is scaled. */
  constructor(
    private readonly document: Document,
    private readonly fineness = { slack: 1, metresPerUnit: (_: Node): number => 1 },
  ) {}

  addClip(name: string, clip: Clip, skeleton: Skeleton, joints: readonly Node[]): void {
    const frames = Array.from({ length: clip.ticks + 1 }, (_, tick) => solve(skeleton, clip, tick));
    this.addFrames(name, clip, joints, frames);
  }

  /** `frames` holds each node's transform, by name, for every tick. What never leaves its rest is left out. */
  addFrames(
    name: string,
    { ticks, loops, keyTicks = [] }: Omit<Clip, "poseAt">,
    nodes: readonly Node[],
    frames: readonly ReadonlyMap<string, Transform>[],
  ): void {
    const tracks = nodes
      .flatMap((node) =>
        PATHS.map((path): Track => {
          const values = frames.flatMap((frame) => frame.get(node.getName())?.[path] ?? []);
          return {
            node,
            path,
            values,
            tolerance: (TOLERANCE[path] * this.fineness.slack) / this.unitOf(node, path),
          };
        }),
      )
      .filter((track) => !staysAt(track, restValue(track)));

    // Channels share their times, since a list of times weighs about as much as the keys it would save.
    const moving = tracks.filter((track) => !staysAt(track, track.values[0]));
    const trailing = moving.filter(({ node }) => TRAILING.test(node.getName()));
    const leading = moving.filter((track) => !trailing.includes(track));
    const leadingTicks = chooseTicks(leading, [0, ...keyTicks, ticks], 1);
    const trailingTicks = chooseTicks(trailing, [0, ticks], TRAILING_SLACK);

    const animation = this.document.createAnimation(name).setExtras({ loop: loops });
    for (const track of tracks) {
      const shared = trailing.includes(track) ? trailingTicks : leadingTicks;
      const keys = moving.includes(track) ? withoutRests(track, shared) : [0, ticks];
      const times = keys.map((tick) => tick / TICKS_PER_SECOND);
      const values = keys.flatMap((tick) => track.values[tick]?.toArray() ?? []);
      const sampler = this.document
        .createAnimationSampler()
        .setInput(this.store("SCALAR", times))
        .setOutput(
          this.store(
            track.path === "rotation" ? "VEC4" : "VEC3",
            values,
            this.unitOf(track.node, track.path),
          ),
        );
      const channel = this.document
        .createAnimationChannel()
        .setTargetNode(track.node)
        .setTargetPath(track.path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }

  private unitOf(node: Node, path: Track["path"]): number {
    if (path === "scale") return 1 / (Math.abs(node.getScale()[1]) || 1);
    return path === "translation" ? this.fineness.metresPerUnit(node) : 1;
  }

  private store(type: GLTF.AccessorType, values: number[], unit = 1): Accessor {
    const key = `${type} ${unit} ${values.map((value) => Math.round(value * unit * 2048))}`;
    const stored = this.accessors.get(key) ?? accessor(this.document, type, new Float32Array(values));
    this.accessors.set(key, stored);
    return stored;
  }
}

function restValue({ node, path }: Track): Value {
  if (path === "rotation") return new Quaternion(...node.getRotation());
  return new Vector3(...(path === "scale" ? node.getScale() : node.getTranslation()));
}

/** How far `value` is from the point `amount` of the way between two others. */
function stray(value?: Value, from?: Value, to = from, amount = 0): number {
  if (value instanceof Quaternion && from instanceof Quaternion && to instanceof Quaternion) {
    return from.clone().slerp(to, amount).angleTo(value);
  }
  if (value instanceof Vector3 && from instanceof Vector3 && to instanceof Vector3) {
    return from.clone().lerp(to, amount).distanceTo(value);
  }
  return 0;
}

function staysAt({ values, tolerance }: Track, place: Value | undefined): boolean {
  return values.every((value) => stray(value, place) < tolerance * STILL);
}

/** Splits each span between the `fixed` ticks at its worst tick until every track is within tolerance. */
function chooseTicks(tracks: readonly Track[], fixed: readonly number[], slack: number): number[] {
  const between = (from: number, to: number): number[] => {
    let worst = { tick: from, error: slack };
    for (let tick = from + 1; tick < to; tick++) {
      for (const { values, tolerance } of tracks) {
        const error = stray(values[tick], values[from], values[to], (tick - from) / (to - from)) / tolerance;
        if (error > worst.error + 1e-6) worst = { tick, error };
      }
    }
    return worst.tick === from ? [] : [...between(from, worst.tick), worst.tick, ...between(worst.tick, to)];
  };
  const ticks = [...new Set(fixed)];
  return ticks.flatMap((tick, index) => [tick, ...between(tick, ticks[index + 1] ?? tick)]);
}

/** Drops the keys in the midst of a stillness, where that is most of them. */
function withoutRests({ values }: Track, ticks: number[]): number[] {
  const same = (a: number, b: number | undefined) => b !== undefined && stray(values[a], values[b]) < 1e-4;
  const kept = ticks.filter((tick, index) => !same(tick, ticks[index - 1]) || !same(tick, ticks[index + 1]));
  return kept.length * 3 < ticks.length ? kept : ticks;
}
