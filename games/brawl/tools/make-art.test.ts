import { fileURLToPath } from "node:url";
import { type Document, getBounds, NodeIO } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry, Mesh, Raycaster, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { readStageLayout, spanAt } from "./art/stage-layout.ts";

const content = (path: string) => new URL(`../content/${path}`, import.meta.url);
const readModel = (folder: string) => new NodeIO().read(fileURLToPath(content(`${folder}/model.glb`)));

const LOOPS = ["idle", "run", "fall", "tumble", "victory", "defeat", "crouch"];
const UNTIMED = ["jump", "doubleJump", "skid", "hurt"];
const TICKS = {
  jumpSquat: 3,
  land: 6,
  jab: 18,
  sideSmash: 44,
  upSmash: 40,
  downSweep: 28,
  neutralAir: 32,
  forwardAir: 36,
  backAir: 32,
  upAir: 30,
  downAir: 42,
  recovery: 45,
};

describe("Ember", async () => {
  const root = (await readModel("fighters/ember")).getRoot();
  const clips = new Map(root.listAnimations().map((clip) => [clip.getName(), clip]));

  test("is skinned, 1.6 m tall and stands on the origin", () => {
    const figure = root.listNodes().find((node) => node.getSkin());
    if (!figure) throw new Error("No node has a skin.");
    const bones = figure
      .getSkin()
      ?.listJoints()
      .map((joint) => joint.getName());
    expect(bones).toEqual(
      expect.arrayContaining(["hips", "head", "handLeft", "handRight", "footLeft", "footRight"]),
    );
    expect(getBounds(figure).min[1]).toBeCloseTo(0, 2);
    expect(getBounds(figure).max[1]).toBeCloseTo(1.6, 2);
  });

  test("has a white team material to tint", () => {
    const team = root.listMaterials().find((material) => material.getName() === "team");
    expect(team?.getBaseColorFactor()).toEqual([1, 1, 1, 1]);
  });

  test("has every clip, and the timed ones last as long as their moves", () => {
    expect([...clips.keys()]).toEqual(expect.arrayContaining([...LOOPS, ...UNTIMED]));
    for (const [name, ticks] of Object.entries(TICKS)) {
      const seconds = clips.get(name)?.listSamplers()[0]?.getInput()?.getMax([])[0];
      expect(seconds, name).toBeCloseTo(ticks / 60, 4);
    }
  });

  test("never moves its root", () => {
    const targets = [...clips.values()].flatMap((clip) =>
      clip.listChannels().map((channel) => channel.getTargetNode()?.getName()),
    );
    expect(targets).not.toContain("root");
  });

  test("loops without a seam", () => {
    for (const name of LOOPS) {
      for (const sampler of clips.get(name)?.listSamplers() ?? []) {
        const keys = sampler.getOutput();
        // A rotation and its negation are the same rotation.
        const key = (index: number) => keys?.getElement(index, []).map(Math.abs);
        expect(key((keys?.getCount() ?? 0) - 1), name).toEqual(key(0));
      }
    }
  });
});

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
