import { MathUtils, Vector2 } from "three";
import { type Vertex as Point, type TerrainRegion, triangulate } from "trifulca/terrain";
import { cornerOf, crossings, gapTo, type Outline } from "./outlines.ts";
import type { Relief, Vertex } from "./relief.ts";
import { scatter } from "./scatter.ts";

/** Triangles, with an array for each attribute. `sunk` is a vertex's metres below the uncarved top of its piece. */
export interface Faces {
  readonly position: number[];
  readonly color: number[];
  readonly sunk: number[];
}

/** The faces of one region: those that it always had, and those that cuts made. */
export interface Extrusion {
  readonly whole: Faces;
  readonly cut: Faces;
}

export interface Depth {
  readonly back: number;
  readonly front: number;
}

const BEVEL_METRES = { whole: 0.08, cut: 0.2, core: 0.16 };
/** A cut face has this many bands from back to front, whose corners stray this far from the outline. */
const CUT_BANDS = 6;
const CUT_JAG_METRES = 0.09;

interface Corner {
  readonly at: Point;
  /** Leads inward, by one unit from both of its edges. */
  readonly inward: Vector2;
  readonly bevel: number;
  /** Whether a cut made the edge to the next corner, and whether it made both edges. */
  readonly broken: boolean;
  readonly jagged: boolean;
}

function cornersOf(ring: Outline, broken: readonly boolean[], region: TerrainRegion): Corner[] {
  const rings = [region.outline, ...region.holes];
  return ring.map((at, index) => {
    const here = new Vector2(...at);
    const before = here.clone().sub(new Vector2(...cornerOf(ring, index - 1)));
    const after = new Vector2(...cornerOf(ring, index + 1)).sub(here);
    const [left, right] = [before, after].map((edge) => new Vector2(-edge.y, edge.x).normalize());
    const inward = new Vector2().add(left ?? here).add(right ?? here);
    inward.multiplyScalar(2 / Math.max(inward.lengthSq(), 0.8));
    const [brokenBefore, brokenAfter] = [cornerOf(broken, index - 1), cornerOf(broken, index)];
    const jagged = brokenBefore && brokenAfter;
    let bevel = BEVEL_METRES[region.core ? "core" : jagged ? "cut" : "whole"];
    if (jagged) bevel *= 0.6 + 0.8 * scatter(...at);
    // On a sliver, the bevel shrinks until it no longer reaches the far side.
    const fits = (): boolean => {
      const probe: Point = [at[0] + inward.x * bevel * 1.5, at[1] + inward.y * bevel * 1.5];
      return rings.every((other) => gapTo(other, probe) > bevel * 0.9);
    };
    bevel = Math.min(bevel, before.length() / 2, after.length() / 2);
    while (bevel > 0.005 && !fits()) bevel /= 2;
    return { at, inward, bevel, broken: brokenAfter, jagged };
  });
}

function inset({ at, inward }: Corner, metres: number, z: number): Vertex {
  return [at[0] + inward.x * metres, at[1] + inward.y * metres, z];
}

/** Makes a region a closed solid with a bevelled front. `uncarved` is the outline of its piece. */
export function extrude(
  region: TerrainRegion,
  uncarved: Outline,
  { back, front }: Depth,
  relief: Relief,
): Extrusion {
  const whole: Faces = { position: [], color: [], sunk: [] };
  const cut: Faces = { position: [], color: [], sunk: [] };
  const xs = uncarved.map(([x]) => x);
  const [leftmost, rightmost] = [Math.min(...xs) + 0.01, Math.max(...xs) - 0.01];
  const sunkAt = ([x, y]: Vertex): number => {
    const above = crossings(uncarved, 0, MathUtils.clamp(x, leftmost, rightmost)).sort((a, b) => a - b);
    const top = above.find((height, index) => index % 2 === 1 && height > y - 0.2);
    return (top ?? y) - y;
  };
  const add = (faces: Faces, polygon: readonly Vertex[], brightness: number): void => {
    for (const facet of relief.facets(polygon, region.core)) {
      for (let fan = 2; fan < facet.length; fan++) {
        for (const vertex of [cornerOf(facet, 0), cornerOf(facet, fan - 1), cornerOf(facet, fan)]) {
          const sunk = sunkAt(vertex);
          const shade = brightness * Math.max(0.55, 1 - sunk * 0.14);
          faces.position.push(...vertex);
          faces.color.push(shade, shade, shade);
          faces.sunk.push(sunk);
        }
      }
    }
  };

  const rings = [region.outline, ...region.holes].map((ring, index) =>
    cornersOf(ring, cornerOf(region.broken, index), region),
  );
  const shoulder = (corner: Corner): Vertex => inset(corner, 0, front - corner.bevel);
  const face = (corner: Corner): Vertex => inset(corner, corner.bevel, front);
  const onWall = (corner: Corner, band: number, bands: number): Vertex => {
    const z = MathUtils.lerp(back, front - corner.bevel, band / bands);
    if (!corner.jagged || band === 0 || band === bands) return inset(corner, 0, z);
    const stray = (salt: number): number => 2 * scatter(...corner.at, band + salt) - 1;
    return inset(corner, stray(0) * Math.min(CUT_JAG_METRES, corner.bevel), z + stray(9) * 0.2);
  };
  for (const ring of rings) {
    for (const [index, from] of ring.entries()) {
      const to = cornerOf(ring, index + 1);
      const faces = from.broken ? cut : whole;
      const bands = from.broken ? CUT_BANDS : 1;
      const addQuad = (a: Vertex, b: Vertex, c: Vertex, d: Vertex, brightness: number): void => {
        for (const [half, triangle] of [
          [a, b, c],
          [a, c, d],
        ].entries()) {
          add(faces, triangle, brightness * (from.broken ? 0.75 + 0.4 * scatter(a[0], a[2], half) : 1));
        }
      };
      for (let band = 0; band < bands; band++) {
        const [a, b] = [onWall(from, band, bands), onWall(to, band, bands)];
        addQuad(a, b, onWall(to, band + 1, bands), onWall(from, band + 1, bands), 1);
      }
      addQuad(shoulder(from), shoulder(to), face(to), face(from), region.core ? 1.7 : 1.2);
    }
  }

  const fill = (place: (corner: Corner) => Vertex, reversed: boolean): void => {
    const placed = rings.map((ring) => ring.map(place));
    const [outline = [], ...holes] = placed.map((ring) => ring.map(([x, y]): Point => [x, y]));
    const vertices = placed.flat();
    const corners = triangulate({ outline, holes }).map((index) => cornerOf(vertices, index));
    if (reversed) corners.reverse();
    for (let first = 0; first < corners.length; first += 3) add(whole, corners.slice(first, first + 3), 1);
  };
  fill(face, false);
  fill((corner) => inset(corner, 0, back), true);
  return { whole, cut };
}
