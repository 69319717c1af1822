import type { Document, GLTF, Primitive } from "@gltf-transform/core";
import type { XmlElement } from "@rgrove/parse-xml";
import earcut from "earcut";
import { suggest } from "../../../wire/suggest.ts";
import { all, type ColladaFile, type Table } from "./collada-file.ts";
import { linear } from "./materials.ts";
import type { Influences } from "./skin.ts";

const FACES = ["triangles", "polylist", "polygons", "tristrips", "trifans"];
const OTHERS = ["source", "vertices", "lines", "linestrips", "extra"];

function unit([x = 0, y = 0, z = 0]: number[]): number[] {
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 1, 0];
}

/** What each of COLLADA's inputs is in glTF, where pictures start at the top. */
const ATTRIBUTES = new Map<string, [name: string, type: GLTF.AccessorType, (row: number[]) => number[]]>([
  ["POSITION", ["POSITION", "VEC3", ([x = 0, y = 0, z = 0]) => [x, y, z]]],
  ["NORMAL", ["NORMAL", "VEC3", unit]],
  ["TEXCOORD", ["TEXCOORD_0", "VEC2", ([u = 0, v = 0]) => [u, 1 - v]]],
  ["COLOR", ["COLOR_0", "VEC3", ([r = 1, g = 1, b = 1]) => [r, g, b].map(linear)]],
]);

/** A corner has an index for each offset. */
type Corner = readonly number[];
/** A polygon's outline, and then its holes. */
type Face = Corner[][];

interface Input {
  readonly offset: number;
  readonly table: Table;
}

function inputsOf(dae: ColladaFile, faces: XmlElement): Map<string, Input> {
  const inputs = new Map<string, Input>();
  for (const input of all(faces, "input")) {
    const offset = Number(input.attributes.offset ?? 0);
    const isVertex = input.attributes.semantic === "VERTEX";
    for (const each of isVertex ? all(dae.follow(input, "source", "vertices"), "input") : [input]) {
      const { semantic = "" } = each.attributes;
      if (ATTRIBUTES.has(semantic) && !inputs.has(semantic))
        inputs.set(semantic, { offset, table: dae.table(each) });
    }
  }
  return inputs;
}

function facesOf(dae: ColladaFile, element: XmlElement): Face[] {
  const size =
    1 + Math.max(0, ...all(element, "input").map(({ attributes }) => Number(attributes.offset ?? 0)));
  if (!Number.isInteger(size)) dae.fail(element, "has an <input> whose offset is not a whole number");
  const cornersOf = (list: XmlElement): Corner[] => {
    const indices = dae.numbers(list);
    if (indices.length % size !== 0)
      dae.fail(list, `has ${indices.length} indices, but ${size} make a corner`);
    return Array.from({ length: indices.length / size }, (_, at) =>
      indices.slice(at * size, (at + 1) * size),
    );
  };
  const runs = all(element, "p").map(cornersOf);
  if (runs.length === 0 && element.name !== "polygons" && Number(element.attributes.count) > 0)
    dae.need(element, "p");
  if (element.name === "polygons")
    return [
      ...runs.map((run) => [run]),
      ...all(element, "ph").map((holed) => all(holed, "*").map(cornersOf)),
    ];
  if (element.name === "tristrips" || element.name === "trifans") {
    const pick = (at: number): number[] =>
      element.name === "trifans" ? [0, at + 1, at + 2] : [at + (at % 2), at + 1 - (at % 2), at + 2];
    return runs.flatMap((run) => run.slice(2).map((_, at) => [pick(at).map((index) => run[index] ?? [])]));
  }
  const corners = runs.flat();
  const counts =
    element.name === "polylist" && corners.length > 0
      ? dae.numbers(dae.need(element, "vcount"))
      : Array.from({ length: Math.ceil(corners.length / 3) }, () => 3);
  let used = 0;
  return counts.map((count) => {
    used += count;
    if (count < 0 || used > corners.length)
      dae.fail(element, `has only ${corners.length} corners, too few for its faces`);
    return [corners.slice(used - count, used)];
  });
}

