import { type Document, GLB_BUFFER, type GLTF, type JSONDocument, Logger, WebIO } from "@gltf-transform/core";
import * as extensions from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { messageOf } from "../../wire/message-of.ts";
import { checkGltf } from "./gltf-check.ts";
import { openGltf } from "./gltf-container.ts";
import type { ModelFiles } from "./model-files.ts";
import { KEPT_EXTENSIONS } from "./write-model.ts";

const DRACO = extensions.KHRDracoMeshCompression;
/** These are read, and then undone. */
const UNDONE = [DRACO, extensions.EXTMeshoptCompression, extensions.KHRMeshQuantization];
const SPECULAR_GLOSSINESS = extensions.KHRMaterialsPBRSpecularGlossiness;
const READ = [...KEPT_EXTENSIONS, ...UNDONE, SPECULAR_GLOSSINESS, extensions.EXTMeshGPUInstancing];
/** A model keeps its shape without these, whatever it says. */
const LOOKS_ONLY = /_(materials|lights|texture|animation)_/;

type Resources = JSONDocument["resources"];

/** The library knows meshopt only by its first name. The later one adds only what the decoder itself deals with. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const [later, first] = ["KHR_meshopt_compression", extensions.EXTMeshoptCompression.EXTENSION_NAME];
  for (const list of [json.extensionsUsed, json.extensionsRequired])
    if (list?.includes(later)) list[list.indexOf(later)] = first;
  for (const { extensions: own } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])])
    if (own?.[later]) own[first] = own[later];
}

async function readBuffers(
  json: GLTF.IGLTF,
  binary: Resources[string] | undefined,
  files: ModelFiles,
): Promise<Resources> {
  const resources: Resources = {};
  for (const [at, buffer] of (json.buffers ?? []).entries()) {
    // Its views hold meshopt's data in another buffer.
    if (buffer.extensions?.EXT_meshopt_compression) {
      delete buffer.uri;
      continue;
    }
    const place = `${files.file}: buffers[${at}]`;
    const bytes = buffer.uri === undefined ? binary : await files.named(buffer.uri);
    if (bytes === undefined) throw new Error(`${place} has no uri, and the file has no binary data`);
    if (typeof bytes === "string") throw new Error(`${place} ${bytes}`);
    if (bytes.length < buffer.byteLength) {
      const name = buffer.uri && !buffer.uri.startsWith("data:") ? `, ${buffer.uri},` : "";
      throw new Error(
        `${place}${name} is cut short: it has ${bytes.length} of its ${buffer.byteLength} bytes; export or copy it again`,
      );
    }
    if (buffer.uri !== undefined) buffer.uri = `buffer${at}.bin`;
    resources[buffer.uri ?? GLB_BUFFER] = bytes;
  }
  return resources;
}

/** Makes each image a resource of its own. One that no texture shows, or that is skipped, is left empty. */
async function readImages(json: GLTF.IGLTF, resources: Resources, files: ModelFiles): Promise<void> {
  const shown = new Set<unknown>();
  for (const texture of json.textures ?? []) {
    // An extension names a picture in a newer format, and `source` a plain one to fall back on.
    const other = Object.values(texture.extensions ?? {}).map((each) => Object(each).source);
    texture.source ??= other.find((source) => json.images?.[source]);
    delete texture.extensions;
    shown.add(texture.source);
  }
  for (const [at, image] of (json.images ?? []).entries()) {
    const view = json.bufferViews?.[image.bufferView ?? -1];
    const { buffer = -1, byteOffset = 0, byteLength = 0 } = view ?? {};
    const held = resources[json.buffers?.[buffer]?.uri ?? GLB_BUFFER];
    const { uri, name = uri?.startsWith("data:") ? undefined : uri } = image;
    const key = `image${at}`;
    const inner = view && held?.slice(byteOffset, byteOffset + byteLength);
    const read = async (): ReturnType<ModelFiles["named"]> =>
      inner ?? (uri === undefined ? "has no uri; export the model again" : files.named(uri));
    const picture = shown.has(at) ? files.picture(`images[${at}]`, name, await read()) : undefined;
    resources[key] = picture?.bytes ?? new Uint8Array();
    json.images?.splice(at, 1, { name: name ?? key, uri: key, mimeType: picture?.type ?? "image/png" });
  }
}

