import type { Accessor, Document } from "@gltf-transform/core";
import type { XmlElement } from "@rgrove/parse-xml";
import { all, type ColladaFile, first } from "./collada-file.ts";
import { fromRows, IDENTITY, product } from "./transforms.ts";

/** The four joints that pull hardest on the position of an index, with weights that add up to 1. */
export type Influences = (position: number) => { readonly joints: number[]; readonly weights: number[] };

export function readInfluences(dae: ColladaFile, skin: XmlElement): Influences {
  const element = dae.need(skin, "vertex_weights");
  const jointCount = dae.names(dae.input(dae.need(skin, "joints"), "JOINT")).length;
  const offsetOf = (semantic: string): number => Number(dae.input(element, semantic).attributes.offset ?? 0);
  const [jointAt, weightAt] = [offsetOf("JOINT"), offsetOf("WEIGHT")];
  const size = 1 + Math.max(...all(element, "input").map(({ attributes }) => Number(attributes.offset ?? 0)));
  const table = dae.table(dae.input(element, "WEIGHT"));
  const indices = dae.numbers(first(element, "v"));
  let used = 0;
  const byPosition = dae.numbers(dae.need(element, "vcount")).map((count) => {
    const start = used;
    used += count * size;
    if (!(count >= 0 && used <= indices.length))
      dae.fail(element, "has fewer indices than its <vcount> asks for");
    const pulls = Array.from({ length: count }, (_, at) => {
      const joint = indices[start + at * size + jointAt] ?? -1;
      if (joint >= jointCount) dae.fail(element, `uses joint ${joint} of ${jointCount}`);
      return { joint, weight: table.row(indices[start + at * size + weightAt] ?? -1)[0] ?? 0 };
    })
      .filter(({ joint, weight }) => joint >= 0 && weight > 0)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, 4);
    if (pulls.length === 0) pulls.push({ joint: 0, weight: 1 });
    const total = pulls.reduce((sum, { weight }) => sum + weight, 0);
    return {
      joints: [0, 1, 2, 3].map((at) => pulls[at]?.joint ?? 0),
      weights: [0, 1, 2, 3].map((at) => (pulls[at]?.weight ?? 0) / total),
    };
  });
  return (position) =>
    byPosition[position] ??
    dae.fail(element, `has no weights for vertex ${position}, but only for ${byPosition.length}`);
}

/** glTF has no bind shape matrix, so that is folded into each joint's. */
export function readInverseBinds(
  dae: ColladaFile,
  document: Document,
  skin: XmlElement,
  count: number,
): Accessor {
  const shape = first(skin, "bind_shape_matrix");
  const bindShape = shape ? fromRows(dae.numbers(shape, 16)) : IDENTITY;
  const table = dae.table(dae.input(dae.need(skin, "joints"), "INV_BIND_MATRIX"));
  const matrices = Array.from({ length: count }, (_, joint) =>
    product(fromRows(table.row(joint)), bindShape),
  );
  return document.createAccessor().setType("MAT4").setArray(new Float32Array(matrices.flat()));
}
