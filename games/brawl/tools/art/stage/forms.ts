/** Forms that scenery is built from. */
import { type BufferGeometry, IcosahedronGeometry, MathUtils, Vector3 } from "three";
import type { Dice } from "../mesh/dice.ts";
import { aim, box, lathe, type Point, type Ring, sheet } from "../mesh/shapes.ts";

/** A box that stands on `foot`. */
export function block([x, y, z]: Point, size: Point): BufferGeometry {
  return box([x, y + size[1] / 2, z], size);
}

/** A round form that stands on `foot`, closed at the top. */
export function turned(foot: Point, rings: readonly Ring[], sides = 8): BufferGeometry {
  return lathe([...rings, [rings.at(-1)?.[0] ?? 0, 0]], sides).translate(...foot);
}

/** A beam, pipe or rope with open ends. */
export function rod(from: Point, to: Point, radius: number, sides = 4, endRadius = radius): BufferGeometry {
  const length = new Vector3(...from).distanceTo(new Vector3(...to));
  return aim(
    lathe(
      [
        [0, radius],
        [length, endRadius],
      ],
      sides,
    ).rotateY(Math.PI / sides),
    from,
    to,
  );
}

/** A short drum that faces the camera, closed at the front. */
export function boss(centre: Point, rings: readonly Ring[], sides = 8): BufferGeometry {
  return turned([0, 0, 0], rings, sides)
    .rotateX(Math.PI / 2)
    .translate(...centre);
}

/** A rectangle that faces the camera. */
export function pane([x, y, z]: Point, width: number, height: number): BufferGeometry {
  return sheet(
    [-1, 1].map((up) => [-1, 1].map((side): Point => [x + (side * width) / 2, y + (up * height) / 2, z])),
  );
}

/** A boulder or a clump of leaves. Detail 0 has 12 vertices, and 1 has 42. */
export function lump(dice: Dice, centre: Point, radii: Point, detail: 0 | 1 = 0): BufferGeometry {
  return new IcosahedronGeometry(1, detail)
    .rotateX(dice.spread(3))
    .rotateY(dice.spread(3))
    .scale(...radii)
    .translate(...centre);
}

/** A rough spire, stack or stalactite. Each ring's corners stray by a share of its radius. */
export function crag(dice: Dice, [x, y, z]: Point, rings: readonly Ring[], sides = 7): BufferGeometry {
  const reaches = Array.from({ length: sides }, () => dice.between(0.82, 1.12));
  const rows = rings.map(([up, radius, depth = radius]) =>
    reaches.map((reach, side): Point => {
      const angle = (side / sides) * Math.PI * 2;
      const out = reach + dice.spread(0.1);
      const lift = up === 0 ? 0 : dice.spread(0.12 * radius);
      return [x + Math.sin(angle) * radius * out, y + up + lift, z + Math.cos(angle) * depth * out];
    }),
  );
  return sheet(rows, { closed: true, weave: true });
}

/** How far below the floor a ring of the back land lies, and its share of the full size. */
export type Stratum = readonly [down: number, share: number];

/** The land behind the terrain, which is never carved. Its flat front is the back wall of every crater. */
export function backLand(
  dice: Dice,
  halfWidth: number,
  front: number,
  depth: number,
  strata: readonly Stratum[],
): BufferGeometry {
  const arc = 14;
  const rows = [...strata.toReversed(), [0, 1], [0, 0]].map(([down = 0, share = 0]) =>
    Array.from({ length: arc + 1 }, (_, step): Point => {
      const angle = (step / arc) * Math.PI;
      const out = share * (down === 0 ? 1 : 1 + dice.spread(0.06));
      const x = Math.sign(Math.cos(angle)) * Math.abs(Math.cos(angle)) ** 0.55 * halfWidth * out;
      return [x, -down, front - Math.abs(Math.sin(angle)) ** 0.6 * depth * out];
    }),
  );
  return sheet(rows, { closed: true, weave: true });
}

/** Points along a rope that hangs between two others. */
export function slack(from: Point, to: Point, sag: number, spans: number): Point[] {
  return Array.from({ length: spans + 1 }, (_, step): Point => {
    const share = step / spans;
    const along = (axis: 0 | 1 | 2): number => MathUtils.lerp(from[axis], to[axis], share);
    return [along(0), along(1) - sag * 4 * share * (1 - share), along(2)];
  });
}

/** A flat strip through points, facing the camera: a far rope, or with a width a fall of water. */
export function ribbon(points: readonly Point[], across: Point): BufferGeometry {
  return sheet(
    [-0.5, 0.5].map((side) =>
      points.map(([x, y, z]): Point => [x + across[0] * side, y + across[1] * side, z + across[2] * side]),
    ),
  );
}

/** A sea or a lake out to the sky, finer near the stage. `level` gives its height at each z. */
export function expanse(level: (z: number) => number): BufferGeometry {
  const half = [0, 3, 6, 8.5, 10, 11.5, 14, 17, 21, 26, 33, 44, 60, 85, 120, 200];
  const xs = [
    ...half
      .slice(1)
      .map((x) => -x)
      .reverse(),
    ...half,
  ];
  const zs = [70, 40, 24, 15, 10, 6.5, 4, 2.6, 1, -2, -5, -8, -12, -17, -23, -30, -40, -54, -70, -90];
  return sheet(zs.map((z) => xs.map((x): Point => [x, level(z), z])));
}
