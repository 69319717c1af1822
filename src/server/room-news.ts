import { isDeepStrictEqual } from "node:util";
import type { User } from "../protocol/accounts.ts";
import type { ListedRoom, RoomAddress } from "../protocol/lobby.ts";
import type { Host } from "../room/host.ts";
import type { Member } from "../room/member.ts";
import { type Booking, isMatched } from "./booking.ts";

/** What a user does in one room. */
export interface Place extends RoomAddress {
  readonly doing: "waiting" | "playing" | "watching";
  readonly listed: boolean;
  /** They were here, and their link is gone. Their seat is held for the grace. */
  readonly away: boolean;
}

/** Hears of each difference once. `undefined` means that it is no more. */
export interface RoomObserver {
  onListing(room: RoomAddress, listing: ListedRoom | undefined): void;
  onPlace(user: User, room: RoomAddress, place: Place | undefined): void;
}

/** Tells the lobby what has changed in one room. */
export class RoomNews {
  private readonly address: RoomAddress;
  private readonly booking: Booking | undefined;
  private readonly seats: number;
  private readonly observer: RoomObserver;
  private listing: ListedRoom | undefined;
  private places = new Map<string, readonly [User, Place]>();

  constructor(address: RoomAddress, booking: Booking | undefined, seats: number, observer: RoomObserver) {
    this.address = address;
    this.booking = booking;
    this.seats = seats;
    this.observer = observer;
  }

  /** `users` are the members who are here as themselves. */
  update(host: Host, users: Iterable<readonly [Member, User]>): void {
    const { address, observer, places: before } = this;
    const listing = this.listingOf(host);
    if (!isDeepStrictEqual(listing, this.listing)) observer.onListing(address, listing);
    this.listing = listing;

    this.places = new Map();
    for (const [member, user] of users) {
      const place = this.placeOf(member, host);
      const [, other] = this.places.get(user.id) ?? [];
      if (place && (!other || weight(place) > weight(other))) this.places.set(user.id, [user, place]);
    }
    for (const [id, [user]] of before) if (!this.places.has(id)) observer.onPlace(user, address, undefined);
    for (const [id, [user, place]] of this.places) {
      if (!isDeepStrictEqual(place, before.get(id)?.[1])) observer.onPlace(user, address, place);
    }
  }

  private listingOf(host: Host): ListedRoom | undefined {
    const { address, booking, seats } = this;
    if (!booking?.listed) return undefined;
    const held = [...host.members].flatMap(({ settings }) => settings.seats);
    const people = new Set([...held, ...host.seating.lent]).size;
    if (people === 0) return undefined;
    const status = host.status();
    const { phase, spectators, options } = status;
    const players = status.seats.map(({ name, bot }) => ({ name, bot }));
    const freeSeats = isMatched(booking) ? 0 : seats - people;
    return { ...address, kind: booking.kind, phase, players, seats, freeSeats, spectators, options };
  }

  private placeOf({ session, arrived, connected, isSpectator }: Member, { phase }: Host): Place | undefined {
    const away = arrived && !connected;
    if (session.ending || (isSpectator && away)) return undefined;
    const doing = isSpectator ? "watching" : phase === "playing" ? "playing" : "waiting";
    return { ...this.address, doing, listed: this.booking?.listed ?? false, away };
  }
}

/** Of a user's two tabs in one room, the heavier says what they do. */
function weight({ doing, away }: Place): number {
  return doing === "watching" ? 0 : away ? 1 : 2;
}
