import { basename, extname } from "node:path";
import type { Document, Node } from "@gltf-transform/core";
import type { XmlElement } from "@rgrove/parse-xml";
import { all, type ColladaFile, type Table } from "./collada-file.ts";
import { placementOf, type Step } from "./transforms.ts";

/** Angles and single numbers are sampled this often between their keys, since a whole turn may lie between two. */
const SAMPLES_PER_SECOND = 30;
const MOST_SAMPLES = 1800;
const MOST_KEYS = 2_000_000;
const MEMBERS: Readonly<Record<string, number>> = { X: 0, Y: 1, Z: 2, ANGLE: 3 };

/** A `<node>`'s transforms, and each node that was made of it. */
export interface Placed {
  readonly steps: readonly Step[];
  readonly nodes: Node[];
}

interface Curve {
  readonly target: string;
  readonly placed: Placed;
  readonly step: Step;
  /** The first of the step's values that it sets. */
  readonly start: number;
  readonly times: readonly number[];
  readonly values: Table;
  readonly interpolations: readonly string[];
}

const channelsIn = (animation: XmlElement): XmlElement[] => [
  ...all(animation, "channel"),
  ...all(animation, "animation").flatMap(channelsIn),
];

/** None for what is not a node's transform, such as a light's colour. */
function curveOf(
  dae: ColladaFile,
  channel: XmlElement,
  placements: ReadonlyMap<XmlElement, Placed>,
): Curve[] {
  const { target = "" } = channel.attributes;
  const slash = target.lastIndexOf("/");
  const element = dae.find("node", target.slice(0, slash));
  const placed = element && placements.get(element);
  const [, sid, member = "", one, two] =
    /^([^.(]*)(?:\.(\w+)|\((\d)\)(?:\((\d)\))?)?$/.exec(target.slice(slash + 1)) ?? [];
  const step = placed?.steps.find((each) => sid !== undefined && each.sid === sid);
  if (!placed || !step) return [];
  const sampler = dae.follow(channel, "source", "sampler");
  const keys = dae.table(dae.input(sampler, "INPUT"));
  const kinds = all(sampler, "input").find(({ attributes }) => attributes.semantic === "INTERPOLATION");
  const curve = {
    ...{ target, placed, step },
    start: MEMBERS[member] ?? Number(one ?? 0) + 4 * Number(two ?? 0),
    times: Array.from({ length: keys.count }, (_, key) => keys.row(key)[0] ?? 0),
    values: dae.table(dae.input(sampler, "OUTPUT")),
    interpolations: kinds ? dae.names(kinds) : [],
  };
  return keys.count > 0 ? [curve] : [];
}

/** Any kind of curve but a step is taken as straight lines between its keys. */
function valuesAt({ times, values, interpolations }: Curve, seconds: number): number[] {
  let [key, last] = [0, times.length - 1];
  while (key < last) {
    const middle = (key + last + 1) >> 1;
    if ((times[middle] ?? 0) <= seconds) key = middle;
    else last = middle - 1;
  }
  const [from = 0, to] = [times[key], times[key + 1]];
  if (to === undefined || seconds <= from || interpolations[key] === "STEP") return values.row(key);
  const next = values.row(key + 1);
  return values
    .row(key)
    .map((value, at) => value + (((next[at] ?? value) - value) * (seconds - from)) / (to - from));
}

interface Clip {
  readonly name: string;
  readonly curves: Curve[];
  readonly start?: number;
  readonly end?: number;
}

/** Returns how many keys it made. */
function addClip(
  document: Document,
  { name, curves, start = -Infinity, end = Infinity }: Clip,
  room: number,
): number {
  const earliest = curves.reduce((least, { times }) => Math.min(least, times[0] ?? 0), Infinity);
  const latest = curves.reduce((most, { times }) => Math.max(most, times.at(-1) ?? 0), -Infinity);
  const overlaps = Math.max(start, earliest) < Math.min(end, latest);
  const [from, to] = overlaps ? [Math.max(start, earliest), Math.min(end, latest)] : [earliest, latest];
  const samples = Math.min(MOST_SAMPLES, Math.ceil((to - from) * SAMPLES_PER_SECOND));
  const even = Array.from({ length: samples }, (_, at) => from + ((to - from) * at) / samples);
  const byNode = new Map<Placed, Curve[]>();
  for (const curve of curves) byNode.set(curve.placed, [...(byNode.get(curve.placed) ?? []), curve]);
  const animation = document.createAnimation(name);
  let made = 0;
  for (const [{ steps, nodes }, own] of byNode) {
    const keyed = own.flatMap(({ times }) => times).filter((time) => time > from && time < to);
    const between = own.some(({ step }) => step.kind === "rotate") ? even : [];
    const times = [...new Set([from, to, ...keyed, ...between].map((time) => Math.fround(time - from)))].sort(
      (a, b) => a - b,
    );
    made += times.length + nodes.length;
    if (made > room) break;
    const poses = times.map((time) =>
      placementOf(
        steps.map((step) => {
          const values = [...step.values];
          for (const curve of own.filter((each) => each.step === step))
            for (const [at, value] of valuesAt(curve, from + time).entries())
              values[curve.start + at] = value;
          return { ...step, values };
        }),
      ),
    );
    const input = document.createAccessor().setArray(new Float32Array(times));
    for (const path of ["translation", "rotation", "scale"] as const) {
      const output = document.createAccessor().setType(path === "rotation" ? "VEC4" : "VEC3");
      output.setArray(new Float32Array(poses.flatMap((pose) => pose[path])));
      const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
      animation.addSampler(sampler);
      for (const node of nodes)
        animation.addChannel(
          document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler),
        );
    }
  }
  return made;
}

/** A file that lists no clips has one, named after the file, and one more each time that a target comes again. */
export function readAnimations(
  dae: ColladaFile,
  document: Document,
  placements: ReadonlyMap<XmlElement, Placed>,
): void {
  const curvesIn = (animation: XmlElement): Curve[] =>
    channelsIn(animation).flatMap((channel) => curveOf(dae, channel, placements));
  const clips = all(dae.root, "library_animation_clips", "animation_clip").map((clip): Clip => {
    const { id = "", name = id, start, end } = clip.attributes;
    const parts = all(clip, "instance_animation").flatMap(
      (part) => dae.find("animation", part.attributes.url) ?? [],
    );
    const seconds = (text = ""): number | undefined => Number(text.replace(",", ".")) || undefined;
    return { name, curves: parts.flatMap(curvesIn), start: seconds(start), end: seconds(end) };
  });
  if (!clips.some(({ curves }) => curves.length > 0)) {
    clips.length = 0;
    const uses = new Map<string, number>();
    for (const curve of all(dae.root, "library_animations").flatMap(curvesIn)) {
      const take = uses.get(curve.target) ?? 0;
      uses.set(curve.target, take + 1);
      const clip = clips[take] ?? {
        name: basename(dae.file, extname(dae.file)) + (take > 0 ? ` ${take + 1}` : ""),
        curves: [],
      };
      clip.curves.push(curve);
      clips[take] = clip;
    }
  }
  let room = MOST_KEYS;
  for (const clip of clips) {
    if (clip.curves.length > 0) room -= addClip(document, clip, room);
    if (room < 0) throw new Error(`${dae.file} is too large: its animations have over ${MOST_KEYS} keys`);
  }
}
