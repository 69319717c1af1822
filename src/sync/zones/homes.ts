import type { ZoneArea, ZonePlan } from "../../sim/zone-plan.ts";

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

/** Which zone runs each seat. The seats of one client are a party, and are always in the same one. */
export class Homes {
  private readonly plan: ZonePlan;
  private readonly zones = new Map<number, number>();
  private readonly parties = new Map<number, readonly number[]>();
  private readonly counts: number[];

  constructor(plan: ZonePlan) {
    this.plan = plan;
    this.counts = plan.areas.map(() => 0);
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

  /** Moves a party if this is its first player, and they have gone into another zone that has space. */
  follow(seat: number, x: number, y: number): void {
    const { areas, overlap } = this.plan;
    const party = this.parties.get(seat);
    const home = areas[this.of(seat) ?? -1];
    if (party?.[0] !== seat || !home || isWithin(home, x, y, overlap * MARGIN)) return;
    const zone = areas.findIndex((area) => isWithin(area, x, y, 0));
    if (zone < 0 || !this.hasSpace(zone, party.length)) return;
    for (const each of party) if (this.zones.has(each)) this.put(each, zone);
  }

  private hasSpace(zone: number, seats: number): boolean {
    return (this.counts[zone] ?? 0) + seats <= (this.plan.capacity ?? Number.POSITIVE_INFINITY);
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
