import { fileURLToPath } from "node:url";
import { type Document, NodeIO } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry, Mesh, Raycaster, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { readStageLayout, spanAt } from "./art/stage-layout.ts";

const content = (path: string) => new URL(`../content/${path}`, import.meta.url);
const readModel = (folder: string) => new NodeIO().read(fileURLToPath(content(`${folder}/model.glb`)));

describe("Sky Ruin", async () => {
  const meshes = threeMeshes(await readModel("stages/skyruin"));
  const layout = await readStageLayout(content("stages/skyruin/stage.json"));
  /** How far a ray in the play plane travels before it meets the model. */
  const gap = (x: number, y: number, towardsX: number, towardsY: number) =>
    new Raycaster(new Vector3(x, y, 0.001), new Vector3(towardsX, towardsY, 0)).intersectObjects(meshes)[0]
      ?.distance;

  test("shows its island where fighters collide with it", () => {
    for (const solid of layout.solids) {
      for (const y of [-0.1, -0.9, -2, -3.5]) {
        const { left, right } = spanAt(solid, y);
        expect(gap(left - 1, y, 1, 0)).toBeCloseTo(1, 1);
        expect(gap(right + 1, y, -1, 0)).toBeCloseTo(1, 1);
      }
    }
    for (const x of [-7.9, -3, 0.1, 7.9]) expect(gap(x, 1, 0, -1)).toBeCloseTo(1, 1);
    expect(gap(1, -4.6, 0, 1)).toBeCloseTo(1, 1);
  });

  test("shows each platform from end to end, and no further", () => {
    for (const { left, right, y } of layout.platforms) {
      for (const x of [left + 0.02, right - 0.02]) expect(gap(x, y + 1, 0, -1)).toBeCloseTo(1, 1);
      for (const x of [left - 0.02, right + 0.02]) expect(gap(x, y + 1, 0, -1)).toBeGreaterThan(2);
    }
  });
});

function threeMeshes(document: Document): Mesh[] {
  const primitives = document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
  return primitives.map((primitive) => {
    const positions = new Float32Array(primitive.getAttribute("POSITION")?.getArray() ?? []);
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
    return new Mesh(geometry.setIndex([...(primitive.getIndices()?.getArray() ?? [])]));
  });
}
