import { type Document, Logger, type Node, type Property, WebIO } from "@gltf-transform/core";
import * as extensions from "@gltf-transform/extensions";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { fitTexture } from "./fit-texture.ts";

/** Those that a page can draw with no further decoder. */
export const KEPT_EXTENSIONS = [
  extensions.KHRLightsPunctual,
  extensions.KHRMaterialsClearcoat,
  extensions.KHRMaterialsEmissiveStrength,
  extensions.KHRMaterialsIOR,
  extensions.KHRMaterialsSheen,
  extensions.KHRMaterialsSpecular,
  extensions.KHRMaterialsUnlit,
  extensions.KHRTextureTransform,
  extensions.EXTTextureWebP,
];

/** Drops what no scene shows. Holders go before what they hold. */
function prune(document: Document): void {
  const root = document.getRoot();
  const shown = new Set<Node>();
  for (const scene of root.listScenes()) scene.traverse((node) => shown.add(node));
  for (const node of [...shown]) for (const joint of node.getSkin()?.listJoints() ?? []) shown.add(joint);
  for (const node of root.listNodes()) if (!shown.has(node)) node.dispose();
  for (const animation of root.listAnimations()) {
    for (const channel of animation.listChannels()) if (!channel.getTargetNode()) channel.dispose();
    const used = new Set(animation.listChannels().map((channel) => channel.getSampler()));
    for (const sampler of animation.listSamplers()) if (!used.has(sampler)) sampler.dispose();
    if (used.size === 0) animation.dispose();
  }
  // What was disposed of leaves its parts behind, and those still hold accessors and textures.
  const held = new Set<Property>();
  const hold = (property: Property): void => {
    if (held.has(property)) return;
    held.add(property);
    for (const child of document.getGraph().listChildren(property)) hold(child);
  };
  for (const holder of [...shown, ...root.listAnimations()]) hold(holder);
  const lists = [root.listMeshes(), root.listSkins(), root.listCameras(), root.listMaterials()];
  for (const property of [...lists.flat(), ...root.listTextures(), ...root.listAccessors()])
    if (!held.has(property)) property.dispose();
}

/**
 * A .glb file of the model, with everything inside it, compressed by meshopt without loss. What no scene shows is
 * dropped, and large textures are scaled down, which `note` is told. The document is changed on the way.
 */
export async function writeModel(
  document: Document,
  note: (sentence: string) => void = () => {},
): Promise<Uint8Array> {
  const root = document.getRoot();
  prune(document);
  for (const texture of root.listTextures()) {
    const change = fitTexture(texture);
    if (change) note(change);
    if (texture.getMimeType() === "image/webp") document.createExtension(extensions.EXTTextureWebP);
  }
  for (const buffer of root.listBuffers()) buffer.dispose();
  const buffer = document.createBuffer();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer).setSparse(false);
  if (root.listAccessors().length > 0)
    document.createExtension(extensions.EXTMeshoptCompression).setRequired(true);
  await MeshoptEncoder.ready;
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([
      ...KEPT_EXTENSIONS,
      extensions.EXTMeshoptCompression,
      extensions.KHRMeshQuantization,
    ])
    .registerDependencies({ "meshopt.encoder": MeshoptEncoder })
    .writeBinary(document);
}
