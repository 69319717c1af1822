import * as z from "zod/mini";
import { decodeText, parseJson } from "../../assets/assets.ts";
import { readAtMost } from "../disk-files.ts";
import { counted, type Inspection } from "./inspection.ts";

const MOST_JSON_BYTES = 128 << 20;
/** A .glb file's own header, and that of its first chunk, which is the JSON. */
const HEADER_BYTES = 20;

const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> =>
  z._default(z.array(item), []);
const Model = z.object({
  asset: z.object({ version: z.string().check(z.startsWith("2.")) }),
  animations: list(z.object({ name: z._default(z.string(), "") })),
  skins: list(z.object({ joints: z.array(z.number()) })),
  meshes: list(z.unknown()),
  extensionsRequired: list(z.string()),
});

async function jsonOf(path: string): Promise<Uint8Array> {
  const header = Buffer.from(await readAtMost(path, HEADER_BYTES));
  const start = header.toString("latin1", 0, 4) === "glTF" ? HEADER_BYTES : 0;
  const stated = start > 0 && header.length === HEADER_BYTES ? header.readUInt32LE(12) : undefined;
  const json = (await readAtMost(path, start + Math.min(stated ?? Infinity, MOST_JSON_BYTES + 1))).subarray(
    start,
  );
  if (json.length > MOST_JSON_BYTES)
    throw new Error(`${path} is too large: its JSON is over ${MOST_JSON_BYTES >> 20} MB`);
  if (start > 0 && json.length !== stated) throw new Error(`${path} is cut short; export or copy it again`);
  return json;
}

/** Reads only the model's JSON, so it needs no decoder for compressed meshes and none of the other files. */
export async function inspectGltf(path: string): Promise<Inspection> {
  const { data: model, error } = Model.safeParse(parseJson(decodeText(await jsonOf(path), path), path));
  if (!model) {
    const where = z.core.toDotPath(error.issues[0]?.path ?? []) || "JSON";
    throw new Error(`${path} is not a glTF 2 model: its ${where} is missing or wrong`);
  }
  const animations = model.animations.map(({ name }) => name);
  const joints = new Set(model.skins.flatMap((skin) => skin.joints)).size;
  const meshes = model.meshes.length;
  const { extensionsRequired } = model;
  return {
    facts: { kind: "gltf", animations, joints, meshes, extensionsRequired },
    lines: [
      `A glTF model with ${counted(meshes, "mesh", "meshes")}, ${counted(joints, "joint")} and ${counted(animations.length, "animation")}`,
      ...animations.map((name) => `  ${name || "(no name)"}`),
      ...extensionsRequired.map((name) => `It needs ${name}`),
    ],
  };
}
