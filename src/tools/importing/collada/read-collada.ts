import { Document, type Mesh, type Node, type vec4 } from "@gltf-transform/core";
import type { XmlElement } from "@rgrove/parse-xml";
import { suggest } from "../../../wire/suggest.ts";
import { DEEPEST_NESTING, MOST_NODES, type ModelFiles } from "../model-files.ts";
import { type Placed, readAnimations } from "./animations.ts";
import { all, ColladaFile, first } from "./collada-file.ts";
import { readGeometry } from "./geometry.ts";
import { Materials } from "./materials.ts";
import { readInfluences, readInverseBinds } from "./skin.ts";
import { placementOf, TRANSFORM_SIZES } from "./transforms.ts";

const UPRIGHT: Record<ColladaFile["upAxis"], vec4> = {
  X_UP: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
  Y_UP: [0, 0, 0, 1],
  Z_UP: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
};
const INSTANCES = ["geometry", "controller", "node", "camera", "light"].map((kind) => `instance_${kind}`);
const NODE_PARTS = [...TRANSFORM_SIZES.keys(), ...INSTANCES, "node", "asset", "extra", "lookat", "skew"];

const nodesUnder = (element: XmlElement): XmlElement[] => [
  element,
  ...all(element, "node").flatMap(nodesUnder),
];

class SceneReader {
  readonly document = new Document();
  readonly placements = new Map<XmlElement, Placed>();
  /** Joints may come later in the file than the skin that names them. */
  private readonly skins: { node: Node; instance: XmlElement; skin: XmlElement }[] = [];
  private readonly meshes = new Map<XmlElement, Mesh | null>();
  private readonly parts = new Map<XmlElement, ReturnType<typeof readGeometry>>();
  private readonly materials: Materials;
  private nodeCount = 0;

  constructor(
    private readonly dae: ColladaFile,
    files: ModelFiles,
  ) {
    this.materials = new Materials(dae, this.document, files);
  }

  async node(element: XmlElement, depth: number): Promise<Node> {
    const { dae } = this;
    if (depth > DEEPEST_NESTING) dae.fail(element, `is nested over ${DEEPEST_NESTING} deep, or holds itself`);
    const steps = all(element, "*").flatMap((part) => {
      if (!NODE_PARTS.includes(part.name))
        dae.fail(part, `is not part of a node; ${suggest(part.name, NODE_PARTS)}`);
      const size = TRANSFORM_SIZES.get(part.name);
      return size ? [{ kind: part.name, sid: part.attributes.sid, values: dae.numbers(part, size) }] : [];
    });
    const { sid, id = sid, name = id } = element.attributes;
    const { translation, rotation, scale } = placementOf(steps);
    const node = this.newNode(element, name)
      .setTranslation(translation)
      .setRotation(rotation)
      .setScale(scale);
    const placed = this.placements.get(element) ?? { steps, nodes: [] };
    placed.nodes.push(node);
    this.placements.set(element, placed);
    for (const part of all(element, "*")) {
      if (part.name === "node") node.addChild(await this.node(part, depth + 1));
      if (part.name === "instance_node")
        node.addChild(await this.node(dae.follow(part, "url", "node"), depth + 1));
      if (part.name !== "instance_geometry" && part.name !== "instance_controller") continue;
      const holder = node.getMesh() ? this.newNode(part, name) : node;
      if (holder !== node) node.addChild(holder);
      await this.giveMesh(holder, part);
    }
    return node;
  }

  bindSkins(): void {
    const { dae, document, placements } = this;
    for (const { node, instance, skin } of this.skins) {
      const roots = all(instance, "skeleton").flatMap(({ text }) => dae.find("node", text) ?? []);
      // Joints go by `sid` under the skeleton's roots, but exporters also use ids and names, and leave roots out.
      const candidates = [...roots.flatMap(nodesUnder), ...placements.keys()];
      const input = dae.input(dae.need(skin, "joints"), "JOINT");
      const made = document.createSkin(node.getName());
      const names = dae.names(input);
      for (const name of names) {
        const [element] = ["sid", "id", "name"].flatMap(
          (key) => candidates.find(({ attributes }) => attributes[key]?.replaceAll(" ", "_") === name) ?? [],
        );
        const joint =
          (element && placements.get(element)?.nodes[0]) ??
          dae.fail(input, `names the joint "${name}", which is no node of the scene`);
        // A skin lists a node only once, so a second mention gets a child in the same place.
        const twin = made.listJoints().includes(joint) ? this.newNode(input, name) : undefined;
        if (twin) joint.addChild(twin);
        made.addJoint(twin ?? joint);
      }
      node.setSkin(made.setInverseBindMatrices(readInverseBinds(dae, document, skin, names.length)));
    }
  }

  private newNode(element: XmlElement, name: string | undefined): Node {
    if (++this.nodeCount > MOST_NODES) this.dae.fail(element, `makes over ${MOST_NODES} nodes`);
    return this.document.createNode(name);
  }

  private async giveMesh(node: Node, instance: XmlElement): Promise<void> {
    const { dae, document } = this;
    const controller =
      instance.name === "instance_controller" ? dae.follow(instance, "url", "controller") : undefined;
    const skin = first(controller, "skin");
    // Of a morph, only the shape that it starts from is kept.
    const morph = first(skin ? dae.find("controller", skin.attributes.source) : controller, "morph");
    const user = morph ?? skin;
    const geometry = user ? dae.follow(user, "source", "geometry") : dae.follow(instance, "url", "geometry");
    if (!this.meshes.has(instance)) {
      const parts =
        this.parts.get(skin ?? geometry) ??
        readGeometry(dae, document, geometry, skin && readInfluences(dae, skin));
      this.parts.set(skin ?? geometry, parts);
      const bound = all(instance, "bind_material", "technique_common", "instance_material");
      const mesh =
        parts.length > 0 ? document.createMesh(geometry.attributes.name ?? geometry.attributes.id) : null;
      for (const { primitive, symbol } of parts) {
        const binding =
          bound.find(({ attributes }) => attributes.symbol === symbol) ??
          (bound.length === 1 ? bound[0] : undefined);
        const material = await this.materials.get(dae.find("material", binding?.attributes.target ?? symbol));
        mesh?.addPrimitive(primitive.clone().setMaterial(material));
      }
      this.meshes.set(instance, mesh);
    }
    node.setMesh(this.meshes.get(instance) ?? null);
    if (skin && node.getMesh()) this.skins.push({ node, instance, skin });
  }
}

/** All of the scene hangs from one node, which turns it upright and into metres. Cameras and lights are left out. */
export async function readCollada(files: ModelFiles): Promise<Document> {
  const dae = new ColladaFile(await files.bytes(), files.file);
  const chosen = first(dae.root, "scene", "instance_visual_scene");
  const scene =
    dae.find("visual_scene", chosen?.attributes.url) ??
    dae.need(dae.need(dae.root, "library_visual_scenes"), "visual_scene");
  const reader = new SceneReader(dae, files);
  const { document } = reader;
  const { upAxis, unitMetres } = dae;
  const top = document
    .createNode("collada")
    .setRotation(UPRIGHT[upAxis])
    .setScale([unitMetres, unitMetres, unitMetres]);
  for (const element of all(scene, "node")) top.addChild(await reader.node(element, 1));
  reader.bindSkins();
  readAnimations(dae, document, reader.placements);
  document.createScene(scene.attributes.name).addChild(top);
  return document;
}
