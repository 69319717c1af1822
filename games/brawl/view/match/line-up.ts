/** Where fighters stand outside a fight: behind the results, and behind the title. */
import type { FighterKind } from "../../rules/index.ts";
import type { Box } from "../camera/framing.ts";
import type { Arena } from "../camera/subjects.ts";
import { type Look, posedLook } from "../fighters/look.ts";

/** Metres between neighbours. */
const WINNERS_GAP = 1.5;
const LOSERS_GAP = 1.15;
const TITLE_GAP = 1.7;
/** The title's panel stands in the middle, so the fighters leave it this many metres to each side. */
const TITLE_AISLE = 3.1;

/** Metres from the middle: the winners side by side, and the rest alternately left and right of them. */
export function podiumOffset(rank: number, winners: number): number {
  if (rank < winners) return (rank - (winners - 1) / 2) * WINNERS_GAP;
  const place = rank - winners;
  const out = (winners * WINNERS_GAP) / 2 + LOSERS_GAP * (0.7 + Math.floor(place / 2));
  return place % 2 === 0 ? -out : out;
}

const middleOf = ({ mainFloor }: Arena): number => (mainFloor.left + mainFloor.right) / 2;

/** `rank` counts from 0, and no two fighters share one. `time` is in ticks. */
export function podiumLook(
  stage: Arena,
  kind: FighterKind,
  rank: number,
  winners: number,
  time: number,
): Look {
  const offset = podiumOffset(rank, winners);
  const won = rank < winners;
  const place = { x: middleOf(stage) + offset, y: stage.mainFloor.y, z: won ? 0.6 : -1, yaw: -0.1 * offset };
  return posedLook(kind, won ? "victory" : "defeat", place, time + rank * 23);
}

/** It holds the winners and the nearest of the rest. */
export function podiumBox(stage: Arena, count: number, winners: number): Box {
  const { y } = stage.mainFloor;
  const room = Math.max(2.6, Math.abs(podiumOffset(Math.max(0, count - 1), winners)) + 0.8);
  return { left: middleOf(stage) - room, right: middleOf(stage) + room, bottom: y - 0.6, top: y + 3.1 };
}

/** Fighters face each other across the middle of the stage. */
export function titleLook(stage: Arena, kind: FighterKind, index: number, time: number): Look {
  const side = index % 2 === 0 ? -1 : 1;
  const row = Math.floor(index / 2);
  const x = middleOf(stage) + side * (TITLE_AISLE + row * TITLE_GAP);
  const place = { x, y: stage.mainFloor.y, z: 0.4 - row * 0.7, yaw: -side * 0.75 };
  return posedLook(kind, "idle", place, time + index * 17);
}

/** It drifts from side to side with `seconds`. */
export function titleBox(stage: Arena, seconds: number): Box {
  const x = middleOf(stage) + 0.3 * Math.sin(seconds * 0.21);
  const room = TITLE_AISLE + TITLE_GAP + 1.6 + 0.2 * Math.cos(seconds * 0.13);
  const { y } = stage.mainFloor;
  return { left: x - room, right: x + room, bottom: y - 1.4, top: y + 5 };
}
