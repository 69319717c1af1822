// Small models made on the spot, and what the stage importer makes of them.
import { Document } from "@gltf-transform/core";
import { BoxGeometry, ExtrudeGeometry, PlaneGeometry, Shape, Vector2 } from "three";
import { Solids } from "trifulca";
import { brawl } from "../../../rules/brawl.fixture.ts";
import { loadStage } from "../../../rules/content/stage.ts";
import { stageImporter } from "./importer.ts";

export const box = (left, bottom, right, top, back = -2, front = 1.5) =>
  new BoxGeometry(right - left, top - bottom, front - back).translate(
    (left + right) / 2,
    (bottom + top) / 2,
    (back + front) / 2,
  );

/** A level face that looks up. */
export const sheet = (left, right, y, depth = 4) =>
  new PlaneGeometry(right - left, depth).rotateX(-Math.PI / 2).translate((left + right) / 2, y, 0);

export const prism = (points) =>
  new ExtrudeGeometry(new Shape(points.map((point) => new Vector2(...point))), {
    depth: 3,
    bevelEnabled: false,
  }).translate(0, 0, -1.5);

/** With its faces looking inward, as a room's do. */
export const insideOut = (geometry) => geometry.setIndex([...geometry.index.array].reverse());

export const ISLAND = box(-9, -3, 9, 0);

/** Each node is a geometry, or has `name`, `geometry`, `at`, `scale`, `extras` and `children`. */
export function modelOf(...nodes) {
  const document = new Document();
  const meshes = new Map();
  const accessor = (array, type) => document.createAccessor().setArray(array).setType(type);
  const meshOf = (geometry) => {
    const { position, normal, uv } = geometry.attributes;
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor(position.array, "VEC3"))
      .setAttribute("NORMAL", accessor(normal.array, "VEC3"))
      .setAttribute("TEXCOORD_0", accessor(uv.array, "VEC2"))
      .setIndices(geometry.index && accessor(geometry.index.array, "SCALAR"));
    return document.createMesh().addPrimitive(primitive);
  };
  const nodeOf = (given) => {
    const {
      name,
      geometry,
      at = [0, 0, 0],
      scale = [1, 1, 1],
      extras = {},
      children = [],
    } = given.isBufferGeometry ? { geometry: given } : given;
    const node = document.createNode(name).setTranslation(at).setScale(scale).setExtras(extras);
    if (geometry) node.setMesh(meshes.set(geometry, meshes.get(geometry) ?? meshOf(geometry)).get(geometry));
    for (const child of children) node.addChild(nodeOf(child));
    return node;
  };
  const scene = document.createScene();
  for (const node of nodes) scene.addChild(nodeOf(node));
  document.getRoot().setDefaultScene(scene);
  return document;
}

/** Imports a model, and loads the result as the game does. `document` is then the stage's model. */
export async function imported(document, options = {}) {
  const notes = [];
  const request = { document, file: "made.glb", id: "made", title: "Made", options };
  const files = await stageImporter.run({ ...request, note: (sentence) => notes.push(sentence) });
  const stage = await loadStage({ json: async () => JSON.parse(files["stage.json"]) }, "stages/made");
  const solids = new Solids(stage.terrain.uncut.solids);
  return {
    document,
    files,
    stage,
    report: notes.join("\n"),
    content: { ...brawl.content, stages: new Map([["made", stage]]) },
    /** The height of the first ground under a point. */
    groundAt: (x, y = 12) => solids.raycast(x, y, 0, -40)?.pointY,
    node: (name) =>
      document
        .getRoot()
        .listNodes()
        .find((node) => node.getName() === name),
  };
}
