import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { type Point, sheet } from "../mesh/shapes.ts";
import { block, crag, expanse, pane, turned } from "../stage/forms.ts";
import { Part, type Tint } from "../stage/sculpture.ts";
import { BASALT, DARK_IRON, FLAME, SCORCHED } from "./palette.ts";

/** The lake falls away behind the stage, which keeps its glare below the fight. */
const lakeLevel = (z: number): number => -7.4 + Math.min(0, z + 8) * 0.12;

const lavaLit: Tint = (at) =>
  new Color(SCORCHED).lerp(new Color(BASALT), MathUtils.smoothstep(at.y - lakeLevel(at.z), -1, 6));

/** A stand of six-sided columns, tallest in the middle. */
function addColumns(
  part: Part,
  dice: Dice,
  x: number,
  z: number,
  spread: number,
  height: number,
  count: number,
): void {
  for (let column = 0; column < count; column++) {
    const out = Math.sqrt(column / count);
    const at = z + Math.sin(column * 2.4) * out * spread * 0.6;
    const tall = height * (1.05 - out * 0.8) * dice.between(0.8, 1.1);
    const radius = (spread / Math.sqrt(count)) * dice.between(0.9, 1.15);
    const foot: Point = [x + Math.cos(column * 2.4) * out * spread, lakeLevel(at), at];
    part.of("plain").add(
      turned(
        foot,
        [
          [-0.5, radius],
          [Math.min(5, tall * 0.7), radius],
          [tall, radius * 0.94],
        ],
        6,
      ),
      lavaLit,
    );
  }
}

function addLavaFall(part: Part, x: number, top: number, z: number, width: number): void {
  const rows = [1, 0.92, 0.5, 0.1, 0].map((down) =>
    [-1, -0.4, 0.4, 1].map(
      (side): Point => [
        x + side * width * (0.35 + down ** 6 * 0.5 + down * 0.15),
        MathUtils.lerp(top, lakeLevel(z) - 0.3, down),
        z + Math.sqrt(down) * 2 - Math.abs(side) * 0.3,
      ],
    ),
  );
  part.of("lavaFall").add(sheet(rows), 0xffffff);
}

/** A far tower of the works, with a few lit slits. */
function addTower(part: Part, dice: Dice, x: number, z: number, height: number): void {
  const foot = lakeLevel(z);
  part.of("plain").add(
    turned(
      [x, foot, z],
      [
        [0, 2.6],
        [5, 2],
        [height, 1.5],
        [height + 0.6, 2.1],
        [height + 1.8, 2.1],
        [height + 2, 0.8],
        [height + 6, 0.7],
      ],
      6,
    ),
    lavaLit,
  );
  for (let slit = 0; slit < 4; slit++)
    part.of("glow").add(pane([x + dice.spread(0.8), foot + height - slit * 2.2, z + 2.3], 0.3, 0.8), FLAME);
}

/** The lake, and walls in three layers that part overhead to show the night. */
export function cavern(dice: Dice): Part {
  const part = new Part("distance");
  const rock = part.of("plain");
  const heat = (at: { x: number; z: number }): Color =>
    new Color().setScalar(0.32 + 0.4 / (1 + (at.x ** 2 + at.z ** 2) / 120));
  part.of("lava").add(expanse(lakeLevel), heat);
  for (const side of [-1, 1]) {
    addColumns(part, dice, side * 15.5, -10, 3.2, 5 + side, 12);
    addColumns(part, dice, side * 25, -20, 6, 19 - side * 3, 22);
    addColumns(part, dice, side * 43, -30, 10, 36, 18);
    addColumns(part, dice, side * 8, -42, 7, 8, 10);
    addLavaFall(part, side * 22.6, 6 - side * 2.5, -17.2, 1.5);
    addLavaFall(part, side * 30, 20, -49, 2.4);
    addTower(part, dice, side * 17 + 1, -38, 17 + side * 3);
    rock.add(block([side * 27, 1.5 + side * 2, -38], [20, 0.7, 1.5]), DARK_IRON);
    for (let buttress = 0; buttress < 6; buttress++) {
      const [x, z] = [side * (31 + buttress * 13), -58 + buttress * 2];
      rock.add(
        crag(
          dice,
          [x, lakeLevel(z), z],
          [
            [-1, 12],
            [6, 9],
            [16, 7],
            [27, 8],
            [38, 13],
            [52, 22],
            [75, 30],
          ],
          8,
        ),
        lavaLit,
      );
    }
  }
  for (let peak = -3; peak <= 3; peak++) {
    const height = 12 + Math.abs(peak) * 4 + dice.spread(3);
    rock.add(
      crag(
        dice,
        [peak * 10, lakeLevel(-76), -76],
        [
          [-1, 10],
          [6, 7.5],
          [height * 0.8, 3.5],
          [height * 1.2, 0],
        ],
        6,
      ),
      lavaLit,
    );
  }
  for (let spike = 0; spike < 34; spike++) {
    const [x, z] = [(spike % 2 ? 1 : -1) * dice.between(8, 46), dice.between(-44, -16)];
    const tip = dice.between(13, 19) - Math.abs(x) * 0.14;
    rock.add(
      crag(
        dice,
        [x, tip, z],
        [
          [0, 0],
          [3, 0.7],
          [8, 1.6],
          [16, 3.2],
          [36, 7],
        ],
        5,
      ),
      BASALT,
    );
  }
  return part;
}
