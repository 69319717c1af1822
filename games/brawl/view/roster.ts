import type { Scene } from "trifulca/client";
import {
  Body,
  type BodyState,
  type Content,
  Fighter,
  type FighterKind,
  type FighterState,
  type Input,
  kindOf,
  Score,
  type ScoreState,
} from "../rules/index.ts";

export type BrawlScene = Scene<Input, Content>;

/** A player who has a fighter. `body`, `fighter` and `score` are the scene's live values. */
export interface Entrant {
  readonly seat: number;
  readonly name: string;
  readonly bot: boolean;
  readonly local: boolean;
  readonly kind: FighterKind;
  readonly body: BodyState;
  readonly fighter: FighterState;
  readonly score: ScoreState;
}

/** Everyone but the watchers, in the order of their seats. */
export function entrantsOf(scene: BrawlScene): Entrant[] {
  const entrants: Entrant[] = [];
  for (const { seat, name, bot, entity } of scene.players) {
    const fighter = scene.find(entity, Fighter);
    if (!fighter) continue;
    entrants.push({
      seat,
      name,
      bot,
      local: scene.localSeats.includes(seat),
      kind: kindOf(scene, fighter),
      body: scene.get(entity, Body),
      fighter,
      score: scene.get(entity, Score),
    });
  }
  return entrants;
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
    a.seat === b.seat && a.name === b.name && a.kind === b.kind && a.bot === b.bot && a.local === b.local
  );
}
