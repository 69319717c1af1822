/** The machinery behind the floor. */
import { Color } from "three";
import { box, lathe, type Point, sheet } from "../mesh/shapes.ts";
import { block, boss, pane, rod, turned } from "../stage/forms.ts";
import { graded, grounded, Part, type Sculpture } from "../stage/sculpture.ts";
import { BRASS, BRICK, COPPER, DARK_IRON, EMBER, FLAME, IRON } from "./palette.ts";

const FURNACE_Z = -8;

/** A spoked wheel whose teeth are the same size on every wheel. */
export function gear(name: string, centre: Point, teeth: number, colour: number): Part {
  const part = new Part(name, centre);
  const metal = part.of("metal");
  const radius = teeth * 0.125;
  const rim = lathe(
    [
      [-0.2, radius * 0.72],
      [-0.2, radius],
      [0.2, radius],
      [0.2, radius * 0.78],
      [-0.2, radius * 0.72],
    ],
    teeth,
  );
  metal.add(rim.rotateX(Math.PI / 2), colour);
  for (let tooth = 0; tooth < teeth; tooth++)
    metal.add(box([0, radius + 0.1, 0], [0.36, 0.44, 0.34]).rotateZ((tooth / teeth) * Math.PI * 2), colour);
  for (let spoke = 0; spoke < 3; spoke++)
    metal.add(
      box([0, 0, 0], [0.28, radius * 1.56, 0.2]).rotateZ((spoke / 3) * Math.PI),
      new Color(colour).multiplyScalar(0.7),
    );
  metal.add(
    boss(
      [0, 0, 0],
      [
        [0, 0.5],
        [0.25, 0.5],
        [0.34, 0.3],
      ],
    ),
    IRON,
  );
  return part;
}

/** Straight runs, with a collar at each bend. */
export function addPipe(metal: Sculpture, points: readonly Point[], radius: number, colour: number): void {
  for (const [index, from] of points.entries()) {
    const to = points[index + 1];
    if (to) metal.add(rod(from, to, radius, 8), colour);
    if (to && index > 0) metal.add(box(from, [radius * 2.4, radius * 2.4, radius * 2.4]), DARK_IRON);
  }
}

/** The great furnace. Its grate is high and dim, so that no fighter is seen against a glare. */
export function addFurnace(part: Part): void {
  const [brick, metal, glow] = [part.of("brick"), part.of("metal"), part.of("glow")];
  const z = FURNACE_Z;
  brick.add(
    turned(
      [0, 0, z],
      [
        [0, 4, 2.4],
        [0.6, 4, 2.4],
        [0.7, 3.6, 2.1],
        [4.2, 3.3, 2],
        [6.6, 2.7, 1.8],
        [8.6, 1.4, 1.2],
        [30, 1.1, 1],
      ],
      10,
    ),
    BRICK,
  );
  for (const [y, wide, deep] of [
    [3.1, 3.5, 2.15],
    [8.4, 1.65, 1.4],
    [11, 1.5, 1.3],
    [15, 1.45, 1.3],
  ] as const)
    metal.add(
      turned(
        [0, y, z],
        [
          [0, wide, deep],
          [0.35, wide, deep],
        ],
        10,
      ),
      DARK_IRON,
    );
  const eye: Point = [0, 5.3, z + 1.6];
  metal.add(
    lathe(
      [
        [0, 1.6],
        [0.6, 1.5],
        [0.6, 1.2],
        [0.3, 1.15],
      ],
      14,
    )
      .rotateX(Math.PI / 2)
      .translate(...eye),
    BRASS,
  );
  glow.add(boss(eye, [[0.4, 1.2]], 14), (at) => (Math.hypot(at.x, at.y - eye[1]) < 0.5 ? FLAME : 0xa02008));
  for (const x of [-0.75, -0.25, 0.25, 0.75])
    metal.add(box([x, eye[1], eye[2] + 0.5], [0.14, 2.3 - Math.abs(x) * 0.5, 0.1]), DARK_IRON);
  metal.add(block([0, 0, z + 2.2], [2.8, 2.1, 0.7]), grounded(DARK_IRON));
  for (let slot = -2; slot <= 2; slot++)
    glow.add(pane([slot * 0.45, 0.95, z + 2.58], 0.16, 1.1), graded(EMBER, 0x400800));
  for (const side of [-1, 1]) {
    addPipe(
      metal,
      [
        [side * 2, 7, z],
        [side * 4.6, 7, z],
        [side * 4.6, 9.6 + side, z],
        [side * 12, 9.6 + side, z - 1],
        [side * 12, 30, z - 1],
      ],
      0.32,
      COPPER,
    );
    addPipe(
      metal,
      [
        [side * 3, 1.6, z + 1],
        [side * 4.5, 1.6, z + 2.6],
        [side * 4.5, -0.2, z + 2.6],
      ],
      0.24,
      COPPER,
    );
  }
}

