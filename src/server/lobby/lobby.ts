import { randomUUID } from "node:crypto";
import type { User } from "../../protocol/accounts.ts";
import { LOBBY_CLOSE, type LobbyRequest } from "../../protocol/lobby.ts";
import { gameNamed } from "../api-routes.ts";
import type { Usher } from "../cluster/usher.ts";
import type { Rooms } from "../rooms.ts";
import { Allowances } from "./allowances.ts";
import { Attendance } from "./attendance.ts";
import { Audience } from "./audience.ts";
import { Audit } from "./audit.ts";
import { buryTheDead } from "./burial.ts";
import { Invitations } from "./invitations.ts";
import { Ledger } from "./ledger.ts";
import { inBackground, type LobbyParts } from "./lobby-parts.ts";
import type { PresenceEvent, Snapshot } from "./presence.ts";
import { QuickMatch } from "./quick-match.ts";
import { freeSelf, optionsOf, RoomMaker } from "./room-maker.ts";
import { Roster } from "./roster.ts";
import { Tab, type TabLink } from "./tab.ts";
import { named } from "./user-state.ts";

const MOST_TABS = 10_000;
const MOST_TABS_EACH = 16;
const SWEEP_EVERY_MS = 1000;

export interface LobbyOptions
  extends Pick<LobbyParts, "games" | "identity" | "cluster" | "presence" | "log"> {
  readonly rooms: Rooms;
  readonly usher: Usher;
}

/** What the owner of a lobby socket calls as things happen to it. */
export interface TabPort {
  /** `undefined` stands for a message that is not text. */
  receive(text: string | undefined): void;
  end(): void;
}

/** One process's share of the lobby. Those that have the same presence make one lobby between them. */
export class Lobby {
  private readonly parts: LobbyParts;
  private readonly audience: Audience;
  private readonly attendance: Attendance;
  private readonly invitations: Invitations;
  private readonly quickMatch: QuickMatch;
  private readonly allowances = new Allowances();
  private readonly audit: Audit;
  private readonly rooms: Rooms;
  private following = Promise.resolve();
  private unfollow: (() => void) | undefined;
  private sweeper: NodeJS.Timeout | undefined;

  private constructor({ rooms, usher, ...options }: LobbyOptions) {
    const ledger = new Ledger(options.presence);
    const maker = new RoomMaker(ledger, options.presence, usher);
    this.rooms = rooms;
    this.parts = { ...options, ledger, maker, roster: new Roster() };
    this.audience = new Audience(this.parts.roster);
    this.attendance = new Attendance(this.parts);
    this.audit = new Audit(this.parts, this.attendance);
    this.invitations = new Invitations(this.parts);
    this.quickMatch = new QuickMatch(this.parts);
  }

  static async open(options: LobbyOptions): Promise<Lobby> {
    const { rooms, presence, identity, cluster, log } = options;
    const lobby = new Lobby(options);
    rooms.observer = lobby.attendance;
    identity.onChange((userId) => {
      // If the others cannot be told, this node's own sockets are checked all the same.
      presence.publish({ type: "session", userId }).catch(() => lobby.checkSessions(userId));
    });
    await lobby.follow();
    cluster.on("return", () => inBackground(log, lobby.follow()));
    lobby.sweeper = setInterval(() => lobby.sweep(), SWEEP_EVERY_MS).unref();
    return lobby;
  }

  /** Lets a page in, or closes its link with the reason. Without a user, it may only look. */
  connect(link: TabLink, user: User | undefined): TabPort | undefined {
    const { audience, attendance } = this;
    if (audience.tabs.size >= MOST_TABS)
      return void link.close(LOBBY_CLOSE.refused, "The lobby is full. Try again later.");
    if (user && audience.tabsOf(user.id).length >= MOST_TABS_EACH)
      return void link.close(LOBBY_CLOSE.refused, `You have ${MOST_TABS_EACH} tabs in the lobby. Close one.`);
    const tab = new Tab(link, user, (who, request) => this.act(who, request), this.parts.log);
    audience.add(tab);
    if (user) attendance.setInLobby(user, true);
    return {
      receive: (text) => tab.receive(text),
      end() {
        if (!audience.tabs.has(tab)) return;
        audience.remove(tab);
        if (user && audience.tabsOf(user.id).length === 0) attendance.setInLobby(user, false);
      },
    };
  }

  /** Resolves once the shared state no longer has this node's pages. */
  async close(): Promise<void> {
    const { audience, attendance } = this;
    clearInterval(this.sweeper);
    this.unfollow?.();
    audience.stop();
    for (const tab of audience.tabs) {
      audience.remove(tab);
      if (tab.user) attendance.setInLobby(tab.user, false);
      tab.link.close(LOBBY_CLOSE.stopped, "The server has stopped.");
    }
    await this.parts.ledger.settled();
  }

  /** Takes the whole shared state anew, and writes back whatever it lacks of this node. */
  private follow(): Promise<void> {
    const { presence, roster } = this.parts;
    const followed = this.following.then(async () => {
      this.unfollow?.();
      this.unfollow = undefined;
      const formers = new Map(Array.from(roster.all(), (state) => [state.user.id, state]));
      this.unfollow = await presence.follow((news) => this.hear(news));
      this.audit.restore(formers);
    });
    this.following = followed.catch(() => {});
    return followed;
  }

  private hear(news: Snapshot | PresenceEvent): void {
    if (news.type === "unseat") this.rooms.unseat(news.userId, news.room);
    else if (news.type === "session") this.checkSessions(news.userId);
    else this.audience.hear(news);
  }

  private checkSessions(userId: string): void {
    for (const tab of this.audience.tabsOf(userId)) inBackground(this.parts.log, tab.checkSession());
  }

  private async act(user: User, request: LobbyRequest): Promise<void> {
    const { games, presence, maker } = this.parts;
    this.allowances.spend(user.id, request.type);
    switch (request.type) {
      case "invite":
        return this.invitations.invite(user, request);
      case "accept":
      case "decline":
      case "cancel":
        return this.invitations[request.type](user, request.invitation);
      case "search":
        await this.quickMatch.search(user, request.game);
        return inBackground(this.parts.log, this.quickMatch.pair(gameNamed(games, request.game)));
      case "stopSearch":
        return this.quickMatch.stop(user);
      case "createRoom": {
        const game = gameNamed(games, request.game);
        const terms = { game, options: optionsOf(game, request.options), listed: !request.private };
        return maker.make([user.id], (drafts) => ({
          ...terms,
          kind: "open",
          players: [freeSelf(drafts, user)],
        }));
      }
      case "leaveRoom":
        return maker.leave(user);
      case "chat": {
        const line = { id: randomUUID(), from: named(user), text: request.text, atMs: Date.now() };
        return presence.publish({ type: "chat", line });
      }
      case "typing":
        return presence.publish({ type: "typing", from: named(user) });
    }
  }

  /** Does what is due by the clock. */
  private sweep(): void {
    const { games, roster, cluster, log } = this.parts;
    const nowMs = Date.now();
    this.allowances.sweep();
    if (cluster.isAway || !this.unfollow) return;
    this.audit.sweep();
    inBackground(log, buryTheDead(this.parts));
    for (const state of roster.all()) {
      if (state.sent.length > 0) inBackground(log, this.invitations.expire(state, nowMs));
      if (state.nodes.length === 0) inBackground(log, this.attendance.sweep(state, nowMs));
      if (state.search) this.audience.update(state.user.id);
    }
    for (const game of games.values()) inBackground(log, this.quickMatch.pair(game));
  }
}