/** Browsers' loaders no longer know this older kind of material, and would show it white. */
function toMetalRough(document: Document): void {
  for (const material of document.getRoot().listMaterials()) {
    const old = material.getExtension<extensions.PBRSpecularGlossiness>(SPECULAR_GLOSSINESS.EXTENSION_NAME);
    if (!old) continue;
    material
      .setBaseColorFactor(old.getDiffuseFactor())
      .setBaseColorTexture(old.getDiffuseTexture())
      .setMetallicFactor(0)
      .setRoughnessFactor(old.getSpecularGlossinessTexture() ? 0.6 : 1 - old.getGlossinessFactor());
    const info = old.getDiffuseTextureInfo();
    if (info) material.getBaseColorTextureInfo()?.copy(info);
  }
}

/** Each instance becomes a node. */
function spreadInstances(document: Document): void {
  for (const node of document.getRoot().listNodes()) {
    const batch = node.getExtension<extensions.InstancedMesh>("EXT_mesh_gpu_instancing");
    for (let at = 0; batch && at < (batch.listAttributes()[0]?.getCount() ?? 0); at++) {
      const copy = document.createNode(node.getName()).setMesh(node.getMesh());
      copy.setTranslation(batch.getAttribute("TRANSLATION")?.getElement(at, [0, 0, 0]) ?? [0, 0, 0]);
      copy.setRotation(batch.getAttribute("ROTATION")?.getElement(at, [0, 0, 0, 1]) ?? [0, 0, 0, 1]);
      node.addChild(copy.setScale(batch.getAttribute("SCALE")?.getElement(at, [1, 1, 1]) ?? [1, 1, 1]));
    }
    if (batch) node.setMesh(null);
  }
}

export async function readGltf(files: ModelFiles): Promise<Document> {
  const { file } = files;
  const opened = openGltf(await files.bytes(), file);
  const json = checkGltf(opened.json, file);
  renameMeshopt(json);
  const known: string[] = READ.map((each) => each.EXTENSION_NAME);
  const unknown = json.extensionsRequired?.find((name) => !known.includes(name) && !LOOKS_ONLY.test(name));
  if (unknown) throw new Error(`${file}: extensionsRequired has ${unknown}; export the model without it`);
  const used = [...new Set([...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])])];
  for (const name of used) if (!known.includes(name)) files.note(`The extension ${name} is left out.`);
  json.extensionsUsed = used.filter((name) => known.includes(name));
  json.extensionsRequired = [];

  const resources = await readBuffers(json, opened.binary, files);
  await readImages(json, resources, files);
  await MeshoptDecoder.ready;
  const reader = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(READ)
    .registerDependencies({
      "meshopt.decoder": MeshoptDecoder,
      "draco3d.decoder": used.includes(DRACO.EXTENSION_NAME) ? await draco.createDecoderModule() : undefined,
    });
  const document = await reader.readJSON({ json, resources }).catch((cause: unknown) => {
    throw new Error(`${file} cannot be read as glTF: ${messageOf(cause)}`, { cause });
  });
  toMetalRough(document);
  spreadInstances(document);
  const kept: string[] = KEPT_EXTENSIONS.map((each) => each.EXTENSION_NAME);
  for (const extension of document.getRoot().listExtensionsUsed())
    if (!kept.includes(extension.extensionName)) extension.dispose();
  for (const texture of document.getRoot().listTextures()) if (!texture.getImage()?.length) texture.dispose();
  return document;
}
