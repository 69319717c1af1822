import { type Accessor, type GLTF, Logger, type Node, type Root, WebIO } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRMeshQuantization } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Assets } from "../../sim/game.ts";
import { messageOf } from "../../wire/message-of.ts";
import { suggest } from "../../wire/suggest.ts";
import { sampleTrack, type Track } from "./track.ts";

/** One of a model's animations. */
export interface RigClip {
  readonly seconds: number;
  /**
   * Where some nodes are at a time, in the model's space: x, y and z of each in turn. The numbers are the same
   * in every JavaScript engine. It is meant for baking on load, not for a tick.
   */
  positions(nodes: readonly string[], seconds: number): number[];
}

/** A model's named nodes and how they move. */
export interface Rig {
  readonly nodes: readonly string[];
  readonly clips: ReadonlyMap<string, RigClip>;
}

/** Three rows of four: a rotation and scale, with the translation last in each row. */
type Affine = readonly number[];

const DEEPEST = 256;
/** Extensions that editors mark as required, but that move no bone. */
const LOOKS_ONLY = /^(KHR_materials_|KHR_lights_punctual$|KHR_texture_transform$|EXT_texture_webp$)/;

function compose(
  translation: readonly number[],
  rotation: readonly number[],
  scale: readonly number[],
): Affine {
  const [x = 0, y = 0, z = 0, w = 1] = rotation;
  const [sx = 1, sy = 1, sz = 1] = scale;
  const [tx = 0, ty = 0, tz = 0] = translation;
  const k = 2 / (x * x + y * y + z * z + w * w || 1);
  // biome-ignore format: a row on each line
  return [
    (1 - k * (y * y + z * z)) * sx, k * (x * y - z * w) * sy, k * (x * z + y * w) * sz, tx,
    k * (x * y + z * w) * sx, (1 - k * (x * x + z * z)) * sy, k * (y * z - x * w) * sz, ty,
    k * (x * z - y * w) * sx, k * (y * z + x * w) * sy, (1 - k * (x * x + y * y)) * sz, tz,
  ];
}

function multiply(a: Affine, b: Affine): Affine {
  const product: number[] = [];
  for (let row = 0; row < 12; row += 4) {
    for (let column = 0; column < 4; column++) {
      let sum = column === 3 ? (a[row + 3] ?? 0) : 0;
      for (let term = 0; term < 3; term++) sum += (a[row + term] ?? 0) * (b[term * 4 + column] ?? 0);
      product.push(sum);
    }
  }
  return product;
}

/** With whole numbers that stand for fractions turned into those. */
function numbersOf(accessor: Accessor | undefined): number[] {
  const numbers: number[] = [];
  const element: number[] = [];
  for (let index = 0; accessor && index < accessor.getCount(); index++) {
    numbers.push(...accessor.getElement(index, element));
  }
  return numbers;
}

/** A node as plain data, since the library's own is slow to walk, and would keep the whole file in memory. */
interface Joint {
  readonly parent: Joint | undefined;
  readonly rest: Readonly<Record<"translation" | "rotation" | "scale", readonly number[]>>;
}

function jointOf(node: Node, known: Map<Node, Joint>, depth = 0): Joint {
  if (depth > DEEPEST) throw new Error(`its nodes are nested more than ${DEEPEST} deep, or in a ring`);
  const found = known.get(node);
  if (found) return found;
  const parent = node.getParentNode();
  const rest = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() };
  const joint = { parent: parent ? jointOf(parent, known, depth + 1) : undefined, rest };
  known.set(node, joint);
  return joint;
}

/** As the file numbers its nodes. One that carries no named node has no joint. */
function jointsInOrder(root: Root, joints: ReadonlyMap<Node, Joint>): (Joint | undefined)[] {
  return root.listNodes().map((node) => joints.get(node));
}

function valueAt(track: Track | undefined, rest: readonly number[], seconds: number): readonly number[] {
  if (!track) return rest;
  const value = rest.slice();
  sampleTrack(track, seconds, value);
  return value;
}

