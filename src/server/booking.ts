import { randomInt } from "node:crypto";
import * as z from "zod/mini";
import { User } from "../protocol/accounts.ts";
import { ListedRoom } from "../protocol/lobby.ts";
import { ROOM_CODE_ALPHABET } from "../wire/room-limits.ts";

/** A room that the lobby asks for, as against one that opens because someone names it. */
export const Booking = z.object({
  code: z.string(),
  kind: ListedRoom.shape.kind,
  /** Whether the directory shows it. */
  listed: z.boolean(),
  options: z.readonly(ListedRoom.shape.options),
  /** A seat is kept for each, in this order. */
  users: z.readonly(z.array(User)),
});
export type Booking = z.infer<typeof Booking>;

/** How long a seat is kept for someone who has yet to come. A game may take a while to download. */
export const KEPT_MS = 60_000;

const MATCHED_CODE = new RegExp(`^VS-([${ROOM_CODE_ALPHABET}]{4}){2,3}$`);

/** An unlisted room's code is its only lock, so it has 59 bits. */
export function newCode(terms: Pick<Booking, "kind" | "listed">): string {
  const letter = (): string => ROOM_CODE_ALPHABET.charAt(randomInt(ROOM_CODE_ALPHABET.length));
  return (isMatched(terms) ? "VS-" : "") + Array.from({ length: terms.listed ? 8 : 12 }, letter).join("");
}

/** A matched room's code says so itself, so that every node knows not to open it again, with nothing to remember. */
export function isMatchedCode(code: string): boolean {
  return MATCHED_CODE.test(code);
}

/** Whether it was made for certain people to play each other. */
export function isMatched({ kind }: Pick<Booking, "kind">): boolean {
  return kind !== "open";
}

/** Everyone can read a listed room's code, so a matched one seats only its own. An unlisted one's link may be passed on. */
export function seatsUser(booking: Booking, user: User | undefined): boolean {
  return !isMatched(booking) || !booking.listed || booking.users.some(({ id }) => id === user?.id);
}
