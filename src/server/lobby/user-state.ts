import type { User } from "../../protocol/accounts.ts";
import { type Invitation, type Named, type Person, type RoomAddress, roomKey } from "../../protocol/lobby.ts";
import type { Place } from "../room-news.ts";

export interface SentInvitation extends Pick<Invitation, "id" | "to" | "game" | "options" | "private"> {
  readonly expiresAtMs: number;
}

export interface OpenSearch {
  readonly game: string;
  readonly rating: number;
  readonly sinceMs: number;
}

/** A place, with the node that hosts its room. Until that node says so, it is only booked, and for a short while. */
export interface HeldPlace extends Place {
  readonly node?: string;
  readonly bookedUntilMs?: number;
}

/** All that the lobby knows of one user. Times are since 1970, so that they mean the same in every process. */
export interface UserState {
  user: User;
  ratings: Record<string, number>;
  /** The nodes at which they have a lobby socket. */
  nodes: string[];
  places: HeldPlace[];
  /** After they have gone they still show until then, since a hop between pages is not leaving. */
  lingersUntilMs?: number;
  sent: SentInvitation[];
  search?: OpenSearch;
}

export const named = ({ id, name }: Named): Named => ({ id, name });

/** The seat that keeps them from another match. One that they walked away from between matches does not. */
export function busyIn({ places }: UserState): Place | undefined {
  return (
    places.find(({ doing }) => doing === "playing") ??
    places.find(({ doing, away }) => doing === "waiting" && !away)
  );
}

function currentPlace(state: UserState): Place | undefined {
  return busyIn(state) ?? state.places.find(({ doing }) => doing === "watching");
}

/** Whether they have a page open, or are in a match. */
export function isPresent(state: UserState): boolean {
  return state.nodes.length > 0 || currentPlace(state) !== undefined;
}

export function isOnline(state: UserState): boolean {
  return isPresent(state) || state.lingersUntilMs !== undefined;
}

/** Whether there is nothing left to keep. */
export function isBlank(state: UserState): boolean {
  return !isOnline(state) && state.places.length === 0 && state.sent.length === 0;
}

/** Whether a match could be made for them now. It takes a lobby page, to be sent to the room. */
export function availability(state: UserState | undefined): Invitation["state"] {
  if (!state || !isPresent(state)) return "left";
  return state.nodes.length === 0 || busyIn(state) ? "busy" : "open";
}

/** The seat to offer them a way back to. */
export function heldSeat(state: UserState): Place | undefined {
  return busyIn(state) ?? state.places.find(({ doing }) => doing !== "watching");
}

/** What everyone may know of them. */
export function personOf(state: UserState | undefined): Person | undefined {
  if (!state || !isOnline(state)) return undefined;
  const { user, ratings, search } = state;
  const person = { ...named(user), guest: user.guest, ratings };
  const place = search ? undefined : currentPlace(state);
  if (place) {
    const { doing, game, code, listed } = place;
    return { ...person, where: doing, game, code: listed ? code : undefined };
  }
  return search ? { ...person, where: "searching", game: search.game } : { ...person, where: "lobby" };
}

export function dropPlace(state: UserState, room: RoomAddress): void {
  state.places = state.places.filter((place) => roomKey(place) !== roomKey(room));
}
