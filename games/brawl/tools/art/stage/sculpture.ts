import { Box3, type BufferGeometry, Color, MathUtils, Vector3 } from "three";
import type { Point } from "../mesh/shapes.ts";

/** Positions are stored as 16-bit counts of this step, in metres. */
export const STEP = 1 / 64;

/** Colours a vertex. `rise` runs from 0 at the foot of its form to 1 at the top. */
export type Tint = number | Color | ((at: Vector3, rise: number) => number | Color);
/** A vertex's alpha, which each effect reads in its own way. */
export type Alpha = (at: Vector3, rise: number) => number;

/** From one colour at the foot of a form to another at its top. */
export function graded(foot: number | Color, top: number | Color): Tint {
  return (_, rise) => new Color(foot).lerp(new Color(top), rise);
}

/** Darker towards the foot, where less light would reach. */
export function grounded(colour: number | Color): Tint {
  return graded(new Color(colour).multiplyScalar(0.6), colour);
}

/** One draw call. It has no normals, so it is drawn faceted, and a box takes only 8 vertices. */
export class Sculpture {
  readonly positions: number[] = [];
  readonly colours: number[] = [];
  readonly indices: number[] = [];

  add(form: BufferGeometry, tint: Tint, alpha?: Alpha): void {
    const loose = (form.index ? form.toNonIndexed() : form).getAttribute("position");
    const points = Array.from({ length: loose.count }, (_, at) =>
      new Vector3().fromBufferAttribute(loose, at),
    );
    const { min, max } = new Box3().setFromPoints(points);
    const stepsOf = (point: Vector3): number[] =>
      point.toArray().map((metres) => Math.round(metres / STEP) + 0);
    const known = new Map<string, number>();
    for (let first = 0; first < points.length; first += 3) {
      const corners = points.slice(first, first + 3);
      if (new Set(corners.map((point) => `${stepsOf(point)}`)).size < 3) continue;
      for (const point of corners) {
        const key = `${stepsOf(point)}`;
        const index = known.get(key) ?? this.colours.length / 4;
        this.indices.push(index);
        if (known.has(key)) continue;
        known.set(key, index);
        const rise = max.y > min.y ? MathUtils.inverseLerp(min.y, max.y, point.y) : 1;
        const { r, g, b } = new Color(typeof tint === "function" ? tint(point, rise) : tint);
        this.positions.push(...stepsOf(point));
        const channels = [r, g, b, alpha?.(point, rise) ?? 1];
        this.colours.push(...channels.map((value) => Math.round(MathUtils.clamp(value, 0, 1) * 255)));
      }
    }
  }
}

/** A node of a model, with a sculpture for each material that it uses. It turns about `pivot`. */
export class Part {
  readonly sculptures = new Map<string, Sculpture>();
  readonly children: Part[] = [];

  constructor(
    readonly name: string,
    readonly pivot: Point = [0, 0, 0],
  ) {}

  /** What is drawn with a material. It is built about the pivot. */
  of(material: string): Sculpture {
    const sculpture = this.sculptures.get(material) ?? new Sculpture();
    this.sculptures.set(material, sculpture);
    return sculpture;
  }
}
