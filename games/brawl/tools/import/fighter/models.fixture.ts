// Rigged models made on the spot, and what the fighter importer makes of them.
import { Document } from "@gltf-transform/core";
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from "three";
import { castClips, namedClips, standingClip } from "./casting.ts";
import { fitFigure } from "./figure.ts";
import { Puppet } from "./puppet.ts";
import { tidy } from "./tidy.ts";

/** A bone is at `at` in the model. Its flesh is a box, `girth` thick, from there to `to`; with no `to` it has none. */
export const bone = (name, at, to, girth, ...children) => ({ name, at, to, girth, children });

/** Bones in a row through some points, with `children` on the last. */
export function chain([name, ...names], [at, ...points], girth, ...children) {
  const rest = names.length > 0 ? [chain(names, points, girth, ...children)] : children;
  return bone(name, at, points[0], girth, ...rest);
}

/** A limb and its mirror image. In the names, `%` is L or R, and `#` Left or Right. */
export const pair = (names, points, girth) =>
  ["Left", "Right"].map((side, at) =>
    chain(
      names.map((name) => name.replace("#", side).replace("%", side[0])),
      points.map(([x, y, z]) => [at === 0 ? x : -x, y, z]),
      girth,
    ),
  );

// biome-ignore format: points
export const ARM = [[0.05, 1.42, 0], [0.2, 1.42, 0], [0.48, 1.42, 0], [0.74, 1.42, 0], [0.88, 1.42, 0]];
// biome-ignore format: points
export const LEG = [[0.1, 0.92, 0], [0.1, 0.5, 0.01], [0.1, 0.08, 0], [0.1, 0.05, 0.2]];

/** 1.8 m tall, in a T, facing +z. The names are those of the trunk, an arm and a leg. */
export function person(names = "Hips Spine Chest Head #Shoulder #Arm #ForeArm #Hand #UpLeg #Leg #Foot") {
  const [hips, spine, chest, head, ...limbs] = names.split(" ").map((name) => name.replaceAll("~", " "));
  const skull = bone(head, [0, 1.55, 0], [0, 1.7, 0], 0.2);
  const arms = pair(limbs.slice(0, 4), ARM, 0.08);
  // biome-ignore format: points
  const trunk = chain([spine, chest], [[0, 1.05, 0], [0, 1.25, 0], [0, 1.4, 0]], 0.24, skull, ...arms);
  return bone(hips, [0, 0.95, 0], [0, 1, 0], 0.24, trunk, ...pair(limbs.slice(4), LEG, 0.1));
}

/** It faces +z. Its skeleton starts at the withers, so its hind legs are the further from the root. */
export function beast(fore = "FrontLeg.%", hind = "BackShoulder.%") {
  // biome-ignore format: points
  const legs = (name, z) => pair([name, `${name}.1`], [[0.12, 0.6, z], [0.12, 0.3, z], [0.12, 0.04, z]], 0.08);
  const tail = bone("b4", [0, 0.7, -0.5], [0, 0.7, -0.9], 0.05);
  const rump = bone("b3", [0, 0.65, -0.3], [0, 0.65, -0.4], 0.3, tail, ...legs(hind, -0.4));
  const head = bone("b5", [0, 0.8, 0.55], [0, 0.8, 0.75], 0.22);
  const back = bone("b2", [0, 0.65, 0], [0, 0.65, -0.3], 0.3, rump);
  return bone("b1", [0, 0.65, 0.4], [0, 0.65, 0], 0.3, back, head, ...legs(fore, 0.4));
}

export const nameless = (root) => ({ ...root, name: "", children: root.children.map(nameless) });

/** A key's value: a turn of some degrees about x, which swings a hanging limb backward. */
export const pitch = (degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), (degrees * Math.PI) / 180).toArray();

/**
 * `place` is a matrix that the whole is saved under. `clips` gives, by name, tracks of
 * `[bone, path, ...values]` whose keys are spread over a second.
 */
export function rigged(root, { place = new Matrix4(), clips = {} } = {}) {
  const document = new Document();
  const accessor = (array, type) => document.createAccessor().setArray(array).setType(type);
  const skin = document.createSkin();
  const [places, pulls, binds] = [[], [], []];
  const nodeOf = ({ name, at, to, girth, children }, from) => {
    const start = new Vector3(...at);
    const node = document.createNode(name).setTranslation(start.clone().sub(from).toArray());
    binds.push(...new Matrix4().makeTranslation(start.clone().negate()).elements);
    if (to) {
      const size = to.map((value, axis) => Math.abs(value - at[axis]) + girth);
      const box = new BoxGeometry(...size).translate(...new Vector3(...to).lerp(start, 0.5)).toNonIndexed();
      places.push(...box.attributes.position.array);
      for (let vertex = 0; vertex < 36; vertex++) pulls.push(skin.listJoints().length, 0, 0, 0);
    }
    skin.addJoint(node);
    for (const child of children) node.addChild(nodeOf(child, start));
    return node;
  };
  const top = document
    .createNode("Armature")
    .setMatrix(place.toArray())
    .addChild(nodeOf(root, new Vector3()));
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor(new Float32Array(places), "VEC3"))
    .setAttribute("JOINTS_0", accessor(new Uint8Array(pulls), "VEC4"))
    .setAttribute("WEIGHTS_0", accessor(new Float32Array(pulls.map((_, at) => Number(at % 4 === 0))), "VEC4"))
    .setMaterial(document.createMaterial("cloth"));
  skin.setInverseBindMatrices(accessor(new Float32Array(binds), "MAT4"));
  top.addChild(
    document.createNode("Body").setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin),
  );
  document.getRoot().setDefaultScene(document.createScene().addChild(top));

  for (const [name, tracks] of Object.entries(clips)) {
    const animation = document.createAnimation(name);
    for (const [joint, path, ...values] of tracks) {
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor(new Float32Array(values.map((_, at) => at / (values.length - 1 || 1))), "SCALAR"))
        .setOutput(accessor(new Float32Array(values.flat()), path === "rotation" ? "VEC4" : "VEC3"));
      const target = skin.listJoints().find((node) => node.getName() === joint);
      const channel = document.createAnimationChannel().setTargetNode(target).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }
  return document;
}

/** Hangs a rigid box, 1 m long, on one of a model's bones. */
export function giveGear(document, holder, name) {
  const { array } = new BoxGeometry(0.05, 0.05, 1).translate(0, 0, 0.5).toNonIndexed().attributes.position;
  const places = document.createAccessor().setArray(array).setType("VEC3");
  const mesh = document
    .createMesh()
    .addPrimitive(document.createPrimitive().setAttribute("POSITION", places));
  const nodes = document.getRoot().listNodes();
  nodes.find((node) => node.getName() === holder).addChild(document.createNode(name).setMesh(mesh));
  return document;
}

/** The quick first half of an import: the figure, and the name of the clip for each state that has one. */
export function fitted(document, options = {}, file = "made.glb") {
  const notes = [];
  const request = { document, file, options, note: (sentence) => notes.push(sentence) };
  const joints = tidy(request);
  const puppet = new Puppet(document);
  const clips = namedClips(request, puppet.clips);
  const bones = new Set([...joints].map((joint) => puppet.bones.get(joint)));
  const figure = fitFigure(request, puppet, bones, standingClip(clips));
  const cuts = castClips(request, figure, clips);
  puppet.rest();
  const cast = Object.fromEntries([...cuts].map(([state, { clip }]) => [state, clip.name]));
  return { figure, cuts, cast, report: notes.join("\n") };
}
