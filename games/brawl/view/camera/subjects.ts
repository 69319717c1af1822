/** What the camera should hold at each stage of a match. */
import { MathUtils } from "three";
import type { Point } from "trifulca/client";
import { type Box, emptyBox, include } from "./framing.ts";

interface Floor {
  readonly left: number;
  readonly right: number;
  readonly y: number;
}

/** What the camera needs to know of a stage. */
export interface Arena {
  readonly mainFloor: Floor;
  readonly platforms: readonly Floor[];
  readonly blastLines: Readonly<Box>;
}

/** A fighter whose feet are at (x, y), and are making for (aheadX, aheadY). Looking there makes up for lag. */
export interface Subject {
  readonly x: number;
  readonly y: number;
  readonly tall: number;
  readonly aheadX: number;
  readonly aheadY: number;
}

/** Metres to each side of a fighter, under its feet, and over its head, where the name tag is. */
const ROOM_X = 2.3;
const ROOM_BELOW = 0.9;
const ROOM_ABOVE = 1.6;
/** The least that a fight shows, so that a clinch leaves room for a jump and the start of a launch. */
const LEAST_WIDTH = 10;
const LEAST_HEIGHT = 6.6;
/** The camera stops short of the blast lines: leaving the picture is the warning. */
const BLAST_MARGIN = 1.5;
/** A view keeps its own room around a local player, so it stops following sooner. */
const LOCAL_BLAST_MARGIN = 3;
const MOST_LEAN = 0.5;

export function stageBox({ mainFloor, platforms }: Arena): Box {
  const box = emptyBox();
  for (const { left, right, y } of [mainFloor, ...platforms]) {
    include(box, (left + right) / 2, y, (right - left) / 2 + 2, 3.5);
  }
  return box;
}

/** Every fighter, and the floor nearest to each, so that one who is knocked off sees the way back. */
export function fightBox(stage: Arena, subjects: readonly Subject[]): Box {
  const { mainFloor, blastLines } = stage;
  const box = emptyBox();
  for (const { x, y, tall, aheadX, aheadY } of subjects) {
    const roomY = (ROOM_BELOW + tall + ROOM_ABOVE) / 2;
    include(box, x, y - ROOM_BELOW + roomY, ROOM_X, roomY);
    include(box, aheadX, aheadY - ROOM_BELOW + roomY, ROOM_X, roomY);
    include(box, MathUtils.clamp(x, mainFloor.left, mainFloor.right), mainFloor.y, ROOM_X, ROOM_BELOW);
  }
  if (box.left > box.right) return stageBox(stage);
  box.left = Math.max(box.left, blastLines.left + BLAST_MARGIN);
  box.right = Math.min(box.right, blastLines.right - BLAST_MARGIN);
  box.bottom = Math.max(box.bottom, blastLines.bottom + BLAST_MARGIN);
  box.top = Math.min(box.top, blastLines.top - BLAST_MARGIN);
  include(box, (box.left + box.right) / 2, box.bottom + LEAST_HEIGHT / 2, LEAST_WIDTH / 2, LEAST_HEIGHT / 2);
  return box;
}

/** The point that a local player's own view follows. Off the stage, it leans toward the way back. */
export function followedPoint({ mainFloor, blastLines }: Arena, { x, y, tall }: Subject): Point {
  const { clamp } = MathUtils;
  const lean = clamp((clamp(x, mainFloor.left, mainFloor.right) - x) / 3, -MOST_LEAN, MOST_LEAN);
  return {
    x: clamp(x + lean, blastLines.left + LOCAL_BLAST_MARGIN, blastLines.right - LOCAL_BLAST_MARGIN),
    y: clamp(y + tall / 2, blastLines.bottom + LOCAL_BLAST_MARGIN, blastLines.top - LOCAL_BLAST_MARGIN),
  };
}
