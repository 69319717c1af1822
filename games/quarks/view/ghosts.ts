import { math } from "trifulca";
import type { Frame } from "trifulca/client";
import { NO_CELL } from "../rules/components.ts";
import { centreOf } from "./board-painting.ts";
import type { EmoteName } from "./emotes.ts";
import { drawBubble, drawGhost } from "./ghost-painting.ts";
import { Glide, type Spot } from "./pointing.ts";
import type { Showing, Side } from "./showing.ts";

/** A ghost with no pointer stays this long at its move. */
const LINGER_TICKS = 50;
const LAG_SECONDS = { own: 0.06, remote: 0.16, drifting: 0.24 };

/** Where a player with no pointer is busy: a computer, or anyone in a replay. */
function busySpot({ turn, playback: { move }, time, rules }: Showing, seat: number): Spot | undefined {
  const moved = move?.seat === seat && time < move.tick + LINGER_TICKS ? move.cell : NO_CELL;
  const cell = turn.seat === seat && turn.pointed !== NO_CELL ? turn.pointed : moved;
  if (cell === NO_CELL) return undefined;
  const [x, y] = centreOf(cell, rules.size);
  return { x: x / rules.size, y: y / rules.size };
}

function faceOf({ ending, moment, active }: Showing, { seat, emote }: Side): EmoteName | undefined {
  if (emote) return emote;
  if (ending) return ending.cause === "draw" ? "think" : ending.winner === seat ? "bravo" : "oops";
  if (!moment.settled) return active === seat ? "hello" : "wow";
  return undefined;
}

/** One player's avatar. It follows their pointer over the board, and otherwise rests on their plate. */
export class Ghost {
  /** Their pointer, if it is over the board. */
  pointer: Spot | undefined;
  private glide: Glide | undefined;
  /** From 0 on its perch to 1 over the board. */
  private away = 0;

  draw(
    pen: CanvasRenderingContext2D,
    showing: Showing,
    side: Side,
    board: DOMRect,
    perch: DOMRect,
    frame: Frame,
  ): void {
    const { seat, local, emote } = side;
    const pointer = showing.ending ? undefined : this.pointer;
    const busy = pointer ?? busySpot(showing, seat);
    const flyingRadius = math.clamp(board.width / 26, 14, 22);
    // It floats above and beside the pointer, so as not to hide the cell's number.
    const offset = (flyingRadius * 1.7) / board.width;
    const target = busy
      ? { x: busy.x + (seat === 0 ? -offset : offset), y: busy.y - offset }
      : {
          x: (perch.x + perch.width / 2 - board.x) / board.width,
          y: (perch.y + perch.height / 2 - board.y) / board.width,
        };
    this.glide ??= new Glide(target);
    this.glide.follow(
      target,
      LAG_SECONDS[pointer ? (local ? "own" : "remote") : "drifting"],
      frame.deltaSeconds,
    );
    this.away += ((busy ? 1 : 0) - this.away) * Math.min(1, 8 * frame.deltaSeconds);

    const calm = frame.settings.reducedMotion;
    const radius = flyingRadius * this.away + (perch.height / 3) * (1 - this.away);
    const [x, y] = [board.x + this.glide.spot.x * board.width, board.y + this.glide.spot.y * board.width];
    pen.save();
    pen.translate(x, y);
    pen.scale(radius, radius);
    drawGhost(pen, {
      seat,
      lean: calm ? 0 : this.glide.lean,
      face: faceOf(showing, side),
      opacity: 1 - this.away * (showing.active === seat ? 0.1 : 0.4),
      seconds: calm ? 0 : performance.now() / 1000,
    });
    pen.restore();
    if (emote) drawBubble(pen, emote, x, y - radius * 1.3, frame.width);
  }
}
