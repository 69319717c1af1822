/** Reads a model's scene as parts, each with its triangles where they are shown. */
import { type Accessor, type Document, type Node, Primitive } from "@gltf-transform/core";
import { Matrix3, Matrix4, Vector3 } from "three";
import { markOf, type Role } from "./marks.ts";
import { moved, type Surface, type Triangle, type Vertex } from "./surface.ts";

export interface Part {
  readonly name: string;
  readonly role: Role;
  readonly surfaces: readonly Surface[];
}

const MOST_TRIANGLES = 1_000_000;
const CHANNELS = ["TEXCOORD_0", "TEXCOORD_1", "COLOR_0"];

const elementOf = (accessor: Accessor | null, index: number, fallback: number[] = []): number[] =>
  accessor?.getElement(index, []) ?? fallback;
const worldMatrixOf = (node: Node): Matrix4 => new Matrix4().fromArray(node.getWorldMatrix());

/** Points and lines have none. */
function cornersOf(primitive: Primitive): (readonly number[])[] {
  const indices = primitive.getIndices();
  const count = (indices ?? primitive.getAttribute("POSITION"))?.getCount() ?? 0;
  const each = (length: number, corners: (at: number) => number[]): number[][] =>
    Array.from({ length }, (_, at) => corners(at).map((corner) => indices?.getScalar(corner) ?? corner));
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return each(count / 3, (at) => [3 * at, 3 * at + 1, 3 * at + 2]);
  if (mode === Primitive.Mode.TRIANGLE_FAN) return each(count - 2, (at) => [0, at + 1, at + 2]);
  if (mode !== Primitive.Mode.TRIANGLE_STRIP) return [];
  return each(count - 2, (at) => [at, at + 1 + (at % 2), at + 2 - (at % 2)]);
}

/** Moves a skinned vertex to where its joints hold it. */
function bend({ at, normal }: Vertex, joints: number[], weights: number[], bones: readonly Matrix4[]): void {
  const blend = new Matrix4().multiplyScalar(0);
  for (const [slot, joint] of joints.entries()) {
    for (const [index, value] of bones[joint]?.elements.entries() ?? [])
      blend.elements[index] = (blend.elements[index] ?? 0) + value * (weights[slot] ?? 0);
  }
  if (blend.determinant() === 0) return;
  at.applyMatrix4(blend);
  normal?.applyNormalMatrix(new Matrix3().getNormalMatrix(blend));
}

function surfaceOf(primitive: Primitive, bones: readonly Matrix4[] | undefined): Surface {
  const [positions, normals] = [primitive.getAttribute("POSITION"), primitive.getAttribute("NORMAL")];
  const channels = CHANNELS.flatMap((semantic) => {
    const accessor = primitive.getAttribute(semantic);
    return accessor ? { semantic, size: accessor.getElementSize() } : [];
  });
  const vertices = Array.from({ length: positions?.getCount() ?? 0 }, (_, index): Vertex => {
    const read = (semantic: string): number[] => elementOf(primitive.getAttribute(semantic), index);
    const vertex = {
      at: new Vector3(...elementOf(positions, index)),
      normal: normals ? new Vector3(...elementOf(normals, index)) : undefined,
      values: channels.flatMap(({ semantic }) => read(semantic)),
    };
    if (bones) bend(vertex, read("JOINTS_0"), read("WEIGHTS_0"), bones);
    return vertex;
  });
  const triangles = cornersOf(primitive).flatMap((corners): Triangle[] => {
    const [a, b, c] = corners.map((corner) => vertices[corner]);
    return a && b && c ? [[a, b, c]] : [];
  });
  return { material: primitive.getMaterial(), channels, triangles };
}

function shownBy(node: Node): Surface[] {
  const skin = node.getSkin();
  const bones = skin?.listJoints().map((joint, index) => {
    const bind = elementOf(skin.getInverseBindMatrices(), index, new Matrix4().elements);
    return worldMatrixOf(joint).multiply(new Matrix4().fromArray(bind));
  });
  const surfaces = (node.getMesh()?.listPrimitives() ?? [])
    .map((primitive) => surfaceOf(primitive, bones))
    .filter(({ triangles }) => triangles.length > 0);
  // A skinned mesh is placed by its joints alone, and exporters hide a node by scaling it to nothing.
  if (skin) return surfaces;
  const matrix = worldMatrixOf(node);
  return matrix.getMaxScaleOnAxis() > 0 ? moved(surfaces, matrix) : [];
}

function checkSize(document: Document, file: string): void {
  let total = 0;
  document
    .getRoot()
    .getDefaultScene()
    ?.traverse((node) => {
      for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
        const corners = (primitive.getIndices() ?? primitive.getAttribute("POSITION"))?.getCount() ?? 0;
        total += corners / (primitive.getMode() === Primitive.Mode.TRIANGLES ? 3 : 1);
      }
    });
  if (total <= MOST_TRIANGLES) return;
  throw new Error(
    `${file} shows ${Math.round(total)} triangles, and a stage may have ${MOST_TRIANGLES}; simplify it in your editor`,
  );
}

/** A marked platform or prop is one part with the unmarked nodes under it. Any other node is a part alone. */
export function partsOf(document: Document, file: string): Part[] {
  checkSize(document, file);
  const parts: Part[] = [];
  const visit = (node: Node, inherited: Role, whole: Surface[] | undefined): void => {
    const mark = markOf(node, file);
    const [name, role] = [node.getName(), mark?.role ?? inherited];
    const surfaces = whole && !mark ? whole : [];
    if (surfaces !== whole) parts.push({ name, role, surfaces });
    surfaces.push(...shownBy(node));
    const gathers = (role === "platform" || role === "prop") && !mark?.plural;
    for (const child of node.listChildren()) visit(child, role, gathers ? surfaces : undefined);
  };
  for (const node of document.getRoot().getDefaultScene()?.listChildren() ?? [])
    visit(node, "solid", undefined);
  return parts.filter(({ surfaces }) => surfaces.length > 0);
}

export function surfacesOf(parts: readonly Part[], role?: Role): Surface[] {
  return parts.flatMap((part) => (!role || part.role === role ? part.surfaces : []));
}

export function movedParts(parts: readonly Part[], matrix: Matrix4): Part[] {
  return parts.map((part) => ({ ...part, surfaces: moved(part.surfaces, matrix) }));
}
