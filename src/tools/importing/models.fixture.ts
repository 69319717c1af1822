// A small skinned and textured model in each format, to be saved with changes.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { encode } from "fast-png";
import { temporaryFolder } from "../temporary-folder.ts";

const ROOT = temporaryFolder();

/** Writes files into a new folder, and returns the path of the first. What is no text or bytes becomes JSON. */
export function saved(files) {
  const folder = mkdtempSync(join(ROOT, "in-"));
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), data.constructor === Object ? JSON.stringify(data, null, 1) : data);
  }
  return join(folder, Object.keys(files)[0]);
}

export const PNG = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(0, 255, 0) });
export const CORNERS = [0, 0, 0, 1, 0, 0, 0, 0, 2];
export const BIN = new Uint8Array(new Float32Array(CORNERS).buffer);

/** One triangle. It needs `BIN` and `PNG` under the names given. */
export const gltf = ({ buffer = "flag.bin", image = "skin.png" } = {}) => ({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ name: "flag", mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: image }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: buffer, byteLength: 36 }],
});

const source = (id, stride, values) =>
  `<source id="${id}"><float_array>${values}</float_array><technique_common><accessor stride="${stride}"/></technique_common></source>`;

/** That triangle on two joints, of which `tip` is 2 units along z, and moves 1 along x in a second. It needs `PNG`. */
export const collada = ({ axis = "Z_UP", metres = 1, image = "skin.png" } = {}) => `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="${metres}"/><up_axis>${axis}</up_axis></asset>
<library_images><image id="skin"><init_from>${image}</init_from></image></library_images>
<library_effects><effect id="fx"><profile_COMMON><technique><lambert>
  <diffuse><texture texture="skin"/></diffuse>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="cloth"><instance_effect url="#fx"/></material></library_materials>
<library_geometries><geometry id="flag"><mesh>
  ${source("places", 3, CORNERS.join(" "))}
  <vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>
  <triangles count="1" material="cloth"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="rig"><skin source="#flag">
  <source id="names"><Name_array>base tip</Name_array></source>
  ${source("binds", 16, "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 -2 0 0 0 1")}
  ${source("weights", 1, "1")}
  <joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
  <vertex_weights count="3">
    <input semantic="JOINT" source="#names" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>
    <vcount>1 1 1</vcount><v>0 0 0 0 1 0</v>
  </vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation>
  ${source("times", 1, "0 1")}
  ${source("keys", 1, "0 1")}
  <sampler id="curve"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#keys"/></sampler>
  <channel source="#curve" target="tip/move.X"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="base" sid="base"><node id="tip" sid="tip"><translate sid="move">0 0 2</translate></node></node>
  <node id="body"><instance_controller url="#rig"><skeleton>#base</skeleton></instance_controller></node>
</visual_scene></library_visual_scenes>
</COLLADA>
`;
