import { type Document, NodeIO } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRMeshQuantization } from "@gltf-transform/extensions";
import { MeshoptEncoder } from "meshoptimizer";

/** A step is then about a sixth of a degree. */
const ROTATION_BITS = 10;
/** Of a translation or a scale: a step is 2 mm at the height of the hips. */
const MANTISSA_BITS = 10;
const NORMAL_BITS = 6;

/** The extension asks for 16-bit rotations, and has no setting for fewer. */
const encoder: typeof MeshoptEncoder = {
  ...MeshoptEncoder,
  encodeFilterQuat: (values, count, stride) =>
    MeshoptEncoder.encodeFilterQuat(values, count, stride, ROTATION_BITS),
  encodeFilterExp: (values, count, stride) =>
    MeshoptEncoder.encodeFilterExp(values, count, stride, MANTISSA_BITS, "SharedComponent"),
  encodeFilterOct: (values, count, stride) =>
    MeshoptEncoder.encodeFilterOct(values, count, stride, NORMAL_BITS),
};

/** A GLB file under EXT_meshopt_compression. Positions stay floats in metres; normals and rotations become integers. */
export async function compress(document: Document): Promise<Uint8Array> {
  await MeshoptEncoder.ready;
  document.createExtension(KHRMeshQuantization).setRequired(true);
  document
    .createExtension(EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: EXTMeshoptCompression.EncoderMethod.FILTER });
  return new NodeIO()
    .registerExtensions([KHRMeshQuantization, EXTMeshoptCompression])
    .registerDependencies({ "meshopt.encoder": encoder })
    .writeBinary(document);
}
