import { angle, effect, type Field, fixed, int } from "trifulca";
import { MOST_PLAYERS } from "./components.ts";

/** The strongest knockback that an effect tells apart. */
export const MOST_KNOCKBACK = 255;
export const MOST_HIT_DAMAGE = 63;

const place = (): Field<number> => fixed(-64, 64, 1 / 16, { smooth: false });
const seat = (): Field<number> => int(0, MOST_PLAYERS - 1);

/** An attack landed at (x, y) on the fighter in `seat`, and sends it toward `angle`. It tumbles from 80. */
export const Hit = effect("hit", {
  x: place(),
  y: place(),
  seat: seat(),
  damage: int(0, MOST_HIT_DAMAGE),
  knockback: int(0, MOST_KNOCKBACK),
  angle: angle(6),
});

/** The fighter in `seat` crossed a blast line at (x, y). */
export const Knockout = effect("knockout", { x: place(), y: place(), seat: seat() });

/** A launched fighter struck the stage at (x, y), at `speed` metres a second. `angle` points away from it. */
export const Bounce = effect("bounce", { x: place(), y: place(), speed: int(0, 255), angle: angle(6) });
