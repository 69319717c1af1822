import { Document, NodeIO, WebIO } from "@gltf-transform/core";
import { KHRTextureTransform } from "@gltf-transform/extensions";
import fc from "fast-check";
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { listedAssets } from "../assets.ts";
import { readRig } from "./rig.ts";

const read = (bytes) =>
  readRig(
    listedAssets(["arm.glb"], async () => bytes),
    "arm.glb",
  );

/** A chain of three bones, whose first two are animated by keys at 0, 0.5 and 1.25 s. */
function arm(interpolation = "LINEAR", numbers = [0.3, -0.2, 0.9, 0.1, 0.7]) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);
  let drawn = 0;
  const draw = (count) => Array.from({ length: count }, () => numbers[drawn++ % numbers.length]);
  const hand = document.createNode("hand").setTranslation([0.2, 1, 0]);
  const elbow = document.createNode("elbow").setTranslation([0, 1, 0.3]).addChild(hand);
  const shoulder = document.createNode("shoulder").setScale([1, 2, 0.5]).addChild(elbow);
  document.getRoot().setDefaultScene(document.createScene().addChild(shoulder));
  const animation = document.createAnimation("wave");
  const turn = () => new Quaternion(...draw(3), 0.4).normalize().toArray();
  for (const [node, path] of [
    [shoulder, "rotation"],
    [elbow, "rotation"],
    [elbow, "translation"],
    [elbow, "scale"],
  ]) {
    const size = path === "rotation" ? 4 : 3;
    const value = () => (size === 4 ? turn() : draw(3));
    const tangent = () => (interpolation === "CUBICSPLINE" ? draw(size).map((lane) => lane / 4) : []);
    const keys = [0, 1, 2].flatMap(() => [...tangent(), ...value(), ...tangent()]);
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor("SCALAR", [0, 0.5, 1.25]))
      .setOutput(accessor(`VEC${size}`, keys))
      .setInterpolation(interpolation);
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  return new NodeIO().writeBinary(document);
}

test("a bone is where three.js draws it, for every kind of interpolation", async () => {
  const lane = fc.integer({ min: -100, max: 100 }).map((value) => value / 101);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("LINEAR", "STEP", "CUBICSPLINE"),
      fc.array(lane, { minLength: 7, maxLength: 23 }),
      fc.integer({ min: 0, max: 90 }),
      async (interpolation, numbers, tick) => {
        const bytes = await arm(interpolation, numbers);
        const { scene, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, "");
        const mixer = new AnimationMixer(scene);
        mixer.clipAction(animations[0]).setLoop(LoopOnce).play().clampWhenFinished = true;
        mixer.update(tick / 60);
        const drawn = scene.getObjectByName("hand").getWorldPosition(new Vector3());
        const baked = (await read(bytes)).clips.get("wave").positions(["hand"], tick / 60);
        expect(drawn.distanceTo(new Vector3(...baked))).toBeLessThan(1e-3);
      },
    ),
    { numRuns: 60 },
  );
});

test("a model lists its nodes and clips, and a misspelt node gets a suggestion", async () => {
  const { nodes, clips } = await read(await arm());
  expect(nodes.toSorted()).toEqual(["elbow", "hand", "shoulder"]);
  expect(clips.get("wave").seconds).toBe(1.25);
  expect(() => clips.get("wave").positions(["hnad"], 0)).toThrow(
    /"hnad" is not in arm.glb; did you mean "hand"/,
  );
});

test("a file that is cut short, empty or of another kind is refused by name", async () => {
  const bytes = await arm();
  await expect(read(bytes.slice(0, -40))).rejects.toThrow("arm.glb is cut short");
  await expect(read(bytes.slice(0, 6))).rejects.toThrow("arm.glb is cut short");
  await expect(read(new Uint8Array())).rejects.toThrow("arm.glb is not a binary glTF model");
  await expect(read(new TextEncoder().encode('{"asset":{}}'))).rejects.toThrow("export it as .glb");
  await expect(read(bytes.slice().fill(63, 24, 60))).rejects.toThrow("arm.glb cannot be read as glTF");
});

test("an extension that only changes looks may be required, as editors do for tiled textures", async () => {
  const io = new WebIO().registerExtensions([KHRTextureTransform]);
  const document = await io.readBinary(await arm());
  document.createExtension(KHRTextureTransform).setRequired(true);
  expect((await read(await io.writeBinary(document))).nodes).toEqual(["hand", "elbow", "shoulder"]);
});
