/** Faces that close a model where it is cut. */
import { Vector3 } from "three";
import { triangulate } from "trifulca/terrain";
import { type Area, inMetres, MM, ringsOf } from "./area.ts";
import { edgesOf, PLANE_AXES } from "./chains.ts";
import { type Axis, normalOf, type Triangle, type Vertex } from "./surface.ts";

/** Fills an area of the plane that is square to `axis`, facing along it if `side` is 1. */
export function capOf(area: Area, axis: Axis, at: number, side: 1 | -1): Triangle[] {
  const [u, v] = PLANE_AXES[axis];
  const rings = ringsOf(area);
  return rings.flatMap((ring) => {
    if (ring.isHole) return [];
    const outline = inMetres(ring.path);
    const holes = rings
      .filter(({ parent, isHole }) => isHole && parent === ring)
      .map(({ path }) => inMetres(path));
    const vertices = [outline, ...holes].flat().map(
      ([across, up]): Vertex => ({
        at: Object.assign(new Vector3(), { [u]: across, [v]: up, [axis]: at }),
        values: [],
      }),
    );
    const corners = triangulate({ outline, holes });
    return Array.from({ length: corners.length / 3 }).flatMap((_, index): Triangle[] => {
      const [a, b, c] = corners.slice(3 * index, 3 * index + 3).map((each) => vertices[each]);
      if (!a || !b || !c) return [];
      return [normalOf([a, b, c])[axis] * side > 0 ? [a, b, c] : [a, c, b]];
    });
  });
}

/** The sides of an area that is drawn out from the play plane to `front`. */
export function lipOf(area: Area, front: number): Triangle[] {
  const vertex = ({ x, y }: { x: number; y: number }, z: number): Vertex => ({
    at: new Vector3(x / MM, y / MM, z),
    values: [],
  });
  return area
    .flatMap((path) => edgesOf([...path, ...path.slice(0, 1)]))
    .flatMap(([from, to]): Triangle[] => [
      [vertex(from, 0), vertex(to, 0), vertex(to, front)],
      [vertex(from, 0), vertex(to, front), vertex(from, front)],
    ]);
}
