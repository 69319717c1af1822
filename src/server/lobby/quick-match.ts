import { randomInt } from "node:crypto";
import type { User } from "../../protocol/accounts.ts";
import { gameNamed } from "../api-routes.ts";
import type { HostedGame } from "../hosted-game.ts";
import { Refused } from "../refused.ts";
import type { LobbyParts } from "./lobby-parts.ts";
import { formGroups, type Seeker } from "./pairing.ts";
import { freeSelf, optionsOf } from "./room-maker.ts";
import { availability, type UserState } from "./user-state.ts";

/** The queue is those users whose state has a search. Any process may match any of them. */
export class QuickMatch {
  private readonly parts: LobbyParts;
  /** Games whose groups are being made. */
  private readonly pairing = new Set<HostedGame>();

  constructor(parts: LobbyParts) {
    this.parts = parts;
  }

  /** It takes the place of a search for another game. Asking again for the same one keeps the wait. */
  async search(user: User, name: string): Promise<void> {
    const { games, identity, ledger } = this.parts;
    const { title, players } = gameNamed(games, name).info;
    if (players.max < 2) throw new Refused(400, `${title} is for one player.`);
    const rating = await identity.ratingOf(user.id, name);
    await ledger.update([user.id], (drafts) => {
      const own = freeSelf(drafts, user);
      if (own.search?.game !== name) own.search = { game: name, rating, sinceMs: Date.now() };
    });
  }

  stop({ id }: User): Promise<void> {
    return this.parts.ledger.update([id], (drafts) => {
      const own = drafts.get(id);
      if (!own?.search) throw new Refused(409, "You are not looking for a match.");
      own.search = undefined;
    });
  }

  /** Makes every match of this game that can be made now. */
  async pair(game: HostedGame): Promise<void> {
    if (this.pairing.has(game)) return;
    const nowMs = Date.now();
    const seekers = this.parts.roster.searching(game.info.name).flatMap((state): Seeker[] => {
      const { user, search } = state;
      if (!search || availability(state) !== "open") return [];
      return [{ id: user.id, rating: search.rating, waitedMs: nowMs - search.sinceMs }];
    });
    this.pairing.add(game);
    try {
      for (const group of formGroups(seekers, game.info.players)) await this.make(game, group);
    } catch (error) {
      // With no space for a room, they keep their places in the queue.
      if (!(error instanceof Refused)) throw error;
    } finally {
      this.pairing.delete(game);
    }
  }

  private make(game: HostedGame, group: readonly Seeker[]): Promise<void> {
    const isSeeking = (state: UserState): boolean =>
      state.search?.game === game.info.name && availability(state) === "open";
    const ids = group.map(({ id }) => id);
    return this.parts.maker.make(ids, (drafts) => {
      const players = [...drafts.values()].filter(isSeeking);
      if (players.length < ids.length) return undefined;
      // The first seat may be worth something, as the first move is.
      players.push(...players.splice(0, randomInt(players.length)));
      return { game, players, kind: "quick", listed: true, options: optionsOf(game) };
    });
  }
}
