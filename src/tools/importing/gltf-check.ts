/** The library trusts its input. This finds what would make it crash, hang or misread, and says where that is. */
import { Accessor, type GLTF } from "@gltf-transform/core";
import * as z from "zod/mini";
import { suggest } from "../../wire/suggest.ts";
import { DEEPEST_NESTING, MOST_NODES } from "./model-files.ts";

/** Compressed and sparse data can stand for far more than the file holds. */
const MOST_DECODED_MEGABYTES = 512;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** glTF allows keys that it does not know, so only a near miss of one that is absent is taken for a slip. */
function entry<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniType {
  const keys = Object.keys(shape);
  const findSlips = z.refine<unknown>((value) => slipIn(value) === undefined, {
    error: ({ input }) => slipIn(input),
  });
  const slipIn = (value: unknown): string | undefined => {
    if (!isObject(value)) return undefined;
    for (const key of Object.keys(value)) {
      if (key.length < 4 || keys.includes(key) || key === "name" || key === "extras") continue;
      const hint = suggest(
        key,
        keys.filter((known) => known.length > 3 && !(known in value)),
      );
      if (hint.startsWith("did")) return `has the unknown key ${JSON.stringify(key)}; ${hint}`;
    }
    return undefined;
  };
  const fields = { name: z.optional(z.string({ error: "must be text" })), ...shape };
  return z.pipe(z.unknown().check(findSlips), z.object(fields, { error: "must be an object" }));
}

function schemaFor(json: unknown): z.ZodMiniType {
  const maybe = z.optional;
  const whole = z.int({ error: "must be a whole number" }).check(z.gte(0, { error: "must not be negative" }));
  const list = (item: z.ZodMiniType): z.ZodMiniType => z.array(item, { error: "must be a list" });
  const numbers = (length: number): z.ZodMiniType => {
    const error = `must be ${length} numbers`;
    return maybe(z.array(z.number({ error }), { error }).check(z.length(length, { error })));
  };
  const among = (values: readonly (string | number)[]): z.ZodMiniType =>
    z.literal(values, { error: `must be one of ${values.join(", ")}` });
  const into = (key: string): z.ZodMiniType => {
    const items = isObject(json) ? json[key] : undefined;
    const count = Array.isArray(items) ? items.length : 0;
    return whole.check(z.lt(count, { error: `points past the ${count} ${key} that the model has` }));
  };
  const accessors = z.record(z.string(), into("accessors"), { error: "must be an object" });
  const texture = maybe(entry({ index: into("textures") }));
  const all = (shape: z.core.$ZodLooseShape): z.ZodMiniType => maybe(list(entry(shape)));
  const error = "must be 2.0; export the model as glTF 2";
  return entry({
    asset: entry({ version: z.string({ error }).check(z.startsWith("2.", { error })) }),
    extensionsUsed: maybe(list(z.string({ error: "must be text" }))),
    extensionsRequired: maybe(list(z.string({ error: "must be text" }))),
    scene: maybe(into("scenes")),
    scenes: all({ nodes: maybe(list(into("nodes"))) }),
    nodes: all({
      children: maybe(list(into("nodes"))),
      mesh: maybe(into("meshes")),
      skin: maybe(into("skins")),
      camera: maybe(into("cameras")),
      matrix: numbers(16),
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
    }),
    meshes: all({
      primitives: list(
        entry({
          attributes: accessors,
          indices: maybe(into("accessors")),
          material: maybe(into("materials")),
          targets: maybe(list(accessors)),
        }),
      ),
    }),
    skins: all({
      joints: list(into("nodes")),
      inverseBindMatrices: maybe(into("accessors")),
      skeleton: maybe(into("nodes")),
    }),
    animations: all({
      channels: list(
        entry({ sampler: whole, target: entry({ node: maybe(into("nodes")), path: z.string() }) }),
      ),
      samplers: list(
        entry({
          input: into("accessors"),
          output: into("accessors"),
          interpolation: maybe(among(["LINEAR", "STEP", "CUBICSPLINE"])),
        }),
      ),
    }),
    materials: all({
      pbrMetallicRoughness: maybe(
        entry({ baseColorFactor: numbers(4), baseColorTexture: texture, metallicRoughnessTexture: texture }),
      ),
      normalTexture: texture,
      occlusionTexture: texture,
      emissiveTexture: texture,
    }),
    textures: all({ source: maybe(into("images")), sampler: maybe(into("samplers")) }),
    images: all({ uri: maybe(z.string({ error: "must be text" })), bufferView: maybe(into("bufferViews")) }),
    accessors: all({
      bufferView: maybe(into("bufferViews")),
      byteOffset: maybe(whole),
      count: whole,
      type: among(Object.values(Accessor.Type)),
      componentType: among(Object.values(Accessor.ComponentType)),
    }),
    bufferViews: all({
      buffer: into("buffers"),
      byteOffset: maybe(whole),
      byteLength: whole,
      byteStride: maybe(whole),
    }),
    buffers: all({ uri: maybe(z.string({ error: "must be text" })), byteLength: whole }),
  });
}

function nestingFault({ nodes = [] }: GLTF.IGLTF): string | undefined {
  if (nodes.length > MOST_NODES) return `it has over ${MOST_NODES} nodes`;
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((at) => [at, parent])));
  for (const start of nodes.keys()) {
    let depth = 0;
    for (let at = parents.get(start); at !== undefined; at = parents.get(at))
      if (++depth > DEEPEST_NESTING)
        return `nodes[${start}] is nested over ${DEEPEST_NESTING} deep, or in a ring`;
  }
  return undefined;
}

function extentFault({ accessors = [], bufferViews = [], buffers = [] }: GLTF.IGLTF): string | undefined {
  let decodedBytes = 0;
  for (const [at, { buffer, byteOffset = 0, byteLength, extensions }] of bufferViews.entries()) {
    if (byteOffset + byteLength > (buffers[buffer]?.byteLength ?? 0))
      return `bufferViews[${at}] reaches past the end of buffers[${buffer}]`;
    for (const packed of [extensions?.EXT_meshopt_compression, extensions?.KHR_meshopt_compression])
      if (isObject(packed)) decodedBytes += Number(packed.count) * Number(packed.byteStride);
  }
  for (const [at, { bufferView = -1, byteOffset = 0, count, type, componentType }] of accessors.entries()) {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const view = bufferViews[bufferView];
    decodedBytes += count * size;
    if (view && byteOffset + (count - 1) * (view.byteStride ?? size) + size > view.byteLength)
      return `accessors[${at}] reaches past the end of bufferViews[${bufferView}]`;
  }
  const fits = decodedBytes <= MOST_DECODED_MEGABYTES << 20;
  return fits ? undefined : `its accessors stand for over ${MOST_DECODED_MEGABYTES} MB`;
}

function assertShape(json: unknown, file: string): asserts json is GLTF.IGLTF {
  const [issue] = schemaFor(json).safeParse(json, { reportInput: true }).error?.issues ?? [];
  if (!issue) return;
  const place = z.core.toDotPath(issue.path) || "the file";
  throw new Error(`${file}: ${place} ${issue.input === undefined ? "is missing" : issue.message}`);
}

export function checkGltf(json: unknown, file: string): GLTF.IGLTF {
  assertShape(json, file);
  const fault = nestingFault(json) ?? extentFault(json);
  if (fault) throw new Error(`${file}: ${fault}`);
  return json;
}
