import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { AnimationMixer, Box3, LoopOnce, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { describe, expect, test } from "vitest";
import { FIGHTERS } from "../make-art.ts";
import { fighterFiles } from "./fighter-files.ts";
import { Skeleton } from "./rig/skeleton.ts";
import { modelMatrices, solve } from "./rig/solver.ts";

const MOST_GZIPPED_BYTES = { "model.glb": 130_000, "things.glb": 12_000 };
const LOOPS = "idle walk run fall helpless tumble shield dizzy holding held victory defeat ledgeHang".split(
  " ",
);
const ONCE =
  `crouch hurt knockdown skid jump doubleJump jumpSquat land rollForward rollBack spotDodge airDodge
  getUp tech ledgeClimb`.split(/\s+/);
const LIMBS = ["handLeft", "handRight", "footLeft", "footRight", "head"];

describe.each(Object.entries(FIGHTERS))("%s", async (name, design) => {
  const read = (file: string) => readFile(new URL(`../../content/fighters/${name}/${file}`, import.meta.url));
  const { body } = JSON.parse(String(await read("fighter.json")));
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const { scene, animations, parser } = await loader.parseAsync(
    new Uint8Array(await read("model.glb")).buffer,
    "",
  );
  const mixer = new AnimationMixer(scene);

  function show(clipName: string, tick: number) {
    const clip = animations.find((each) => each.name === clipName);
    if (!clip) throw new Error(`There is no clip "${clipName}".`);
    const action = mixer.stopAllAction().clipAction(clip).setLoop(LoopOnce, 1).play();
    action.clampWhenFinished = true;
    mixer.setTime(tick / 60);
    scene.updateMatrixWorld(true);
  }
  const place = (bone: string) =>
    scene.getObjectByName(bone)?.getWorldPosition(new Vector3()) ?? new Vector3(NaN);

  test("is committed as the generator makes it, and is light enough", async () => {
    const made = await fighterFiles(name, design);
    for (const [file, mostBytes] of Object.entries(MOST_GZIPPED_BYTES)) {
      const bytes = made.get(file);
      if (!bytes) continue;
      expect((await read(file)).equals(bytes), `${file} is stale: run make-art.ts ${name}`).toBe(true);
      expect(gzipSync(bytes).length, file).toBeLessThanOrEqual(mostBytes);
    }
  }, 60_000);

  test("stands on the origin, with a white team material to tint", () => {
    show("idle", 0);
    expect(new Box3().setFromObject(scene, true).min.y).toBeCloseTo(0, 1);
    const team = parser.json.materials.find((material: { name: string }) => material.name === "team");
    expect(team.pbrMetallicRoughness.baseColorFactor ?? [1, 1, 1, 1]).toEqual([1, 1, 1, 1]);
  });

  test("has every common clip, and each clip lasts as long as it was posed to", () => {
    expect(animations.map((clip) => clip.name)).toEqual(expect.arrayContaining([...LOOPS, ...ONCE]));
    for (const clip of animations)
      expect(clip.duration * 60, clip.name).toBeCloseTo(design.clips[clip.name]?.ticks ?? 0, 3);
  });

  test("loops without a seam", () => {
    for (const clip of LOOPS) {
      show(clip, 0);
      const first = LIMBS.map(place);
      show(clip, 999);
      for (const [index, start] of first.entries())
        expect(start.distanceTo(place(LIMBS[index] ?? "")), clip).toBeLessThan(0.02);
    }
  });

  test("has its limbs within 2 cm of where they were posed, on every posed tick", () => {
    const skeleton = new Skeleton(design.build);
    for (const [clipName, clip] of Object.entries(design.clips)) {
      // Settling depends on the mesh, which this skeleton has not measured.
      for (const tick of (clip.keyTicks ?? []).filter((each) => clip.poseAt(each).settle === 0)) {
        show(clipName, tick);
        for (const [bone, matrix] of modelMatrices(skeleton, solve(skeleton, clip, tick))) {
          if (!LIMBS.includes(bone)) continue;
          const error = new Vector3().setFromMatrixPosition(matrix).distanceTo(place(bone));
          expect(error, `${bone} on tick ${tick} of ${clipName}`).toBeLessThan(0.02);
        }
      }
    }
  });

  test("hangs with a hand on the ledge", () => {
    show("ledgeHang", 0);
    const gaps = [place("handLeft"), place("handRight")].map(({ y, z }) =>
      Math.hypot(z - body.radius, y - body.height),
    );
    expect(Math.min(...gaps)).toBeLessThan(0.15);
  });

  test("ends a knockdown lying down", () => {
    show("idle", 0);
    const standing = place("head").y;
    show("knockdown", 999);
    expect(place("head").y).toBeLessThan(standing * 0.75);
  });
});
