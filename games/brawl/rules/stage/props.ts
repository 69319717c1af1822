import { boxShape, type ConvexShape } from "trifulca";
import { type HalfSize, Props } from "trifulca/props";

/** Crates and debris. They fall a little slower than fighters, which makes them look large. */
export const props: Props = new Props({ gravity: 26, bounce: 0.25 });

/** The box that a crate, or one of a stage's own props, tumbles as. */
export interface Bulk {
  readonly half: HalfSize;
  /** Stands in while it is moving, when its true outline would have to be built anew on each tick. */
  readonly upright: ConvexShape;
  /** Fighters and blows meet it as a ball of this radius. */
  readonly radius: number;
}

export function bulkOf([width, height, depth]: readonly [number, number, number]): Bulk {
  return {
    half: [width / 2, height / 2, depth / 2],
    upright: boxShape(width, height),
    radius: ((width + height) / 4) * 1.15,
  };
}

export const CRATE: Bulk = bulkOf([0.8, 0.8, 0.8]);
