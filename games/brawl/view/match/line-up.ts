/** Where fighters stand outside a fight: behind the results, and behind the title. */
import type { FighterKind } from "../../rules/index.ts";
import type { Box } from "../camera/framing.ts";
import type { Arena } from "../camera/subjects.ts";
import { type Look, posedLook } from "../fighters/look.ts";

/** The room that a fighter takes to each side, in radii of its body. A winner throws its arms wide. */
const WINNER_RADII = 2.8;
const LOSER_RADII = 1.8;
/** Metres between neighbours: enough for a small fighter to show from behind a broad one. */
const TITLE_GAP = 2.1;
/** The title's panel stands in the middle, so the fighters leave it this many metres to each side. */
const TITLE_AISLE = 3.1;

const middleOf = ({ mainFloor }: Arena): number => (mainFloor.left + mainFloor.right) / 2;

/** The winners side by side, and the rest alternately left and right of them, each with room for its build. */
export class Podium {
  /** It holds them all. */
  readonly box: Box;
  /** Metres from the middle of the stage. */
  private readonly offsets: number[];

  /** `kinds` are in the order of their places, and the first `winners` of them have won. */
  constructor(
    private readonly stage: Arena,
    private readonly kinds: readonly FighterKind[],
    private readonly winners: number,
  ) {
    const rooms = kinds.map(({ body }, rank) => body.radius * (rank < winners ? WINNER_RADII : LOSER_RADII));
    let left = -rooms.slice(0, winners).reduce((sum, room) => sum + room, 0);
    let right = left;
    this.offsets = rooms.map((room, rank) => {
      if (rank >= winners && (rank - winners) % 2 === 0) {
        left -= 2 * room;
        return left + room;
      }
      right += 2 * room;
      return right - room;
    });
    const { y } = stage.mainFloor;
    const middle = middleOf(stage);
    this.box = {
      left: middle + Math.min(-2.6, left),
      right: middle + Math.max(2.6, right),
      bottom: y - 0.6,
      top: y + 3.1,
    };
  }

  /** Undefined for a rank that nobody has. They count from 0, and `time` is in ticks. */
  look(rank: number, time: number): Look | undefined {
    const { stage } = this;
    const kind = this.kinds[rank];
    const offset = this.offsets[rank];
    if (!kind || offset === undefined) return undefined;
    const won = rank < this.winners;
    const place = {
      x: middleOf(stage) + offset,
      y: stage.mainFloor.y,
      z: won ? 0.6 : -0.6,
      yaw: -0.1 * offset,
    };
    return posedLook(kind, won ? "victory" : "defeat", place, time + rank * 23);
  }
}

/** Fighters face each other across the middle of the stage. */
export function titleLook(stage: Arena, kind: FighterKind, index: number, time: number): Look {
  const side = index % 2 === 0 ? -1 : 1;
  const row = Math.floor(index / 2);
  const x = middleOf(stage) + side * (TITLE_AISLE + row * TITLE_GAP);
  const place = { x, y: stage.mainFloor.y, z: 0.4 - row * 0.2, yaw: -side * 0.75 };
  return posedLook(kind, "idle", place, time + index * 17);
}

/** It drifts from side to side with `seconds`. */
export function titleBox(stage: Arena, seconds: number): Box {
  const x = middleOf(stage) + 0.3 * Math.sin(seconds * 0.21);
  const room = TITLE_AISLE + TITLE_GAP + 1.3 + 0.2 * Math.cos(seconds * 0.13);
  const { y } = stage.mainFloor;
  return { left: x - room, right: x + room, bottom: y - 1.4, top: y + 5 };
}
