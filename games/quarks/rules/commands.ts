import { command, int, oneOf, type Player, type WorldView } from "trifulca";
import { MOST_CELLS } from "./board.ts";
import { boardOf, cellsOf, EMOTES, Ending, Misses, Mood, NO_CELL, Turn } from "./components.ts";
import { decide, makeMove } from "./referee.ts";

/** How long an emote shows, and how long its player waits for the next. */
export const EMOTE_TICKS = 150;
const OVER = "The game is over.";

const cell = int(0, MOST_CELLS - 1);

function refusalOf(world: WorldView, seat: number, cell: number): string | undefined {
  const turn = world.get(world.root, Turn);
  const board = boardOf(world);
  if (world.has(world.root, Ending)) return OVER;
  if (turn.seat !== seat) return "It is not your turn.";
  if (!turn.open) return "Wait for the reaction to end.";
  if (cell >= board.cellCount) return "That cell is not on the board.";
  return board.allows(cellsOf(world), seat, cell) ? undefined : "That cell is your opponent's.";
}

/** The first tick at which a player may emote. */
function nextEmoteTick(world: WorldView, player: Player): number {
  const mood = world.find(player.entity, Mood);
  return mood ? mood.tick + EMOTE_TICKS : 0;
}

export const Place = command(
  "place",
  { cell },
  {
    refuse: (world, { seat }, { cell }) => refusalOf(world, seat, cell),
    apply(world, player, { cell }) {
      world.get(player.entity, Misses).count = 0;
      makeMove(world, cell, false);
    },
  },
);

/** A computer has no pointer, so it says where its ghost should drift before it plays. */
export const Point = command(
  "point",
  { cell },
  {
    refuse: (world, { seat }, { cell }) =>
      refusalOf(world, seat, cell) ??
      (world.get(world.root, Turn).pointed === NO_CELL ? undefined : "You have pointed already."),
    apply(world, _player, { cell }) {
      world.get(world.root, Turn).pointed = cell;
    },
  },
);

export const Emote = command(
  "emote",
  { emote: oneOf(EMOTES) },
  {
    refuse: (world, player) =>
      world.tick < nextEmoteTick(world, player) ? "One emote at a time." : undefined,
    apply: (world, player, { emote }) => world.add(player.entity, Mood({ emote, tick: world.tick })),
  },
);

export const Resign = command(
  "resign",
  {},
  {
    refuse: (world) => (world.has(world.root, Ending) ? OVER : undefined),
    apply: (world, { seat }) => decide(world, 1 - seat, "resigned"),
  },
);
