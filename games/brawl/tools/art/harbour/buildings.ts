import type { Dice } from "../mesh/dice.ts";
import { box, lathe, type Point, sheet } from "../mesh/shapes.ts";
import { block, pane, rod, turned } from "../stage/forms.ts";
import { grounded, type Part } from "../stage/sculpture.ts";
import { IRON, LAMP, ROOFS, SIGNAL_RED, TARRED, WALLS, WHITEWASH } from "./palette.ts";

/** A house with its gable to the camera. A `near` one has frames, beams and a door. */
export function addHouse(
  part: Part,
  dice: Dice,
  [x, y, z]: Point,
  width: number,
  storeys: number,
  near: boolean,
): void {
  const plain = part.of("plain");
  const pick = (colours: readonly number[]): number =>
    colours[Math.floor(dice.between(0, colours.length))] ?? 0;
  const [half, eaves, pitch, front] = [width / 2, y + storeys * 1.5, width * 0.5, z + width / 2];
  const wall = pick(WALLS);
  const foot = near ? y : y - 2;
  plain.add(block([x, foot, z], [width, eaves - foot, width]), grounded(wall));
  plain.add(
    sheet([
      [
        [x - half, eaves, front],
        [x + half, eaves, front],
      ],
      [
        [x, eaves + pitch, front],
        [x, eaves + pitch, front],
      ],
    ]),
    wall,
  );
  const roof = pick(ROOFS);
  for (const side of [-1, 1]) {
    const slope = box([side * width * 0.4, 0, 0], [width * 0.84, 0.14, width + 0.5]).rotateZ(
      (-side * Math.PI) / 4,
    );
    part.of(near ? "timber" : "plain").add(slope.translate(x, eaves + pitch + 0.05, z), roof);
  }
  plain.add(block([x + half * 0.5, eaves, z], [0.36, pitch + 0.3, 0.36]), grounded(wall));
  for (let storey = 0; storey <= storeys; storey++) {
    if (near && storey > 0) plain.add(box([x, y + storey * 1.5, front], [width + 0.06, 0.12, 0.1]), TARRED);
    for (const across of storey === storeys ? [0] : [-0.45, 0.45]) {
      const at: Point = [
        x + across * half,
        y + storey * 1.5 + (storey === storeys ? 0.45 : 0.85),
        front + 0.06,
      ];
      const lit = dice.between(0, 1) < 0.6;
      if (near && storey === 0 && across < 0) {
        part.of("timber").add(block([at[0], y, front], [0.66, 1.2, 0.12]), ROOFS[1] ?? 0);
        continue;
      }
      part.of(lit ? "glow" : "plain").add(pane(at, 0.36, 0.5), lit ? LAMP : IRON);
      if (!near) continue;
      plain.add(box([at[0], at[1], front], [0.52, 0.66, 0.06]), TARRED);
      plain.add(pane([at[0], at[1], front + 0.09], 0.05, 0.5), TARRED);
      plain.add(pane([at[0], at[1], front + 0.09], 0.36, 0.05), TARRED);
    }
  }
}

/** Its lamp is `height` + 1 above its foot. */
export function addLighthouse(part: Part, [x, y, z]: Point, height: number): void {
  const plain = part.of("plain");
  const radiusAt = (band: number): number => 1.75 - band * 0.13;
  for (let band = 0; band < 5; band++) {
    plain.add(
      lathe(
        [
          [(band * height) / 5, radiusAt(band)],
          [((band + 1) * height) / 5, radiusAt(band + 1)],
        ],
        14,
      ).translate(x, y, z),
      band % 2 ? SIGNAL_RED : WHITEWASH,
    );
    if (band % 2 === 0)
      part
        .of("glow")
        .add(pane([x + 0.2, y + ((band + 0.5) * height) / 5, z + radiusAt(band)], 0.26, 0.5), LAMP);
  }
  const top: Point = [x, y + height, z];
  plain.add(
    turned(
      top,
      [
        [-0.4, 1.1],
        [0, 1.65],
        [0.16, 1.65],
      ],
      14,
    ),
    WHITEWASH,
  );
  plain.add(
    lathe(
      [
        [0.7, 1.6],
        [0.78, 1.6],
      ],
      14,
    ).translate(...top),
    IRON,
  );
  for (let post = 0; post < 10; post++) {
    const [across, out] = [Math.sin(post * 0.628 + 0.3), Math.cos(post * 0.628 + 0.3)];
    for (const [radius, tall] of [
      [1.58, 0.75],
      [0.86, 1.7],
    ] as const)
      plain.add(
        rod(
          [x + across * radius, top[1], z + out * radius],
          [x + across * radius, top[1] + tall, z + out * radius],
          0.04,
          3,
        ),
        IRON,
      );
  }
  part.of("glow").add(
    turned(top, [
      [0.3, 0.78],
      [1.7, 0.78],
    ]),
    0xfff0c0,
  );
  plain.add(
    turned(
      top,
      [
        [1.65, 1.15],
        [2.3, 0.6],
        [2.6, 0.1],
        [3.2, 0],
      ],
      10,
    ),
    SIGNAL_RED,
  );
}

export function addLampPost(part: Part, [x, y, z]: Point, height: number): void {
  part.of("plain").add(
    turned(
      [x, y, z],
      [
        [0, 0.16],
        [0.4, 0.07],
        [height - 0.1, 0.05],
        [height, 0.15],
      ],
      6,
    ),
    IRON,
  );
  part.of("glow").add(
    turned(
      [x, y + height, z],
      [
        [0, 0.12],
        [0.36, 0.19],
      ],
      6,
    ),
    LAMP,
  );
  part.of("plain").add(
    turned(
      [x, y + height, z],
      [
        [0.36, 0.27],
        [0.58, 0],
      ],
      6,
    ),
    IRON,
  );
}
