import { type BufferGeometry, ExtrudeGeometry, Shape, Vector2 } from "three";
import { aim, lathe, type Point } from "../mesh/shapes.ts";

/** A zigzag of lightning that points down, centred on the origin and flat in z. */
export function bolt(height: number, thickness: number): BufferGeometry {
  const outline = [
    [-0.02, 0.5],
    [-0.28, -0.1],
    [-0.04, -0.08],
    [-0.14, -0.5],
    [0.3, 0.14],
    [0.07, 0.12],
    [0.24, 0.5],
  ].map(([x, y]) => new Vector2(x, y).multiplyScalar(height));
  const solid = new ExtrudeGeometry(new Shape(outline), { depth: thickness, bevelEnabled: false });
  return solid.translate(0, 0, -thickness / 2);
}

/** Bolts that fly out from the origin, flat in z. */
export function starburst(radius: number): BufferGeometry[] {
  return [0.8, 0.6, 0.8, 0.65, 0.8, 0.55, 0.7].map((share, ray, { length }) =>
    bolt(radius * share, radius * 0.08)
      .translate(0, -radius * (0.2 + share / 2), 0)
      .rotateZ((ray / length) * Math.PI * 2),
  );
}

/** A round-tipped feather, broad in z when it points up. */
export function feather(from: Point, tip: Point, halfWidth: number): BufferGeometry {
  const length = Math.hypot(tip[0] - from[0], tip[1] - from[1], tip[2] - from[2]);
  const vane = lathe(
    [
      [0, 0.012, halfWidth * 0.5],
      [length * 0.62, 0.024, halfWidth],
      [length * 0.88, 0.016, halfWidth * 0.72],
      [length, 0],
    ],
    4,
  );
  return aim(vane, from, tip);
}
