import { MathUtils } from "three";
import { cornerOf, crossings, type Outline } from "./outlines.ts";
import { scatter } from "./scatter.ts";

export type Vertex = readonly [x: number, y: number, z: number];

/** The side and the height of the lattice's triangles, in metres. */
const SIDE = 1.1;
const HEIGHT = 0.75;
/** The front is rounded off over this many metres at either end, down to this share of its depth. */
const SHOULDER_METRES = 2.4;
const END_SHARE = 0.42;
const ROUGHNESS = 0.13;

const row = ([, y]: Vertex): number => y / HEIGHT;
const column = ([x, y]: Vertex): number => x / SIDE - y / HEIGHT / 2;
const diagonal = (vertex: Vertex): number => row(vertex) + column(vertex);

/** Splits a convex polygon wherever `measure` is a whole number. */
function slice(polygon: readonly Vertex[], measure: (vertex: Vertex) => number): (readonly Vertex[])[] {
  const values = polygon.map(measure);
  const line = Math.floor(Math.min(...values) + 1e-6) + 1;
  if (line > Math.max(...values) - 1e-6) return [polygon];
  const below: Vertex[] = [];
  const above: Vertex[] = [];
  for (const [index, from] of polygon.entries()) {
    const to = cornerOf(polygon, index + 1);
    const [start, end] = [measure(from) - line, measure(to) - line];
    if (start <= 0) below.push(from);
    if (start >= 0) above.push(from);
    if (start * end >= 0) continue;
    const between = (axis: 0 | 1 | 2): number => MathUtils.lerp(from[axis], to[axis], start / (start - end));
    const crossing: Vertex = [between(0), between(1), between(2)];
    below.push(crossing);
    above.push(crossing);
  }
  return [below, ...slice(above, measure)];
}

/**
 * Shapes the front of a terrain: craggy, and drawn in at the ends so that it never hides a fighter on a ledge.
 * It changes only z, so what is seen in the play plane is what is collided with. It is flat over each triangle of
 * one lattice and depends on no cut, so the faces that a cut leaves alone stay exactly as they were.
 */
export class Relief {
  private readonly shares = new Map<string, number>();
  private readonly top: number;
  private readonly bottom: number;

  constructor(private readonly outlines: readonly Outline[]) {
    const heights = outlines.flat().map(([, y]) => y);
    this.top = Math.max(...heights);
    this.bottom = Math.min(...heights);
  }

  /** A convex polygon as facets that follow the relief. A core is dressed smooth. */
  facets(polygon: readonly Vertex[], core: boolean): (readonly Vertex[])[] {
    if (polygon.every(([, , z]) => z <= 0)) return [polygon];
    return slice(polygon, row)
      .flatMap((part) => slice(part, column))
      .flatMap((part) => slice(part, diagonal))
      .map((part) =>
        part.map((at): Vertex => [at[0], at[1], at[2] > 0 ? at[2] * this.share(at, core) : at[2]]),
      );
  }

  private share(vertex: Vertex, core: boolean): number {
    const [i, j] = [Math.floor(column(vertex)), Math.floor(row(vertex))];
    const [u, v] = [column(vertex) - i, row(vertex) - j];
    const [right, up] = [this.shareAtNode(i + 1, j, core), this.shareAtNode(i, j + 1, core)];
    if (u + v <= 1) return right * u + up * v + this.shareAtNode(i, j, core) * (1 - u - v);
    return right * (1 - v) + up * (1 - u) + this.shareAtNode(i + 1, j + 1, core) * (u + v - 1);
  }

  private shareAtNode(i: number, j: number, core: boolean): number {
    const key = `${i} ${j}`;
    const share = this.shares.get(key) ?? this.roundedOff((i + j / 2) * SIDE, j * HEIGHT);
    this.shares.set(key, share);
    return core ? share : share * (1 - ROUGHNESS * scatter(i, j));
  }

  private roundedOff(x: number, y: number): number {
    const height = MathUtils.clamp(y, this.bottom + 0.01, this.top - 0.01);
    const sides = this.outlines.flatMap((outline) => crossings(outline, 1, height));
    const inside = Math.min(x - Math.min(...sides), Math.max(...sides) - x);
    const short = 1 - MathUtils.clamp(inside / SHOULDER_METRES, 0, 1);
    return MathUtils.lerp(1, END_SHARE, short * short);
  }
}
