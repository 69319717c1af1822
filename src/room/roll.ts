import type { Result } from "../sim/game.ts";

/** `abandoned` is for those who were still playing when a match was cut short. */
export type Outcome = "win" | "loss" | "draw" | "abandoned";

/** Someone who takes a seat in a match. */
export interface Entrant {
  readonly seat: number;
  readonly name: string;
  readonly bot: boolean;
  /** Whose record it counts for. Of a client's seats, only the first has one. */
  readonly user?: string;
}

export interface Participant extends Entrant {
  readonly outcome: Outcome;
  /** From 1, and equal for those who tied. Whoever forfeited comes last. A match with no result gives none. */
  readonly place?: number;
  /** Whether they left, or were put out, before it was decided. That is a loss, whatever the rules say. */
  readonly forfeited: boolean;
}

interface Stay {
  readonly entrant: Entrant;
  readonly fromTick: number;
  untilTick: number;
}

/** Who has held each seat of one match, and when. */
export class Roll {
  private readonly stays: Stay[] = [];

  enter(entrant: Entrant, tick: number): void {
    this.stays.push({ entrant, fromTick: tick, untilTick: Number.POSITIVE_INFINITY });
  }

  leave(seat: number, tick: number): void {
    const stay = this.stays.findLast(({ entrant }) => entrant.seat === seat);
    if (stay) stay.untilTick = tick;
  }

  /** The result's places, with each seat's holder as of when it was decided. */
  placed({ places, decidedTick }: Result, tick: number): Entrant[][] {
    const at = decidedTick ?? tick;
    const held = this.stays.filter(({ fromTick, untilTick }) => fromTick <= at && at < untilTick);
    return places.map((tied) =>
      tied.flatMap((seat) => held.find(({ entrant }) => entrant.seat === seat)?.entrant ?? []),
    );
  }

  /** Best first. It leaves out whoever stayed but got no place, and computer players who made way. */
  participants(result: Result | undefined, tick: number): Participant[] {
    const at = result?.decidedTick ?? tick;
    const leavers = this.stays.filter(({ entrant, untilTick }) => untilTick <= at && !entrant.bot);
    const forfeits = (place?: number): Participant[] =>
      leavers.map(({ entrant }) => ({ ...entrant, outcome: "loss", place, forfeited: true }));
    if (!result) {
      const stayed = this.stays.filter(({ untilTick }) => untilTick > at);
      const abandoned = stayed.map(
        ({ entrant }): Participant => ({ ...entrant, outcome: "abandoned", forfeited: false }),
      );
      return [...abandoned, ...forfeits()];
    }

    const places = this.placed(result, tick);
    const isDraw = places.flat().length > 1 && places.length === 1 && leavers.length === 0;
    const ranked: Participant[] = [];
    for (const [index, tied] of places.entries()) {
      const outcome = result.together ? "win" : isDraw ? "draw" : index === 0 ? "win" : "loss";
      const place = ranked.length + 1;
      for (const entrant of tied) ranked.push({ ...entrant, outcome, place, forfeited: false });
    }
    return [...ranked, ...forfeits(ranked.length + 1)];
  }
}
