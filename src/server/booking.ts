import { randomInt } from "node:crypto";
import type { User } from "../protocol/accounts.ts";
import type { ListedRoom } from "../protocol/lobby.ts";
import type { Chosen } from "../sim/choice-form.ts";
import { ROOM_CODE_ALPHABET } from "../wire/room-limits.ts";

/** A room that the lobby asks for, as against one that opens because someone names it. */
export interface Booking {
  readonly code: string;
  readonly kind: ListedRoom["kind"];
  /** Whether the directory shows it. */
  readonly listed: boolean;
  readonly options: Chosen;
  /** A seat is kept for each, in this order. */
  readonly users: readonly User[];
}

/** How long a seat is kept for someone who has yet to come. A game may take a while to download. */
export const KEPT_MS = 60_000;

/** An unlisted room's code is its only lock, so it has 59 bits. */
export function newCode(listed: boolean): string {
  const letter = (): string => ROOM_CODE_ALPHABET.charAt(randomInt(ROOM_CODE_ALPHABET.length));
  return Array.from({ length: listed ? 8 : 12 }, letter).join("");
}

/** Whether it was made for certain people to play each other. */
export function isMatched({ kind }: Booking): boolean {
  return kind !== "open";
}

/** Everyone can read a listed room's code, so a matched one seats only its own. An unlisted one's link may be passed on. */
export function seatsUser(booking: Booking, user: User | undefined): boolean {
  return !isMatched(booking) || !booking.listed || booking.users.some(({ id }) => id === user?.id);
}
