import { array, bool, component, int, oneOf, tick, type WorldView } from "trifulca";
import { Board, type Cells, MOST_CELLS, MOST_IN_CELL } from "./board.ts";
import { Rules } from "./choices.ts";

export const SEATS = [0, 1] as const;
export const EMOTES = ["hello", "wow", "laugh", "think", "oops", "bravo"] as const;
export const NO_CELL = -1;
export const MOST_MISSES = 3;

const seat = int(0, 1);
const cells = array(int(-MOST_IN_CELL, MOST_IN_CELL), MOST_CELLS);

/** On the root. */
export const Position = component("position", { cells });

/** On the root. */
export const Turn = component("turn", {
  seat,
  /** Moves made so far. */
  moves: int(0, 4095),
  /** While a chain is being shown, the turn is not open and its clock does not run. */
  open: bool(),
  fromTick: tick(),
  /** 0 with no clock. */
  untilTick: tick(),
  /** The cell that the player has said they will play, or `NO_CELL`. */
  pointed: int(NO_CELL, MOST_CELLS - 1),
});

/** On the root after the first move: all that a view needs to show that move, whenever it joins. */
export const LastMove = component("lastMove", {
  seat,
  cell: int(0, MOST_CELLS - 1),
  tick: tick(),
  /** Whether the clock made it. */
  forced: bool(),
  before: cells,
});

/** On the root once the game is decided. The match runs on until `untilTick`, so that its end is seen. */
export const Ending = component("ending", {
  cause: oneOf(["target", "board", "limit", "draw", "resigned", "left", "clock"]),
  /** It means nothing in a draw. */
  winner: seat,
  tick: tick(),
  untilTick: tick(),
});

/** On the root while a seat that a computer gave up waits for its person to connect. */
export const Vacancy = component("vacancy", { seat, untilTick: tick() });

/** On each player: how many turns in a row the clock has taken. */
export const Misses = component("misses", { count: int(0, MOST_MISSES) });

/** On a player: their latest emote. */
export const Mood = component("mood", { emote: oneOf(EMOTES), tick: tick() });

export const boardOf = (world: WorldView): Board => new Board(world.get(world.root, Rules));

/** A copy. */
export const cellsOf = (world: WorldView): Cells => Int8Array.from(world.get(world.root, Position).cells);
