/** What the camera should hold at each stage of a match. */
import { MathUtils } from "three";
import { clipTicks, type Stage } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import { type Box, emptyBox, include } from "./framing.ts";

type Subject = Pick<Entrant, "body" | "fighter" | "kind">;

/** Metres around a fighter's middle. Above, it also holds the name tag. */
const ROOM_X = 2.3;
const ROOM_Y = 1.9;
/** Half the least that a fight shows, so that a clinch leaves room to see a launch begin. */
const LEAST_X = 5;
const LEAST_Y = 2.9;
/** The camera stops short of the blast lines: leaving the picture is the warning. */
const BLAST_MARGIN = 1.5;
/** The camera looks this far along a launch, which makes up for its own lag. */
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
    const y = body.y + kind.body.height / 2;
    include(box, body.x, y, ROOM_X, ROOM_Y);
    include(box, body.x + body.launchX * LEAD_SECONDS, y + body.launchY * LEAD_SECONDS, ROOM_X, ROOM_Y);
    include(box, MathUtils.clamp(body.x, mainFloor.left, mainFloor.right), mainFloor.y, ROOM_X, 1);
  }
  if (box.left > box.right) return stageBox(stage);
  box.left = Math.max(box.left, blastLines.left + BLAST_MARGIN);
  box.right = Math.min(box.right, blastLines.right - BLAST_MARGIN);
  box.bottom = Math.max(box.bottom, blastLines.bottom + BLAST_MARGIN);
  box.top = Math.min(box.top, blastLines.top - BLAST_MARGIN);
  include(box, (box.left + box.right) / 2, (box.bottom + box.top) / 2, LEAST_X, LEAST_Y);
  return box;
}

/** A close look at someone whose feet are at (x, y), with `roomX` metres to each side. */
export function closeUpBox(x: number, y: number, roomX: number): Box {
  return { left: x - roomX, right: x + roomX, bottom: y - 0.5, top: y + 2.9 };
}
