import type { User } from "../../protocol/accounts.ts";
import { type ListedRoom, type RoomAddress, roomKey } from "../../protocol/lobby.ts";
import { FIRST_RATING } from "../../protocol/records.ts";
import type { Place, RoomObserver } from "../room-news.ts";
import { inBackground, type LobbyParts } from "./lobby-parts.ts";
import { busyIn, isPresent, type UserState } from "./user-state.ts";

const LINGER_MS = 5000;

/** What is so of one user at this node. */
export interface Share {
  user: User;
  isInLobby: boolean;
  /** By `roomKey`. */
  readonly places: Map<string, Place>;
  /** Sets a guest's name free. */
  readonly release: () => void;
}

/** Keeps who is at this node's sockets and in its rooms, and writes that into the shared state. */
export class Attendance implements RoomObserver {
  readonly shares = new Map<string, Share>();
  readonly listings = new Map<string, ListedRoom>();
  private readonly parts: LobbyParts;
  private readonly node: string;

  constructor(parts: LobbyParts) {
    this.parts = parts;
    this.node = parts.cluster.id;
  }

  /** Whether a user has a lobby socket here. Changes asked of the ledger from now on come after this one. */
  setInLobby(user: User, isInLobby: boolean): void {
    this.keep(user, (share) => Object.assign(share, { user, isInLobby }));
    this.write(user, (state) => this.markInLobby(state, isInLobby ? user : undefined));
    if (isInLobby) this.refreshRatings(user);
  }

  onPlace(user: User, room: RoomAddress, place: Place | undefined): void {
    const key = roomKey(room);
    const isNews = !place || !this.shares.get(user.id)?.places.has(key);
    this.keep(user, ({ places }) => (place ? places.set(key, place) : places.delete(key)));
    this.write(user, (state) => this.markPlace(state, key, place));
    if (isNews) this.refreshRatings(user);
  }

  onListing(room: RoomAddress, listing: ListedRoom | undefined): void {
    if (listing) this.listings.set(roomKey(room), listing);
    else this.listings.delete(roomKey(room));
    const entry = listing && { node: this.node, listing };
    inBackground(this.parts.log, this.parts.presence.publish({ type: "room", room, entry }));
  }

  /** Writes all that is so of a user here anew. If the shared state has lost them, `former` gives back the rest. */
  rewrite(user: User, former: UserState | undefined): void {
    const { node } = this;
    this.write(user, (state) => {
      const share = this.shares.get(user.id);
      if (former && share?.isInLobby && state.nodes.length === 0) {
        state.search ??= former.search;
        if (state.sent.length === 0) state.sent = former.sent;
      }
      state.ratings = { ...former?.ratings, ...state.ratings };
      state.places = state.places.filter((place) => place.node !== node);
      this.markInLobby(state, share?.isInLobby ? share.user : undefined);
      for (const [key, place] of share?.places ?? []) this.markPlace(state, key, place);
    });
    if (!former) this.refreshRatings(user);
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

  private keep(user: User, change: (share: Share) => unknown): void {
    const share = this.shares.get(user.id) ?? {
      user,
      isInLobby: false,
      places: new Map(),
      release: this.parts.identity.hold(user.id),
    };
    change(share);
    this.shares.set(user.id, share);
    if (share.isInLobby || share.places.size > 0) return;
    this.shares.delete(user.id);
    share.release();
  }

  private markInLobby(state: UserState, user: User | undefined): void {
    state.nodes = state.nodes.filter((node) => node !== this.node);
    if (!user) return;
    state.nodes.push(this.node);
    state.user = user;
  }

  /** It takes the place of a booking. A room of the same code that has opened at another node is not its business. */
  private markPlace(state: UserState, key: string, place: Place | undefined): void {
    const { node } = this;
    state.places = state.places.filter((held) => roomKey(held) !== key || (held.node ?? node) !== node);
    if (place) state.places.push({ ...place, node });
  }

  private write(user: User, change: (state: UserState) => void): void {
    const written = this.parts.ledger.update([user.id], (drafts) => {
      const state = drafts.get(user.id) ?? { user, ratings: {}, nodes: [], places: [], sent: [] };
      const wasPresent = isPresent(state);
      change(state);
      if (busyIn(state)) state.search = undefined;
      if (isPresent(state)) state.lingersUntilMs = undefined;
      else if (wasPresent) state.lingersUntilMs = Date.now() + LINGER_MS;
      drafts.set(user.id, state);
    });
    inBackground(this.parts.log, written);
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
