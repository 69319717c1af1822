import { box, type Point } from "../mesh/shapes.ts";
import { block, boss, rod } from "../stage/forms.ts";
import type { Platform } from "../stage/layout.ts";
import { grounded, Part } from "../stage/sculpture.ts";
import { CRANE, DECK, IRON, ROPE, SIGNAL_RED, TIMBER } from "./palette.ts";

const RAIL_Y = 8.4;
const TOWER_X = 6.6;
const TOWER_Z = -3.2;

function addDeck(part: Part, { left, right, y }: Platform): void {
  const [x, width] = [(left + right) / 2, right - left];
  part.of("timber").add(box([x, y - 0.07, -0.25], [width, 0.14, 1.5]), DECK);
  part.of("timber").add(box([x, y - 0.21, -0.25], [width - 0.2, 0.14, 1.36]), TIMBER);
  for (const end of [left + 0.3, right - 0.3])
    part.of("plain").add(box([end, y - 0.15, -0.25], [0.14, 0.33, 1.54]), IRON);
}

/** A loading stage, bracketed to posts on the back land, which no cut reaches. */
export function addStaging(part: Part, platform: Platform, back: number): void {
  const { left, right, y } = platform;
  addDeck(part, platform);
  for (const x of [left + 0.6, right - 0.6]) {
    part.of("timber").add(block([x, 0, back - 0.35], [0.22, y + 0.1, 0.22]), grounded(TIMBER));
    part.of("timber").add(box([x, y - 0.2, (back - 1.3) / 2], [0.18, 0.18, -back - 0.4]), TIMBER);
    part.of("timber").add(rod([x, y - 1.3, back - 0.35], [x, y - 0.25, -0.8], 0.09), TIMBER);
  }
}

/** Two lattice towers and the girder that the ferry's trolley runs along. */
export function addCrane(part: Part): void {
  const steel = part.of("plain");
  const lattice = (from: Point, step: Point, across: Point, bays: number): void => {
    const at = (bay: number, side: number): Point => [
      from[0] + step[0] * bay + across[0] * side,
      from[1] + step[1] * bay + across[1] * side,
      from[2],
    ];
    for (const side of [0, 1]) steel.add(rod(at(0, side), at(bays, side), 0.1), CRANE);
    for (let bay = 0; bay < bays; bay++)
      steel.add(rod(at(bay, bay % 2), at(bay + 1, 1 - (bay % 2)), 0.05), CRANE);
  };
  for (const x of [-TOWER_X, TOWER_X]) {
    lattice([x - 0.35, 0, TOWER_Z], [0, (RAIL_Y + 0.8) / 12, 0], [0.7, 0, 0], 12);
    steel.add(block([x, 0, TOWER_Z], [1.2, 0.4, 0.8]), grounded(IRON));
    steel.add(box([x, RAIL_Y + 0.75, TOWER_Z + 1], [0.9, 0.22, 2.8]), CRANE);
    steel.add(rod([x, RAIL_Y - 1.6, TOWER_Z], [x, RAIL_Y + 0.6, -1.1], 0.08), CRANE);
  }
  lattice([-7.5, RAIL_Y, -0.95], [0.75, 0, 0], [0, 0.65, 0], 20);
}

export function ferry(name: string, platform: Platform): Part {
  const part = new Part(name);
  const { left, right, y } = platform;
  const x = (left + right) / 2;
  const plain = part.of("plain");
  addDeck(part, platform);
  for (const end of [left + 0.3, right - 0.3])
    plain.add(rod([end, y, -0.92], [x, y + 2.6, -0.92], 0.035), ROPE);
  plain.add(
    boss(
      [x, y + 2.7, -1],
      [
        [0, 0.22],
        [0.2, 0.22],
        [0.24, 0.08],
      ],
    ),
    SIGNAL_RED,
  );
  for (const side of [-1, 1]) {
    plain.add(rod([x + side * 0.16, y + 2.7, -0.92], [x + side * 0.3, RAIL_Y - 0.3, -0.92], 0.03), ROPE);
    plain.add(
      boss(
        [x + side * 0.4, RAIL_Y + 0.1, -0.85],
        [
          [0, 0.24],
          [0.14, 0.24],
          [0.18, 0.08],
        ],
      ),
      IRON,
    );
  }
  plain.add(box([x, RAIL_Y - 0.22, -0.9], [1.3, 0.36, 0.4]), SIGNAL_RED);
  return part;
}
