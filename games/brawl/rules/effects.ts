import { angle, effect, type Field, fixed, int, oneOf } from "trifulca";
import { MOST_PLAYERS, WORLD_REACH } from "./components.ts";

/** The strongest knockback that an effect tells apart. */
export const MOST_KNOCKBACK = 255;
export const MOST_HIT_DAMAGE = 63;
/** Metres. */
export const LARGEST_CUE = 8;

/** How a blow, a thing or a cue looks and sounds. */
export const ELEMENTS = ["plain", "fire", "stone", "wind", "blade", "spark", "water"] as const;
export type Element = (typeof ELEMENTS)[number];

const place = (): Field<number> => fixed(-WORLD_REACH, WORLD_REACH, 1 / 16, { smooth: false });
const seat = (): Field<number> => int(0, MOST_PLAYERS - 1);
const size = (): Field<number> => fixed(0, LARGEST_CUE, 1 / 8, { smooth: false });

/** A blow met the fighter in `seat` at (x, y). If it `landed`, it sends it toward `angle`, tumbling from 80. */
export const Hit = effect("hit", {
  x: place(),
  y: place(),
  seat: seat(),
  outcome: oneOf(["landed", "armour", "shield", "shieldBreak", "parried"]),
  element: oneOf(ELEMENTS),
  damage: int(0, MOST_HIT_DAMAGE),
  knockback: int(0, MOST_KNOCKBACK),
  angle: angle(6),
});

/** The fighter in `seat` crossed a blast line at (x, y). */
export const Knockout = effect("knockout", { x: place(), y: place(), seat: seat() });

/** A launched fighter struck the stage at (x, y), at `speed` metres a second. `angle` points away from it. */
export const Bounce = effect("bounce", { x: place(), y: place(), speed: int(0, 255), angle: angle(6) });

/** The terrain was carved. */
export const Crumble = effect("crumble", { x: place(), y: place(), radius: size() });

/** A crate was shoved or struck, or struck someone, at `speed` metres a second. */
export const Knock = effect("knock", { x: place(), y: place(), speed: int(0, 63) });

/** A script asked for a burst, about `size` metres across. */
export const Cue = effect("cue", { x: place(), y: place(), element: oneOf(ELEMENTS), size: size() });
