import { TICKS_PER_SECOND } from "trifulca";
import { type Action, isMove, isStun } from "../../rules/index.ts";

/** The clips that every fighter's model has. */
export type ClipName = Exclude<Action, "out"> | "defeat";

/** Where in a clip `ticks` falls: a loop wraps, and any other clip holds its last pose. */
export function clipSeconds(ticks: number, durationSeconds: number, loops: boolean): number {
  const seconds = Math.max(0, ticks) / TICKS_PER_SECOND;
  return loops && durationSeconds > 0 ? seconds % durationSeconds : Math.min(seconds, durationSeconds);
}

function fadeTicks(clip: ClipName): number {
  if (clip === "defeat" || isStun(clip)) return 0;
  if (isMove(clip) || clip === "jumpSquat" || clip === "land" || clip === "jump") return 2;
  return clip === "idle" || clip === "fall" || clip === "victory" ? 7 : 4;
}

/**
 * How much of the pose is the clip's own, `ticks` into it; the rest is the pose before. What a player must
 * react to shows at once. A rollback that lands in the middle of a clip does not fade at all.
 */
export function clipWeight(clip: ClipName, ticks: number): number {
  const fade = fadeTicks(clip);
  return ticks >= fade ? 1 : Math.max(0, ticks) / fade;
}
