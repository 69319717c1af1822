import { type Fields, TICKS_PER_SECOND, type Values } from "trifulca";
import type { Scene } from "trifulca/client";
import { scoreOf } from "../rules/board.ts";
import { Rules } from "../rules/choices.ts";
import { EMOTE_TICKS } from "../rules/commands.ts";
import { boardOf, Ending, LastMove, Mood, Position, SEATS, Turn } from "../rules/components.ts";
import type { EmoteName } from "./emotes.ts";
import { type Moment, Playback } from "./playback.ts";

export interface Side {
  readonly seat: number;
  readonly name: string;
  readonly score: number;
  readonly local: boolean;
  readonly emote: EmoteName | undefined;
}

/** What one frame shows. Its scores and its ending wait for a chain that is still running. */
export interface Showing {
  readonly time: number;
  readonly rules: Values<typeof Rules.fields>;
  readonly turn: Values<typeof Turn.fields>;
  readonly playback: Playback;
  readonly moment: Moment;
  /** Whether the clock made the last move. */
  readonly forced: boolean;
  readonly ending: Values<typeof Ending.fields> | undefined;
  readonly sides: readonly Side[];
  /** The seat whose turn it is, or whose chain is running. */
  readonly active: number;
  /** The seat that this page's pointer and buttons act for. */
  readonly own: number | undefined;
  /** Whether `own` may move now. */
  readonly mayMove: boolean;
  readonly secondsLeft: number | undefined;
}

/** Reads one match's scenes. It needs none of the earlier ones, but for the name of a player who has left. */
export class Reader {
  private readonly names = ["Blue", "Orange"];
  private last: { readonly moves: number; readonly playback: Playback } | undefined;

  read(scene: Scene<Fields, unknown>): Showing {
    const { root, time, localSeats } = scene;
    const turn = scene.get(root, Turn);
    const move = scene.find(root, LastMove);
    if (!this.last || this.last.moves !== turn.moves) {
      const copy = move && { seat: move.seat, cell: move.cell, tick: move.tick, before: move.before };
      this.last = {
        moves: turn.moves,
        playback: new Playback(boardOf(scene), scene.get(root, Position).cells, copy),
      };
    }
    const { playback } = this.last;
    const ending = scene.find(root, Ending);
    // An open turn means that the host has seen the chain out, even if this page's clock is a little behind.
    const shown = playback.at(time);
    const moment = turn.open && !shown.settled ? { ...shown, settled: true } : shown;
    const active = moment.settled ? turn.seat : 1 - turn.seat;
    const own = localSeats.includes(active) ? active : localSeats[0];
    const sides = SEATS.map((seat): Side => {
      const player = scene.player(seat);
      const mood = player && scene.find(player.entity, Mood);
      const name = player?.name ?? this.names[seat] ?? "";
      this.names[seat] = name;
      const emote = mood && time < mood.tick + EMOTE_TICKS ? mood.emote : undefined;
      return { seat, name, emote, score: scoreOf(moment.scored, seat), local: localSeats.includes(seat) };
    });
    return {
      time,
      rules: scene.get(root, Rules),
      turn,
      playback,
      moment,
      forced: move?.forced ?? false,
      ending: moment.settled ? ending : undefined,
      sides,
      active,
      own,
      mayMove: turn.open && own === turn.seat,
      secondsLeft:
        turn.open && turn.untilTick > 0 ? Math.max(0, turn.untilTick - time) / TICKS_PER_SECOND : undefined,
    };
  }
}
