import { INT_MAX } from "../wire/field.ts";
import type { Game, Result } from "./game.ts";
import type { WorldView } from "./world-view.ts";

const LONGEST_BOARD = 100;
const BOARD = new RegExp(`^[^\\p{Cc}\\p{Cs}]{1,${LONGEST_BOARD}}$`, "u");

/** Whether this can name a table of best times. */
export const isBoard = (name: unknown): boolean => typeof name === "string" && BOARD.test(name);

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= INT_MAX;
const shown = (value: unknown): string =>
  (typeof value === "number" ? String(value) : String(JSON.stringify(value))).slice(0, 120);

function faultIn({ places, decidedTick, together, time }: Result): string | undefined {
  if (!(Array.isArray(places) && places.every((tied) => Array.isArray(tied) && tied.every(isCount))))
    return `places must be a list of lists of seats, not ${shown(places)}`;
  if (decidedTick !== undefined && !isCount(decidedTick))
    return `decidedTick must be a tick, not ${shown(decidedTick)}`;
  if (together !== undefined && typeof together !== "boolean")
    return `together must be true or false, not ${shown(together)}`;
  if (time === undefined) return undefined;
  if (typeof time !== "object" || time === null) return `time must be { board, ticks }, not ${shown(time)}`;
  if (!isBoard(time.board))
    return `time.board must be one line of 1 to ${LONGEST_BOARD} characters, not ${shown(time.board)}`;
  if (!isCount(time.ticks)) return `time.ticks must be a whole number, 0 or more, not ${shown(time.ticks)}`;
  return undefined;
}

/** Asks the rules for their result. One that could not be told or stored is thrown, like any fault of theirs. */
export function resultOf(game: Game, world: WorldView): Result | undefined {
  const result = game.result?.(world);
  if (!result) return undefined;
  const fault = faultIn(result);
  if (fault) throw new Error(`game "${game.name}": in its result, ${fault}`);
  return result;
}
