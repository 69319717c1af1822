/** Takes out of a model what a fighter cannot show, and gives each node a name by which it can be found. */
import type { Document, Node } from "@gltf-transform/core";
import { suggest } from "trifulca";
import type { ImportRequest } from "trifulca/importing";
import { GEAR, quoted, wordsOf } from "./words.ts";

const MOST_NODES = 1000;
/** A model with no skin still counts as jointed if its clips move this many nodes. */
const FEWEST_RIGID_JOINTS = 4;
/** The view looks for `eyes`, and the importer adds the others. */
const RESERVED = /^(eyes$|brawl[A-Z])/;

function nodesOf(document: Document): Node[] {
  const nodes: Node[] = [];
  document
    .getRoot()
    .getDefaultScene()
    ?.traverse((node) => nodes.push(node));
  return nodes;
}

function findJoints({ document, file }: ImportRequest): Set<Node> {
  const scene = document.getRoot().getDefaultScene();
  const skinned = nodesOf(document).flatMap((node) => (node.getMesh() && node.getSkin()?.listJoints()) || []);
  const inScene = new Set(nodesOf(document));
  // Some exporters leave a skeleton out of the scene.
  for (const joint of skinned.filter((each) => !inScene.has(each))) {
    let top = joint;
    for (let above = top.getParentNode(); above; above = top.getParentNode()) top = above;
    scene?.addChild(top);
  }
  if (skinned.length > 0) return new Set(skinned);
  const channels = document
    .getRoot()
    .listAnimations()
    .flatMap((animation) => animation.listChannels());
  const moved = new Set(channels.flatMap((channel) => channel.getTargetNode() ?? []));
  const meshes = [...inScene].filter((node) => node.getMesh());
  if (moved.size >= FEWEST_RIGID_JOINTS && meshes.length >= FEWEST_RIGID_JOINTS) return moved;
  const mesh = meshes[0]?.getMesh();
  if (!mesh) throw new Error(`${file}: its scene has no mesh; export the model with its skin`);
  const name = meshes[0]?.getName() || mesh.getName();
  const place = name ? `the mesh "${name}"` : `meshes[${document.getRoot().listMeshes().indexOf(mesh)}]`;
  throw new Error(
    `${file}: ${place} has no skin, so the model has no skeleton for a fighter's moves; rig it, or import it --as stage`,
  );
}

const ridesOn = (node: Node | null, joints: ReadonlySet<Node>): boolean =>
  node !== null && (joints.has(node) || ridesOn(node.getParentNode(), joints));

/** Character packs put every weapon in one hand, for the game to choose from. */
function spareGear(meshes: readonly Node[]): Node[] {
  const gear = meshes.filter((node) => !node.getSkin() && GEAR.test(wordsOf(node.getName())));
  return gear.filter((node) => {
    const rivals = gear.filter((other) => other.getParentNode() === node.getParentNode());
    const isPiece = rivals.some((each) => /\b(blade|hilt|handle|grip)\b/.test(wordsOf(each.getName())));
    return (
      !isPiece && node !== (rivals.find((each) => !/off ?hand/.test(wordsOf(each.getName()))) ?? rivals[0])
    );
  });
}

function hideMeshes({ document, file, options, note }: ImportRequest, joints: ReadonlySet<Node>): void {
  const meshes = nodesOf(document).filter((node) => node.getMesh());
  const names = meshes.map((node) => node.getName());
  const asked = options.hide?.split(",").filter((name) => name !== "");
  const unknown = asked?.find((name) => !names.includes(name));
  if (unknown)
    throw new Error(`${file}: --option hide names no mesh "${unknown}"; ${suggest(unknown, names)}`);
  const hidden = asked ? meshes.filter((node) => asked.includes(node.getName())) : spareGear(meshes);
  const loose = meshes.filter((node) => !node.getSkin() && !ridesOn(node, joints));
  const listed = (nodes: Node[]): string => quoted(nodes.map((node) => node.getName()));
  if (!asked && hidden.length > 0) note(`Left out as spare gear: ${listed(hidden)} (--option hide=A,B).`);
  if (loose.length > 0) note(`Left out, since no bone carries them: ${listed(loose)}.`);
  for (const node of [...hidden, ...loose]) node.setMesh(null).setSkin(null);
  if (!meshes.some((node) => node.getMesh()))
    throw new Error(`${file}: no mesh is left once those are hidden`);
}

/** Brawl plays no morph targets, so each mesh is fixed in its default shape. Returns whether there were any. */
function fixMorphs(document: Document): boolean {
  let found = false;
  for (const mesh of document.getRoot().listMeshes()) {
    const weights = mesh.getWeights();
    for (const primitive of mesh.listPrimitives()) {
      for (const [index, target] of primitive.listTargets().entries()) {
        const [weight = 0, shifts] = [weights[index], target.getAttribute("POSITION")?.getArray()];
        const base = primitive.getAttribute("POSITION");
        if (weight !== 0 && shifts && base) {
          const places = Float32Array.from(base.getArray() ?? []);
          const moved = places.map((value, at) => value + weight * (shifts[at] ?? 0));
          primitive.setAttribute("POSITION", base.clone().setArray(moved));
        }
        primitive.removeTarget(target);
        found = true;
      }
    }
    mesh.setWeights([]).setExtras({});
  }
  return found;
}

/** The page's loader drops some marks from names, and numbers those that are then alike. Joints choose first. */
function nameNodes(nodes: readonly Node[], joints: ReadonlySet<Node>): void {
  const taken = new Set<string>();
  const asLoaded = (name: string): string => name.replace(/\s/g, "_").replace(/[[\].:/]/g, "");
  for (const node of [...nodes].sort((a, b) => Number(joints.has(b)) - Number(joints.has(a)))) {
    const given = node.getName().replace(/\p{C}/gu, "");
    const wanted = asLoaded(given) ? given : joints.has(node) ? "bone" : "node";
    let name = RESERVED.test(asLoaded(wanted)) ? `own_${wanted}` : wanted;
    for (let number = 2; taken.has(asLoaded(name)); number++) name = `${wanted}_${number}`;
    taken.add(asLoaded(name));
    node.setName(name);
  }
}

function chooseTeam({ document, file, options, note }: ImportRequest): void {
  const materials = document.getRoot().listMaterials();
  const names = materials.map((material) => material.getName());
  const { team = "team" } = options;
  if (!names.includes(team)) {
    if (options.team)
      throw new Error(`${file}: --option team names no material "${team}"; ${suggest(team, names)}`);
    note("No material takes the player's colour (--option team=MATERIAL).");
  }
  for (const material of materials.filter((each) => options.team && each.getName() === team)) {
    material.setName("team").setBaseColorFactor([1, 1, 1, material.getAlpha()]);
  }
}

/** Returns the joints of the skeleton. */
export function tidy(request: ImportRequest): ReadonlySet<Node> {
  const { document, file, note } = request;
  const joints = findJoints(request);
  const nodes = nodesOf(document);
  if (nodes.length > MOST_NODES)
    throw new Error(`${file} has ${nodes.length} nodes, and a fighter may have ${MOST_NODES}`);
  hideMeshes(request, joints);
  if (fixMorphs(document)) note("Morph targets are left out: each mesh keeps its default shape.");
  for (const node of nodes) node.setCamera(null).setWeights([]).setExtras({});
  // An unlit fighter would not flash when it is struck.
  for (const extension of document.getRoot().listExtensionsUsed())
    if (/^KHR_(lights_punctual|materials_unlit)$/.test(extension.extensionName)) extension.dispose();
  nameNodes(nodes, joints);
  chooseTeam(request);
  return joints;
}