/** A hanging ladle that pours into a mould. */
export function addLadle(part: Part, [x, y, z]: Point): void {
  const metal = part.of("metal");
  const tip = (form: ReturnType<typeof lathe>): ReturnType<typeof lathe> =>
    form.rotateZ(0.55).translate(x, y, z);
  metal.add(
    tip(
      lathe(
        [
          [-1.1, 0],
          [-1, 0.7],
          [-0.2, 1.05],
          [0.7, 1.1],
          [0.75, 1.25],
          [0.95, 1.25],
          [0.95, 1],
          [0.8, 1],
        ],
        10,
      ),
    ),
    graded(DARK_IRON, IRON),
  );
  part.of("glow").add(tip(turned([0, 0, 0], [[0.86, 1]], 10)), FLAME);
  metal.add(
    boss(
      [x, y, z + 1],
      [
        [0, 0.28],
        [0.25, 0.28],
      ],
    ),
    BRASS,
  );
  metal.add(rod([x, y, z + 1.15], [x, 30, z + 1.15], 0.08), DARK_IRON);
  const stream = [0, 0.5, 0.9, 1].map((up) =>
    [-1, 0, 1].map(
      (side): Point => [
        x - 1.75 + up ** 6 * 0.35 + side * (0.09 + up * 0.07),
        0.6 + up * (y - 0.35),
        z + 0.3 - Math.abs(side) * 0.15,
      ],
    ),
  );
  part.of("lavaFall").add(sheet(stream), 0xffffff);
  metal.add(
    turned(
      [x - 1.75, 0, z + 0.2],
      [
        [0, 0.7],
        [0.7, 1],
        [0.75, 0.85],
      ],
    ),
    grounded(IRON),
  );
  part.of("glow").add(turned([x - 1.75, 0, z + 0.2], [[0.78, 0.8]]), EMBER);
}

export function addAnvil(metal: Sculpture, [x, y, z]: Point): void {
  metal.add(
    turned(
      [x, y, z],
      [
        [0, 0.7, 0.5],
        [0.2, 0.65, 0.45],
        [0.45, 0.3, 0.25],
        [0.75, 0.45, 0.3],
      ],
      6,
    ),
    grounded(IRON),
  );
  metal.add(block([x, y + 0.72, z], [1.3, 0.34, 0.55]), IRON);
  metal.add(rod([x + 0.6, y + 0.88, z], [x + 1.4, y + 1.02, z], 0.19, 6, 0), IRON);
}

/** An iron basket of coals on a post. */
export function addBrazier(part: Part, [x, y, z]: Point): void {
  part.of("metal").add(
    turned(
      [x, y, z],
      [
        [0, 0.3],
        [0.15, 0.1],
        [1.3, 0.08],
        [1.45, 0.32],
        [1.7, 0.42],
      ],
      6,
    ),
    DARK_IRON,
  );
  part.of("flame").add(
    lathe(
      [
        [1.65, 0.34],
        [1.95, 0.36],
        [2.8, 0.05],
      ],
      6,
    ).translate(x, y, z),
    graded(FLAME, EMBER),
    (_, rise) => 1 - rise * 0.85,
  );
}
