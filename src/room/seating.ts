import { numberedName } from "../protocol/names.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { Member } from "./member.ts";

export interface Occupant {
  readonly seat: number;
  readonly name: string;
  /** The name before it was made to differ from the others. */
  readonly wantedName: string;
  /** Undefined for a computer player. */
  readonly member: Member | undefined;
  picks: Chosen;
  ready: boolean;
  /** A computer player that nobody asked for, seated only to make up the numbers. */
  standsIn?: boolean;
}

/** Who holds each of a room's seats. */
export class Seating {
  /** Those of players who are in another wing of the match. */
  lent: ReadonlySet<number> = new Set();
  private readonly seats: (Occupant | undefined)[];

  constructor(seatCount: number) {
    this.seats = Array(seatCount).fill(undefined);
  }

  /** Each seat that is held, in order. */
  get taken(): Occupant[] {
    return this.seats.filter((occupant) => occupant !== undefined);
  }

  at(seat: number): Occupant | undefined {
    return this.seats[seat];
  }

  get botCount(): number {
    return this.taken.filter(({ member }) => !member).length;
  }

  get firstEmpty(): number | undefined {
    return this.empties[0];
  }

  private get empties(): number[] {
    return [...this.seats.keys()].filter((seat) => !this.seats[seat] && !this.lent.has(seat));
  }

  /** Seats for people, or undefined if there are too few: the empty ones, and then those of computer players. */
  findForPeople(count: number): number[] | undefined {
    const ofBots = this.taken.filter(({ member }) => !member).map(({ seat }) => seat);
    const seats = [...this.empties, ...ofBots.reverse()].slice(0, count);
    return seats.length === count ? seats : undefined;
  }

  /** A name that another seat has gets a number. */
  fill(seat: number, wanted: string, picks: Chosen, member?: Member): void {
    const isTaken = (name: string): boolean => this.seats.some((occupant) => occupant?.name === name);
    let name = wanted;
    for (let count = 2; isTaken(name); count++) name = numberedName(wanted, count);
    this.seats[seat] = { seat, name, wantedName: wanted, member, picks, ready: false };
  }

  empty(seat: number): void {
    this.seats[seat] = undefined;
  }
}
