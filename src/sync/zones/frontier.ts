import type { Crossings, Parcel } from "../../sim/parcel.ts";
import type { ZoneArea } from "../../sim/zone-plan.ts";

export type Box = Omit<ZoneArea, "name">;

/** What one wing has for another after a tick. All of it is plain JSON. */
export interface BorderReport {
  /** Each seat that the sender runs, and in which zone. */
  readonly seats: readonly (readonly [seat: number, zone: number])[];
  /** For each of the sender's zones, around where it wants to be shown things. */
  readonly reaches: readonly (readonly [zone: number, boxes: readonly Box[]])[];
  /** They hold until the next report. */
  readonly mirrors: readonly { readonly from: number; readonly to: number; readonly parcel: Parcel }[];
  /** Entities with `SentTo`. They are applied once. */
  readonly events: readonly { readonly to: number; readonly parcel: Parcel }[];
}

/** One client's players with all that they own, as they left a world after `tick`. */
export interface Departure {
  readonly party: readonly number[];
  readonly from: number;
  readonly to: number;
  readonly tick: number;
  readonly parcels: Parcel[];
}

/** What the zones of this host have worked out for one tick. */
export interface LocalBorders {
  readonly tick: number;
  readonly crossings: readonly Crossings[];
  readonly reaches: readonly (readonly Box[])[];
  readonly seats: BorderReport["seats"];
  /** The zone that runs each entity that is mirrored anywhere. */
  readonly origins: ReadonlyMap<Parcel, number>;
  partyOf(seat: number): readonly number[];
  isHomeOf(seat: number): boolean;
}

/** How long someone who has left is still shown where they stood, unless their new wing says that it runs them. */
const SHOWN_TICKS = 180;

/**
 * Where a match's zones are divided among several hosts, each has a wing of them. This is one wing's side of the
 * borders between: reports come in and go out, and players who cross are left in `departures`, in no world at all.
 */
export class Frontier {
  /** By zone, its wing. */
  readonly wings: readonly number[];
  readonly own: number;
  /** By wing, what the last tick has for it. */
  readonly reports = new Map<number, BorderReport>();
  readonly departures: Departure[] = [];
  /** Whether a party that has walked into another wing's zone is to leave now. Until it is, its own zone runs it. */
  mayLeave: (party: readonly number[], zone: number) => boolean = () => false;
  /** The furthest that any wing is known to have got. */
  newestTick = 0;
  private waiting: { readonly wing: number; readonly tick: number; readonly report: BorderReport }[] = [];
  private readonly heard = new Map<number, BorderReport>();
  /** By seat, what stands in for a player between two worlds. */
  private readonly stills = new Map<
    number,
    { readonly zone: number; readonly parcels: readonly Parcel[]; readonly untilTick: number }
  >();

  constructor(wings: readonly number[], own: number) {
    this.wings = wings;
    this.own = own;
  }

  isHere(zone: number): boolean {
    return this.wings[zone] === this.own;
  }

  /** A report waits until this wing has reached its tick, so that no world holds anything from its future. */
  hear(wing: number, tick: number, report: BorderReport): void {
    this.newestTick = Math.max(this.newestTick, tick);
    this.waiting.push({ wing, tick, report });
  }

  /** Takes away what a wing that has fallen silent was showing. */
  forget(wing: number): void {
    this.heard.delete(wing);
    this.waiting = this.waiting.filter((each) => each.wing !== wing);
  }

  /** How many players another wing's zone runs, if that is known. */
  countIn(zone: number): number | undefined {
    return this.heard.get(this.wings[zone] ?? -1)?.seats.filter(([, home]) => home === zone).length;
  }

  reachOf(zone: number): readonly Box[] | undefined {
    return this.heard.get(this.wings[zone] ?? -1)?.reaches.find(([each]) => each === zone)?.[1];
  }

  /** Which zone of another wing runs the entity with this key, which is mirrored here. */
  originOf(key: number): number | undefined {
    for (const { mirrors } of this.heard.values()) {
      const found = mirrors.find(({ parcel }) => parcel.key === key);
      if (found) return found.from;
    }
    return undefined;
  }

  /** Mirrors a party in a zone, standing still, until `thaw` or that tick. */
  freeze({ party, parcels }: Departure, zone: number, untilTick: number): void {
    for (const seat of party)
      this.stills.set(seat, { zone, untilTick, parcels: parcels.filter(({ owner }) => owner === seat + 1) });
  }

  thaw(seat: number): void {
    this.stills.delete(seat);
  }

  /** Takes out of `crossings` what is for other wings, and adds what has come from them. */
  exchange(local: LocalBorders): void {
    this.sendOff(local);
    this.writeReports(local);
    this.takeIn(local);
  }

  private sendOff({ tick, crossings, partyOf }: LocalBorders): void {
    for (const [to, { arrivals }] of crossings.entries()) {
      if (this.isHere(to)) continue;
      for (const { isPlayer, owner, key } of arrivals) {
        const party = partyOf(owner - 1);
        if (!isPlayer || party[0] !== owner - 1) continue;
        const from = crossings.findIndex(({ leaving }) => leaving.includes(key));
        const parcels = arrivals.filter((parcel) => party.includes(parcel.owner - 1));
        const departure = { party, from, to, tick, parcels };
        this.departures.push(departure);
        this.freeze(departure, from, tick + SHOWN_TICKS);
      }
    }
  }

  private writeReports({ crossings, reaches, seats, origins }: LocalBorders): void {
    const own = [...reaches.entries()].filter(([zone]) => this.isHere(zone));
    for (const wing of new Set(this.wings)) {
      if (wing === this.own) continue;
      const theirs = [...crossings.entries()].filter(([zone]) => this.wings[zone] === wing);
      const mirrors = theirs.flatMap(([to, { mirrors }]) =>
        mirrors.map((parcel) => ({ from: origins.get(parcel) ?? to, to, parcel })),
      );
      const events = theirs.flatMap(([to, { arrivals }]) =>
        arrivals.flatMap((parcel) => (parcel.owner === 0 ? { to, parcel } : [])),
      );
      const unsent = this.reports.get(wing)?.events ?? [];
      this.reports.set(wing, { seats, reaches: own, mirrors, events: [...unsent, ...events] });
    }
  }

  private takeIn({ tick, crossings, isHomeOf }: LocalBorders): void {
    for (const { wing, report } of this.waiting.filter((each) => each.tick <= tick)) {
      this.heard.set(wing, report);
      for (const { to, parcel } of report.events) crossings[to]?.arrivals.push(parcel);
      // The wing that a player has just left may still be saying that it runs them.
      for (const [seat] of report.seats) if (!isHomeOf(seat)) this.thaw(seat);
    }
    this.waiting = this.waiting.filter((each) => each.tick > tick);
    for (const { mirrors } of this.heard.values()) {
      for (const { to, parcel } of mirrors)
        if (!isHomeOf(parcel.owner - 1)) crossings[to]?.mirrors.push(parcel);
    }
    for (const [seat, { zone, parcels, untilTick }] of this.stills) {
      if (tick >= untilTick) this.thaw(seat);
      else crossings[zone]?.mirrors.push(...parcels);
    }
  }
}
