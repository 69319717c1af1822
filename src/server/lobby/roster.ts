import type { Invitation, LobbyMessage } from "../../protocol/lobby.ts";
import { ratingRange } from "./pairing.ts";
import type { DirectoryEntry } from "./presence.ts";
import { availability, heldSeat, named, type SentInvitation, type UserState } from "./user-state.ts";

export type Yours = Extract<LobbyMessage, { type: "yours" }>;

function addTo(index: Map<string, Set<string>>, key: string, id: string): void {
  index.set(key, (index.get(key) ?? new Set<string>()).add(id));
}

function removeFrom(index: Map<string, Set<string>>, key: string, id: string): void {
  index.get(key)?.delete(id);
  if (index.get(key)?.size === 0) index.delete(key);
}

/** This process's copy of the shared state. It may lag, so it serves to show and to find, and never to decide. */
export class Roster {
  /** By `roomKey`. */
  readonly rooms = new Map<string, DirectoryEntry>();
  private readonly states = new Map<string, UserState>();
  private readonly inviters = new Map<string, Set<string>>();
  private readonly searchers = new Map<string, Set<string>>();

  get(id: string): UserState | undefined {
    return this.states.get(id);
  }

  all(): Iterable<UserState> {
    return this.states.values();
  }

  /** Returns those whose `yours` may differ for it. */
  set(id: string, state: UserState | undefined): string[] {
    const before = this.states.get(id);
    for (const { to } of before?.sent ?? []) removeFrom(this.inviters, to.id, id);
    if (before?.search) removeFrom(this.searchers, before.search.game, id);
    for (const { to } of state?.sent ?? []) addTo(this.inviters, to.id, id);
    if (state?.search) addTo(this.searchers, state.search.game, id);
    if (state) this.states.set(id, state);
    else this.states.delete(id);
    const invited = [...(before?.sent ?? []), ...(state?.sent ?? [])].map(({ to }) => to.id);
    return [id, ...invited, ...(this.inviters.get(id) ?? [])];
  }

  searching(game: string): UserState[] {
    return this.statesOf(this.searchers.get(game));
  }

  /** Those who have invited a user. */
  invitersOf(id: string): UserState[] {
    return this.statesOf(this.inviters.get(id));
  }

  yours(id: string, nowMs: number): Yours {
    const own = this.states.get(id);
    const show = (from: UserState, { expiresAtMs, ...sent }: SentInvitation): Invitation => ({
      ...sent,
      from: named(from.user),
      state: availability(from === own ? this.states.get(sent.to.id) : from),
      expiresInMs: Math.max(0, expiresAtMs - nowMs),
    });
    const received = this.invitersOf(id)
      .flatMap((from) => from.sent.filter(({ to }) => to.id === id).map((sent) => show(from, sent)))
      .sort((a, b) => a.expiresInMs - b.expiresInMs);
    const yours: Yours = { type: "yours", received, sent: own?.sent.map((sent) => show(own, sent)) ?? [] };
    const seat = own && heldSeat(own);
    if (seat) yours.room = { game: seat.game, code: seat.code };
    if (own?.search) {
      const { game, rating, sinceMs } = own.search;
      const waitedMs = Math.max(0, nowMs - sinceMs);
      const others = (this.searchers.get(game)?.size ?? 1) - 1;
      yours.search = { game, rating, waitedMs, range: ratingRange(waitedMs), others };
    }
    return yours;
  }

  private statesOf(ids: Iterable<string> = []): UserState[] {
    return [...ids].flatMap((id) => this.states.get(id) ?? []);
  }
}