/** A file's animations are left as its JSON has them. The library takes longer over their channels than over all else. */
interface Model {
  readonly root: Root;
  readonly animations: readonly GLTF.IAnimation[];
}

function clipOf(
  { channels = [], samplers = [] }: GLTF.IAnimation,
  lists: { readonly joints: readonly (Joint | undefined)[]; readonly accessors: readonly Accessor[] },
  jointNamed: (name: string) => Joint,
): RigClip {
  const tracks = new Map<Joint | undefined, Record<string, Track>>();
  let seconds = 0;
  for (const { sampler: index, target } of channels) {
    const sampler = samplers[index];
    if (!sampler) continue;
    const { input, output, interpolation = "LINEAR" } = sampler;
    const times = numbersOf(lists.accessors[input]);
    const track = { times, values: numbersOf(lists.accessors[output]), interpolation };
    const joint = lists.joints[target.node ?? -1];
    tracks.set(joint, { ...tracks.get(joint), [target.path]: track });
    seconds = Math.max(seconds, times.at(-1) ?? 0);
  }
  return {
    seconds,
    positions(names, at) {
      const known = new Map<Joint, Affine>();
      const placeOf = (joint: Joint): Affine => {
        const found = known.get(joint);
        if (found) return found;
        const { parent, rest } = joint;
        const moving = tracks.get(joint);
        const own = compose(
          valueAt(moving?.translation, rest.translation, at),
          valueAt(moving?.rotation, rest.rotation, at),
          valueAt(moving?.scale, rest.scale, at),
        );
        const place = parent ? multiply(placeOf(parent), own) : own;
        known.set(joint, place);
        return place;
      };
      const positions: number[] = [];
      for (const name of names) {
        const place = placeOf(jointNamed(name));
        positions.push(place[3] ?? 0, place[7] ?? 0, place[11] ?? 0);
      }
      return positions;
    },
  };
}

async function readModel(bytes: Uint8Array, path: string): Promise<Model> {
  await MeshoptDecoder.ready;
  const reader = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([EXTMeshoptCompression, KHRMeshQuantization])
    .registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  // The second word of the header is the version, and the third the length of the whole file.
  const length = bytes.length >= 12 ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true) : 0;
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "glTF") {
    throw new Error(`${path} is not a binary glTF model; export it as .glb`);
  }
  if (length === 0 || length > bytes.length) throw new Error(`${path} is cut short; export or copy it again`);
  try {
    // The library needs the words of the file aligned.
    const file = await reader.binaryToJSON(bytes.slice());
    file.json.extensionsRequired = file.json.extensionsRequired?.filter((name) => !LOOKS_ONLY.test(name));
    const { animations = [], ...json } = file.json;
    return { root: (await reader.readJSON({ ...file, json })).getRoot(), animations };
  } catch (cause) {
    throw new Error(`${path} cannot be read as glTF: ${messageOf(cause)}`, { cause });
  }
}

/** Reads a .glb file, which may be quantised and compressed with meshopt. Of two with one name, the first counts. */
export async function readRig(assets: Assets, path: string): Promise<Rig> {
  const { root, animations } = await readModel(await assets.bytes(path), path);
  const named = root.listNodes().filter((node) => node.getName() !== "");
  const joints = new Map<Node, Joint>();
  const byName = new Map<string, Joint>();
  try {
    for (const node of named)
      if (!byName.has(node.getName())) byName.set(node.getName(), jointOf(node, joints));
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
  const lists = { joints: jointsInOrder(root, joints), accessors: root.listAccessors() };
  const nodes = [...byName.keys()];
  const jointNamed = (name: string): Joint => {
    const joint = byName.get(name);
    if (joint) return joint;
    throw new Error(`"${name}" is not in ${path}; ${suggest(name, nodes)}`);
  };
  const clips = new Map<string, RigClip>();
  try {
    for (const animation of animations) {
      const name = animation.name ?? "";
      if (!clips.has(name)) clips.set(name, clipOf(animation, lists, jointNamed));
    }
  } catch (cause) {
    throw new Error(`${path} has an animation that cannot be read: ${messageOf(cause)}`, { cause });
  }
  return { nodes, clips };
}
