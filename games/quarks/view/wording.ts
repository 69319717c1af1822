/** What the page says, to the eye and to a screen reader. */
import { ownerOf } from "../rules/board.ts";
import { moveLimit } from "../rules/referee.ts";
import type { Showing } from "./showing.ts";

/** Warn of the move limit from this many moves before it. */
const LIMIT_WARNING_MOVES = 20;

/** A column's letter and a row's number, from A1 at the top left. */
export const cellName = (cell: number, size: number): string =>
  `${String.fromCharCode(65 + (cell % size))}${Math.floor(cell / size) + 1}`;

/** Isolated, so that a right-to-left name does not reorder the sentence round it. */
const nameOf = ({ sides }: Showing, seat: number): string => `\u2068${sides[seat]?.name}\u2069`;

export function cellDescription(showing: Showing, cell: number): string {
  const charge = showing.moment.scored[cell] ?? 0;
  const capacity = showing.playback.board.capacity(cell);
  const owner = ownerOf(charge);
  if (owner === undefined) return `empty, holds ${capacity}`;
  const count = Math.abs(charge);
  return `${nameOf(showing, owner)}, ${count} of ${capacity}${count >= capacity ? ", full" : ""}`;
}

export function headline(showing: Showing): string {
  const { ending, moment, sides, active, own } = showing;
  if (ending) return ending.cause === "draw" ? "A draw" : `Victory for ${nameOf(showing, ending.winner)}`;
  if (!moment.settled) return moment.wave?.index ? `Chain ×${moment.wave.index + 1}` : "Reaction!";
  const isHotSeat = sides.every(({ local }) => local);
  return active === own && !isHotSeat ? "Your turn" : `${nameOf(showing, active)} to play`;
}

/** The line under the headline: why the game ended, or else what is worth knowing now. */
export function remark(showing: Showing): string {
  const { ending, rules, turn, forced, mayMove } = showing;
  if (ending) {
    const loser = nameOf(showing, 1 - ending.winner);
    return {
      target: `First to ${rules.target} particles.`,
      board: "Every cell is taken.",
      limit: "Ahead when the moves ran out.",
      draw: "Level when the moves ran out.",
      resigned: `${loser} resigned.`,
      left: `${loser} left.`,
      clock: `${loser} ran out of time too often.`,
    }[ending.cause];
  }
  const movesLeft = moveLimit(rules) - turn.moves;
  if (forced) return `Time ran out, so the clock played for ${nameOf(showing, 1 - turn.seat)}.`;
  if (rules.reaction === "plain" && movesLeft <= LIMIT_WARNING_MOVES) return `Moves left: ${movesLeft}`;
  if (!mayMove || turn.moves >= 6) return "";
  if (turn.moves < 2)
    return `Add a particle to ${rules.steal ? "any cell" : "an empty cell, or one of yours"}.`;
  return turn.moves < 4 ? "Overfill a cell to take its neighbours." : "Corners fill first: they hold only 3.";
}

/** The last move and what follows from it, once its chain has ended. */
export function announcement(showing: Showing): string {
  const { playback, rules, sides, ending, forced } = showing;
  const { move, waveCount } = playback;
  const waves =
    waveCount === 0 ? "" : waveCount === 1 ? ", which reacted" : `, a chain of ${waveCount} waves`;
  const mover = move && `${forced ? "The clock, for " : ""}${nameOf(showing, move.seat)}${forced ? "," : ""}`;
  const played = move ? `${mover} played ${cellName(move.cell, rules.size)}${waves}. ` : "";
  const score = sides.map(({ seat, score }) => `${nameOf(showing, seat)} ${score}`).join(", ");
  return `${played}${score}. ${headline(showing)}. ${ending ? remark(showing) : ""}`.trim();
}
