/** Builds the stage's model in the document that it came from, so that its materials and textures stay as they are. */
import type { Document, Material, Mesh } from "@gltf-transform/core";
import { Vector3 } from "three";
import type { Cutaway } from "./cutaway.ts";
import type { Fittings } from "./fittings.ts";
import type { Part } from "./parts.ts";
import { BACK, BARE, CUT } from "./stone.ts";
import { boundsOf, type Surface, type Vertex } from "./surface.ts";

/** Metres. Larger scenery may be a sky, which would put the whole stage in its shadow. */
const LARGEST_CASTER = 60;

/** What a node of the stage's model shows. Every surface has a material. */
export interface Piece {
  readonly name: string;
  readonly at: Vector3;
  readonly surfaces: readonly Surface[];
}

function nodeOf({ name, role, surfaces }: Part): string {
  if (role === "solid") return "ground";
  if (role !== "scenery") return name;
  return Math.max(...boundsOf(surfaces).getSize(new Vector3())) > LARGEST_CASTER ? "distance" : "scenery";
}

export function piecesOf(
  document: Document,
  { parts, caps, backCaps }: Cutaway,
  { props }: Fittings,
): Piece[] {
  const plain = (name: string): Material => document.createMaterial(name).setMetallicFactor(0);
  const [bare, painted] = [plain(BARE), plain("imported-painted")];
  const cuts = Object.entries({ [CUT]: caps, [BACK]: backCaps })
    .filter(([, triangles]) => triangles.length > 0)
    .map(([name, triangles]): Surface => ({ material: plain(name), channels: [], triangles }));
  const byNode = new Map([["ground", cuts]]);
  for (const part of parts) {
    const name = nodeOf(part);
    for (const surface of part.surfaces) {
      const hasColours = surface.channels.some(({ semantic }) => semantic === "COLOR_0");
      // A cut, or a camera that the maker never thought of, shows the backs of faces.
      const material = (surface.material ?? (hasColours ? painted : bare)).setDoubleSided(true);
      byNode
        .set(name, byNode.get(name) ?? [])
        .get(name)
        ?.push({ ...surface, material });
    }
  }
  return [...byNode].map(([name, surfaces]) => ({
    name,
    at: new Vector3(...(props.find(({ node }) => node === name)?.at ?? [])),
    surfaces,
  }));
}

/** Surfaces that can be drawn in one call. */
function batchesOf(surfaces: readonly Surface[]): Surface[][] {
  const materials = surfaces.map(({ material }) => material);
  const batches = new Map<string, Surface[]>();
  for (const surface of surfaces) {
    const { material, channels, triangles } = surface;
    const key = JSON.stringify([materials.indexOf(material), channels, !triangles[0]?.[0].normal]);
    batches
      .set(key, batches.get(key) ?? [])
      .get(key)
      ?.push(surface);
  }
  return [...batches.values()];
}

function meshOf(document: Document, { name, surfaces }: Piece): Mesh {
  const mesh = document.createMesh(name);
  for (const batch of batchesOf(surfaces)) {
    const { material = null, channels = [] } = batch[0] ?? {};
    const numbers = new Map<Vertex, number>();
    const indices = batch
      .flatMap(({ triangles }) => triangles.flat())
      .map((vertex) => numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1);
    const vertices = [...numbers.keys()];
    const primitive = document.createPrimitive().setMaterial(material);
    const add = (semantic: string, size: number, read: (vertex: Vertex) => readonly number[]): void => {
      const type = size === 2 ? "VEC2" : size === 3 ? "VEC3" : "VEC4";
      const accessor = document.createAccessor().setArray(new Float32Array(vertices.flatMap(read)));
      primitive.setAttribute(semantic, accessor.setType(type));
    };
    add("POSITION", 3, ({ at }) => at.toArray());
    if (vertices[0]?.normal) add("NORMAL", 3, ({ normal }) => normal?.toArray() ?? []);
    let first = 0;
    for (const { semantic, size } of channels) {
      add(semantic, size, ({ values }) => values.slice(first, first + size));
      first += size;
    }
    mesh.addPrimitive(primitive.setIndices(document.createAccessor().setArray(new Uint32Array(indices))));
  }
  return mesh;
}

/** Puts the pieces in the place of the document's own nodes. */
export function rebuild(document: Document, pieces: readonly Piece[]): void {
  const root = document.getRoot();
  for (const each of [...root.listNodes(), ...root.listAnimations()]) each.dispose();
  for (const piece of pieces) {
    const node = document.createNode(piece.name).setTranslation(piece.at.toArray());
    root.getDefaultScene()?.addChild(node.setMesh(meshOf(document, piece)));
  }
}
