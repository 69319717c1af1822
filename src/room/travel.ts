import type { Chosen } from "../sim/choice-form.ts";
import type { Borders } from "../sync/zones/borders.ts";
import type { Departure, Frontier } from "../sync/zones/frontier.ts";
import type { Admission, Host } from "./host.ts";
import type { HostMatch } from "./host-match.ts";
import type { Member } from "./member.ts";

/** A client on its way to another wing, as plain JSON. */
export interface Traveller {
  readonly departure: Departure;
  readonly admission: Admission;
}

/** After a crossing that failed, how long a player stays before the next try. */
const RETRY_TICKS = 180;
/** The most ticks that a wing which is behind runs on top of each of its own. */
const MOST_EXTRA_TICKS = 4;
/** One that is further behind than this skips ahead, once its zones have had as long to set themselves up. */
const LONGEST_CATCH_UP_TICKS = 120;

/**
 * Takes players out of one wing of a match, and into it. They enter a world only when their client has connected to
 * it, and the client hears of one place only, so no message that is lost can leave them in two.
 */
export class Travel {
  private readonly host: Host;
  private readonly match: HostMatch;
  private readonly borders: Borders;
  private readonly frontier: Frontier;
  private readonly awaited = new Map<Member, Departure>();
  private readonly stayingUntilTick = new WeakMap<Member, number>();

  /** `accepts` says whether the wing of that zone is taking players just now. */
  constructor(
    host: Host,
    match: HostMatch,
    borders: Borders,
    frontier: Frontier,
    accepts: (zone: number) => boolean,
  ) {
    this.host = host;
    this.match = match;
    this.borders = borders;
    this.frontier = frontier;
    frontier.mayLeave = ([seat = -1, ...rest], zone) => {
      const member = host.seating.at(seat)?.member;
      if (!member?.connected || match.clockTick < (this.stayingUntilTick.get(member) ?? 0)) return false;
      const count = frontier.countIn(zone);
      return count !== undefined && count + 1 + rest.length <= borders.capacity && accepts(zone);
    };
  }

  /** Call it before the host's tick. An exception from the game's rules comes out of it. */
  beforeTick(nowMs: number): void {
    const { match, frontier } = this;
    if (Math.min(match.clockTick, frontier.newestTick - match.clockTick) > LONGEST_CATCH_UP_TICKS)
      match.skipTo(frontier.newestTick);
    for (let extra = 0; extra < MOST_EXTRA_TICKS && match.nextTick < frontier.newestTick; extra++)
      match.step(nowMs);
    for (const [member, departure] of this.awaited) {
      if (member.session.ending) this.giveUp(departure);
      else if (member.arrived && departure.tick <= match.clockTick) this.land(departure);
      else continue;
      this.awaited.delete(member);
    }
  }

  /** Those who have left the world since the last call. Each must be sent on, or else taken back. */
  takeLeavers(): [Member, Traveller][] {
    const { seating } = this.host;
    return this.frontier.departures.splice(0).flatMap((departure): [Member, Traveller][] => {
      const occupants = departure.party.flatMap((seat) => seating.at(seat) ?? []);
      const member = occupants[0]?.member;
      if (!member) return [];
      const { capBytesPerSecond: cap, ...settings } = member.settings;
      const admission = {
        ...settings,
        capBytesPerSecond: Number.isFinite(cap) ? cap : undefined,
        names: occupants.map(({ name }) => name),
        picks: occupants.map(({ picks }): Chosen => picks),
      };
      return [[member, { departure, admission }]];
    });
  }

  /** Puts a leaver back as they were, since the other wing did not say that it has them. */
  takeBack(member: Member, departure: Departure): void {
    if (member.session.ending) return;
    this.stayingUntilTick.set(member, this.match.clockTick + RETRY_TICKS);
    this.borders.land(departure, departure.from);
    for (const seat of departure.party) this.match.inputs.get(seat)?.repeat(this.match.nextTick);
  }

  hasSpaceFor({ party, to }: Departure): boolean {
    return this.frontier.isHere(to) && this.borders.hasSpace(to, party.length);
  }

  /** `member` has been admitted to the party's seats. Its players enter the world once it has connected. */
  expect(member: Member, { departure, admission }: Traveller): void {
    const { party, to } = departure;
    for (const [index, seat] of party.entries()) {
      this.match.seat({ seat, name: admission.names[index] ?? "", bot: false });
      this.borders.enter(seat, party, to);
    }
    this.frontier.freeze(departure, to, Number.POSITIVE_INFINITY);
    this.awaited.set(member, departure);
  }

  /** They never were in this world, so its rules do not hear that they leave. */
  private giveUp({ party }: Departure): void {
    for (const seat of party) {
      this.frontier.thaw(seat);
      this.match.inputs.delete(seat);
      this.borders.leave(seat);
    }
  }

  /** What was held at the border stays held until the client speaks again, so that a jump across it is not cut short. */
  private land(departure: Departure): void {
    const { match } = this;
    const { schema } = match.simulation.game;
    this.borders.land(departure, departure.to);
    for (const { isPlayer, owner, rows } of departure.parcels) {
      const held = isPlayer && rows.find(({ component }) => component === schema.indexOf(schema.input));
      if (held) match.inputs.get(owner - 1)?.inherit(held.words, match.nextTick);
    }
  }
}
