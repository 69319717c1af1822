import { randomUUID } from "node:crypto";
import type { User } from "../../protocol/accounts.ts";
import { type ListedRoom, type RoomAddress, roomKey } from "../../protocol/lobby.ts";
import { FIRST_RATING } from "../../protocol/records.ts";
import type { Place, RoomObserver } from "../room-news.ts";
import { inBackground, type LobbyParts } from "./lobby-parts.ts";
import { busyIn, dropPlace, isPresent, type UserState } from "./user-state.ts";

const LINGER_MS = 5000;

/** Writes into the shared state who is at this process's sockets and in its rooms. */
export class Attendance implements RoomObserver {
  private readonly parts: LobbyParts;
  private readonly node = randomUUID();
  /** What releases a guest's name, by user and place. */
  private readonly holds = new Map<string, () => void>();

  constructor(parts: LobbyParts) {
    this.parts = parts;
  }

  /** Whether a user has a lobby socket here. Changes asked of the ledger from now on come after this one. */
  setInLobby(user: User, isIn: boolean): void {
    this.update(user, "lobby", isIn, (state) => {
      state.nodes = state.nodes.filter((node) => node !== this.node);
      if (!isIn) return;
      state.nodes.push(this.node);
      state.user = user;
    });
    if (isIn) this.refreshRatings(user);
  }

  onPlace(user: User, room: RoomAddress, place: Place | undefined): void {
    const isNews = !place || !this.holds.has(`${user.id} ${roomKey(room)}`);
    this.update(user, roomKey(room), place !== undefined, (state) => {
      dropPlace(state, room);
      if (place) state.places.push(place);
      if (busyIn(state)) state.search = undefined;
    });
    if (isNews) this.refreshRatings(user);
  }

  onListing(room: RoomAddress, listing: ListedRoom | undefined): void {
    inBackground(this.parts.log, this.parts.presence.publish({ type: "room", room, listing }));
  }

  /** Ends a lingering that is over. A search lasts through a reload, but not once the lobby has been left. */
  async sweep(state: UserState, nowMs: number): Promise<void> {
    const isOver = ({ lingersUntilMs, nodes, search }: UserState): boolean =>
      lingersUntilMs === undefined ? search !== undefined && nodes.length === 0 : lingersUntilMs <= nowMs;
    if (!isOver(state)) return;
    await this.parts.ledger.update([state.user.id], (drafts) => {
      for (const draft of drafts.values()) {
        if (isOver(draft)) Object.assign(draft, { lingersUntilMs: undefined, search: undefined });
      }
    });
  }

  private update(user: User, where: string, isThere: boolean, change: (state: UserState) => void): void {
    const { identity, ledger, log } = this.parts;
    const key = `${user.id} ${where}`;
    const release = this.holds.get(key);
    if (isThere && !release) this.holds.set(key, identity.hold(user.id));
    else if (!isThere && this.holds.delete(key)) release?.();

    const written = ledger.update([user.id], (drafts) => {
      const state = drafts.get(user.id) ?? { user, ratings: {}, nodes: [], places: [], sent: [] };
      const wasPresent = isPresent(state);
      change(state);
      if (isPresent(state)) state.lingersUntilMs = undefined;
      else if (wasPresent) state.lingersUntilMs = Date.now() + LINGER_MS;
      drafts.set(user.id, state);
    });
    inBackground(log, written);
  }

  private refreshRatings({ id }: User): void {
    const { games, identity, ledger, log } = this.parts;
    const lookUps = Array.from(
      games.keys(),
      async (game) => [game, await identity.ratingOf(id, game)] as const,
    );
    const written = Promise.all(lookUps).then((ratings) =>
      ledger.update([id], (drafts) => {
        const state = drafts.get(id);
        if (state)
          state.ratings = Object.fromEntries(ratings.filter(([, rating]) => rating !== FIRST_RATING));
      }),
    );
    inBackground(log, written);
  }
}
