/** Attacks. Each has an entry in a fighter's `moves`, and a clip of the same name and length. */
export const MOVES = [
  "jab",
  "sideSmash",
  "upSmash",
  "downSweep",
  "neutralAir",
  "forwardAir",
  "backAir",
  "upAir",
  "downAir",
  "recovery",
] as const;

/**
 * All that a fighter can be doing. Each is the name of the clip that shows it, except `out`:
 * knocked out, and not to be drawn.
 */
export const ACTIONS = [
  "idle",
  "run",
  "skid",
  "crouch",
  "jumpSquat",
  "jump",
  "doubleJump",
  "fall",
  "land",
  "hurt",
  "tumble",
  "victory",
  "out",
  ...MOVES,
] as const;

export type MoveName = (typeof MOVES)[number];
export type Action = (typeof ACTIONS)[number];

const MOVE_NAMES: ReadonlySet<Action> = new Set(MOVES);

export function isMove(action: Action): action is MoveName {
  return MOVE_NAMES.has(action);
}

/** Whether the action is hitstun. */
export function isStun(action: Action): boolean {
  return action === "hurt" || action === "tumble";
}
