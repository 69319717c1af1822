import type { Scene } from "trifulca/client";
import { type Actor, actorsOf, type Content, type Input } from "../rules/index.ts";

export type BrawlScene = Scene<Input, Content>;

/** A player who has a fighter, as of this frame. */
export interface Entrant {
  readonly seat: number;
  readonly name: string;
  readonly bot: boolean;
  /** Its place among those who play at this screen, counted from 1, or 0. */
  readonly local: number;
  /** Its team, or else its seat. It gives the colour. */
  readonly side: number;
  readonly actor: Actor;
}

/** Everyone but the watchers, in the order of their seats. */
export function entrantsOf(scene: BrawlScene): Entrant[] {
  return actorsOf(scene).map((actor) => {
    const { seat, name, bot } = actor.player;
    return { seat, name, bot, local: scene.localSeats.indexOf(seat) + 1, side: actor.score.side, actor };
  });
}

/** Something that is kept for as long as one entrant stays. */
interface Kept {
  dispose(): void;
}

/** Keeps one thing for each entrant, and disposes of it when the seat is left or changes hands. */
export class Roster<Thing extends Kept> {
  private readonly seats = new Map<number, { readonly madeFor: Entrant; readonly thing: Thing }>();
  private readonly make: (entrant: Entrant) => Thing;

  constructor(make: (entrant: Entrant) => Thing) {
    this.make = make;
  }

  /** The entrant's thing, made on first use. */
  of(entrant: Entrant): Thing {
    const kept = this.seats.get(entrant.seat) ?? { madeFor: entrant, thing: this.make(entrant) };
    this.seats.set(entrant.seat, kept);
    return kept.thing;
  }

  /** Call it each frame before `of`. */
  keepOnly(entrants: readonly Entrant[]): void {
    for (const [seat, { madeFor, thing }] of this.seats) {
      if (entrants.some((entrant) => isSame(entrant, madeFor))) continue;
      thing.dispose();
      this.seats.delete(seat);
    }
  }
}

function isSame(a: Entrant, b: Entrant): boolean {
  return (
    a.seat === b.seat &&
    a.name === b.name &&
    a.actor.kind === b.actor.kind &&
    a.side === b.side &&
    a.bot === b.bot &&
    a.local === b.local
  );
}