/** Three corners for each triangle, wound as the face is. */
function triangulate(face: Face, placeOf: (corner: Corner) => number[]): Corner[] {
  const [outline = []] = face;
  if (face.length === 1 && outline.length <= 3) return outline.length === 3 ? outline : [];
  const corners = face.flat();
  const places = corners.map(placeOf);
  const at = (corner: number, axis: number): number => places[corner]?.[axis % 3] ?? 0;
  /** Twice the area of a ring of corners, seen along an axis. */
  const area = (ring: number[], axis: number): number =>
    ring.reduce((sum, a, index) => {
      const b = ring[(index + 1) % ring.length] ?? a;
      return sum + at(a, axis + 1) * at(b, axis + 2) - at(b, axis + 1) * at(a, axis + 2);
    }, 0);
  const areas = [0, 1, 2].map((axis) => area([...outline.keys()], axis));
  const axis = areas.map(Math.abs).indexOf(Math.max(...areas.map(Math.abs)));
  let end = 0;
  const holes = face.slice(0, -1).map(({ length }) => {
    end += length;
    return end;
  });
  const indices = earcut(
    corners.flatMap((_, corner) => [at(corner, axis + 1), at(corner, axis + 2)]),
    holes,
  );
  let covered = 0;
  for (let start = 0; start < indices.length; start += 3)
    covered += area(indices.slice(start, start + 3), axis);
  if (covered * (areas[axis] ?? 0) < 0) indices.reverse();
  return indices.map((index) => corners[index] ?? []);
}

function primitiveOf(
  dae: ColladaFile,
  document: Document,
  element: XmlElement,
  influences: Influences | undefined,
): Primitive | undefined {
  const faces = facesOf(dae, element);
  if (faces.length === 0) return undefined;
  const inputs = inputsOf(dae, element);
  const position = inputs.get("POSITION") ?? dae.fail(element, "has no <input> for VERTEX with a POSITION");
  const rowOf = ({ table, offset }: Input, corner: Corner): number[] => table.row(corner[offset] ?? -1);
  const numbered = new Map<string, number>();
  const vertices: Corner[] = [];
  const indices = faces
    .flatMap((face) => triangulate(face, (corner) => rowOf(position, corner)))
    .map((corner) => {
      const key = corner.join();
      const index = numbered.get(key) ?? vertices.push(corner) - 1;
      numbered.set(key, index);
      return index;
    });
  if (indices.length === 0) return undefined;
  const primitive = document.createPrimitive();
  const set = (
    name: string,
    type: GLTF.AccessorType,
    array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>,
  ): Primitive => primitive.setAttribute(name, document.createAccessor().setType(type).setArray(array));
  for (const [semantic, [name, type, convert]] of ATTRIBUTES) {
    const input = inputs.get(semantic);
    if (!input?.table.count) continue;
    // An index of -1 stands for none.
    const valueAt = (corner: Corner): number[] =>
      convert(input !== position && corner[input.offset] === -1 ? [] : rowOf(input, corner));
    set(name, type, new Float32Array(vertices.flatMap(valueAt)));
  }
  if (influences) {
    const pulls = vertices.map((corner) => influences(corner[position.offset] ?? 0));
    set("JOINTS_0", "VEC4", new Uint16Array(pulls.flatMap(({ joints }) => joints)));
    set("WEIGHTS_0", "VEC4", new Float32Array(pulls.flatMap(({ weights }) => weights)));
  }
  const Indices = vertices.length < 0xffff ? Uint16Array : Uint32Array;
  return primitive.setIndices(document.createAccessor().setArray(new Indices(indices)));
}

/** A `<geometry>` as triangles, in parts that each have the symbol of their material. Lines and curves are left out. */
export function readGeometry(
  dae: ColladaFile,
  document: Document,
  geometry: XmlElement,
  influences?: Influences,
): { readonly primitive: Primitive; readonly symbol: string }[] {
  return all(geometry, "mesh", "*").flatMap((element) => {
    if (OTHERS.includes(element.name)) return [];
    if (!FACES.includes(element.name))
      dae.fail(element, `is not part of a mesh; ${suggest(element.name, [...FACES, ...OTHERS])}`);
    const primitive = primitiveOf(dae, document, element, influences);
    return primitive ? [{ primitive, symbol: element.attributes.material ?? "" }] : [];
  });
}
