/** What the camera should hold at each stage of a match. */
import { MathUtils } from "three";
import { clipTicks, type Stage } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import { type Box, emptyBox, include } from "./framing.ts";

type Subject = Pick<Entrant, "body" | "fighter" | "kind">;

/** Metres to each side of a fighter, under its feet, and over its head, where the name tag is. */
const ROOM_X = 2.3;
const ROOM_BELOW = 0.9;
const ROOM_ABOVE = 1.6;
/** The least that a fight shows, so that a clinch leaves room for a jump and the start of a launch. */
const LEAST_WIDTH = 10;
const LEAST_HEIGHT = 6.6;
/** The camera stops short of the blast lines: leaving the picture is the warning. */
const BLAST_MARGIN = 1.5;
/** The camera looks this far along a fighter's way, which makes up for its own lag. */
const LEAD_SECONDS = 0.25;
/** How long the place of a KO stays in the picture. */
export const KO_LINGER_TICKS = 40;

export function stageBox({ mainFloor, platforms }: Stage): Box {
  const box = emptyBox();
  for (const { left, right, y } of [mainFloor, ...platforms]) {
    include(box, (left + right) / 2, y, (right - left) / 2 + 2, 3.5);
  }
  return box;
}

/** Every fighter, and the floor nearest to each, so that one who is knocked off sees the way back. */
export function fightBox(stage: Stage, subjects: readonly Subject[], time: number): Box {
  const { mainFloor, blastLines } = stage;
  const box = emptyBox();
  for (const { body, fighter, kind } of subjects) {
    if (fighter.action === "out" && clipTicks(fighter, time) > KO_LINGER_TICKS) continue;
    const roomY = (ROOM_BELOW + kind.body.height + ROOM_ABOVE) / 2;
    const y = body.y - ROOM_BELOW + roomY;
    include(box, body.x, y, ROOM_X, roomY);
    // A jump is framed by its peak, which stays put. A fall is followed only where no floor will end it.
    const toPeak = Math.max(0, body.vy) ** 2 / (2 * kind.air.gravity);
    const fall = body.y < mainFloor.y ? Math.min(0, body.vy) : 0;
    const aheadX = body.x + (body.vx / 2 + body.launchX) * LEAD_SECONDS;
    include(box, aheadX, y + toPeak + (fall + body.launchY) * LEAD_SECONDS, ROOM_X, roomY);
    include(box, MathUtils.clamp(body.x, mainFloor.left, mainFloor.right), mainFloor.y, ROOM_X, ROOM_BELOW);
  }
  if (box.left > box.right) return stageBox(stage);
  box.left = Math.max(box.left, blastLines.left + BLAST_MARGIN);
  box.right = Math.min(box.right, blastLines.right - BLAST_MARGIN);
  box.bottom = Math.max(box.bottom, blastLines.bottom + BLAST_MARGIN);
  box.top = Math.min(box.top, blastLines.top - BLAST_MARGIN);
  include(box, (box.left + box.right) / 2, box.bottom + LEAST_HEIGHT / 2, LEAST_WIDTH / 2, LEAST_HEIGHT / 2);
  return box;
}

/** A close look at someone whose feet are at (x, y), with `roomX` metres to each side. */
export function closeUpBox(x: number, y: number, roomX: number): Box {
  return { left: x - roomX, right: x + roomX, bottom: y - 0.5, top: y + 2.9 };
}
