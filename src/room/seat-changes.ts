/** In a large room, a status lists only the seats that changed. Whole, each join would cost every client kilobytes. */
import type { RoomStatus } from "../protocol/room-messages.ts";

type Seats = RoomStatus["seats"];

/** Up to this many seats are always listed whole. */
const FEW_SEATS = 8;

/** An occupant's picks are replaced when they change, so each value can be compared as it is. */
const isSame = (a: Seats[number], b: Seats[number] | undefined): boolean =>
  a.name === b?.name &&
  a.bot === b.bot &&
  a.connected === b.connected &&
  a.ready === b.ready &&
  a.wantsRematch === b.wantsRematch &&
  a.picks === b.picks;

/** What to tell a client that was last told `before`. */
export function seatChanges(before: Seats | undefined, seats: Seats): Pick<RoomStatus, "seats" | "emptied"> {
  if (!before || seats.length <= FEW_SEATS) return { seats };
  const left = new Map(before.map((each) => [each.seat, each]));
  const changed = seats.filter((each) => !isSame(each, left.get(each.seat)));
  for (const { seat } of seats) left.delete(seat);
  return { seats: changed, emptied: [...left.keys()] };
}

/** The whole of a status that came after one with the seats `before`. */
export function withAllSeats(before: Seats, { emptied, ...status }: RoomStatus): RoomStatus {
  if (!emptied) return status;
  const replaced = new Set([...emptied, ...status.seats.map(({ seat }) => seat)]);
  const seats = [...before.filter(({ seat }) => !replaced.has(seat)), ...status.seats];
  return { ...status, seats: seats.sort((a, b) => a.seat - b.seat) };
}
