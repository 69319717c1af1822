import type { ZoneArea, ZonePlan } from "../../sim/zone-plan.ts";
import type { Frontier } from "./frontier.ts";

/** A player crosses only once they are this share of the overlap out of their zone, so that pacing on a border is free. */
const MARGIN = 1 / 8;

export function isWithin(
  { left, bottom, right, top }: Omit<ZoneArea, "name">,
  x: number,
  y: number,
  margin: number,
): boolean {
  return x >= left - margin && x < right + margin && y >= bottom - margin && y < top + margin;
}

export interface Whereabouts {
  readonly seat: number;
  readonly x: number;
  readonly y: number;
}

interface Wish {
  readonly party: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** Others who wait, and whose moves would lead from where `wish` goes back to where it starts. All can then go at once. */
function ringOf({ party, from, to }: Wish, waiting: readonly Wish[]): Wish[] | undefined {
  const paths = new Map<number, Wish[]>([[to, []]]);
  for (const [zone, path] of paths) {
    if (zone === from) return path;
    for (const next of waiting) {
      if (next.from === zone && next.party.length === party.length && !paths.has(next.to))
        paths.set(next.to, [...path, next]);
    }
  }
  return undefined;
}

/** Which zone runs each seat. The seats of one client are a party, and are always in the same one. */
export class Homes {
  private readonly plan: ZonePlan;
  private readonly zones = new Map<number, number>();
  private readonly parties = new Map<number, readonly number[]>();
  private readonly counts: number[];
  private readonly frontier: Frontier | undefined;

  constructor(plan: ZonePlan, frontier?: Frontier) {
    this.plan = plan;
    this.frontier = frontier;
    // Another wing's zone is full to newcomers.
    this.counts = plan.areas.map((_, zone) => (frontier?.isHere(zone) === false ? Number.MAX_VALUE : 0));
  }

  of(seat: number): number | undefined {
    return this.zones.get(seat);
  }

  partyOf(seat: number): readonly number[] {
    return this.parties.get(seat) ?? [];
  }

  /** Gives a newcomer the zone of their party, or else the first with space for it, or else the emptiest. */
  enter(seat: number, party: readonly number[], wanted?: number): number {
    const { counts } = this;
    const roomy = counts.findIndex((_, zone) => this.hasSpace(zone, party.length));
    const zone =
      wanted ?? this.of(party[0] ?? seat) ?? (roomy >= 0 ? roomy : counts.indexOf(Math.min(...counts)));
    this.parties.set(seat, party);
    this.put(seat, zone);
    return zone;
  }

  leave(seat: number): void {
    this.put(seat, undefined);
    this.parties.delete(seat);
  }

  /** Moves the party of each first player who has gone into another zone, as far as space allows. */
  follow(players: readonly Whereabouts[]): void {
    const { areas, overlap } = this.plan;
    const waiting: Wish[] = [];
    for (const { seat, x, y } of players) {
      const [party, from = -1] = [this.partyOf(seat), this.of(seat)];
      const home = areas[from];
      if (party[0] !== seat || !home || isWithin(home, x, y, overlap * MARGIN)) continue;
      const to = areas.findIndex((area) => isWithin(area, x, y, 0));
      if (to < 0) continue;
      const wish = { party, from, to };
      if (this.frontier?.isHere(to) === false) {
        if (this.frontier.mayLeave(party, to)) this.grant(wish, waiting);
        continue;
      }
      const ring = this.hasSpace(to, party.length) ? [] : ringOf(wish, waiting);
      if (!ring) waiting.push(wish);
      else for (const each of [wish, ...ring]) this.grant(each, waiting);
    }
  }

  private grant(wish: Wish, waiting: Wish[]): void {
    if (waiting.includes(wish)) waiting.splice(waiting.indexOf(wish), 1);
    for (const seat of wish.party) if (this.zones.has(seat)) this.put(seat, wish.to);
  }

  hasSpace(zone: number, seats: number): boolean {
    return (this.counts[zone] ?? 0) + seats <= (this.plan.capacity ?? Number.MAX_SAFE_INTEGER);
  }

  private put(seat: number, zone: number | undefined): void {
    const { counts, zones } = this;
    const before = zones.get(seat);
    if (before !== undefined) counts[before] = (counts[before] ?? 0) - 1;
    if (zone === undefined) zones.delete(seat);
    else {
      zones.set(seat, zone);
      counts[zone] = (counts[zone] ?? 0) + 1;
    }
  }
}
