import {
  decodeMessage,
  encodeMessage,
  GuestMessage,
  type RoomRequest,
  type SharedStatus,
} from "../protocol/room-messages.ts";
import type { Game } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import { Session } from "../transport/session.ts";
import { WireError } from "../wire/bit-reader.ts";
import { readGameMessage } from "./game-messages.ts";
import type { HostMatch } from "./host-match.ts";
import { type FeedSettings, MatchFeed } from "./match-feed.ts";
import { GAME_MESSAGE } from "./payload-header.ts";
import { RateLimit } from "./rate-limit.ts";

/** The longest reliable message that a host takes from a client. */
const GUEST_MESSAGE_LIMIT_BYTES = 16 << 10;
/** The host may pass each message on to everyone, so one client must not send without end. */
const MESSAGES_PER_SECOND = 120;
const MESSAGE_BURST = 1200;
/** A member counts as connected until it has been silent for this long. */
const ABSENT_MS = 3000;

/** One client of a room, as the host sees it. It outlasts its links, and even its page. */
export class Member {
  settings: FeedSettings;
  session: Session;
  user: string | undefined;
  connected = false;
  /** Whether it has ever connected. Until then its seats are only kept for it. */
  arrived = false;
  wantsRematch = false;
  /** Whether it has yet to be told how the room stands. */
  needsStatus = true;
  /** How much later than it could, it hears of the match. */
  holdBackMs = 0;
  /** The game's own messages, until the host takes them. */
  readonly inbox: Message[] = [];
  private readonly requests: RoomRequest[] = [];
  private heard = 0;
  private readonly game: Game;
  private readonly limit = new RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST);
  private readonly random: () => number;
  private feed: MatchFeed | undefined;

  constructor(game: Game, settings: FeedSettings, random: () => number, nowMs: number) {
    this.game = game;
    this.settings = settings;
    this.random = random;
    this.session = this.newSession(nowMs);
  }

  get isSpectator(): boolean {
    return this.settings.seats.length === 0;
  }

  /** Undefined unless it is a player who is here. */
  get rttMs(): number | undefined {
    return this.connected && !this.isSpectator ? this.session.active?.flight.quality.rttMs : undefined;
  }

  /** Starts a new session in the same seats, for a page that was loaded again. */
  restart(nowMs: number): void {
    this.session.abort({ cause: "closed", reason: "This seat was taken up in another window." });
    this.session = this.newSession(nowMs);
    this.feed = undefined;
    this.needsStatus = true;
    this.requests.length = 0;
    this.heard = 0;
  }

  /** Changes its seats, between matches. */
  reseat(seats: readonly number[]): void {
    this.settings = { ...this.settings, seats };
  }

  /** The oldest request that the host has yet to deal with. The next status says that it has. */
  takeRequest(): RoomRequest | undefined {
    const request = this.requests.shift();
    if (request) this.heard++;
    return request;
  }

  /** Updates `connected`, and returns whether that changed. */
  checkPresence(nowMs: number): boolean {
    const was = this.connected;
    this.connected = this.session.active !== undefined && this.session.silenceMs(nowMs) < ABSENT_MS;
    this.arrived ||= this.connected;
    return this.connected !== was;
  }

  /** Tells the client how the room stands. Once it knows of a match, that match's payloads begin. */
  tell(status: SharedStatus, match: HostMatch | undefined): void {
    const { session, settings } = this;
    this.needsStatus = false;
    if (this.feed?.match !== match) this.feed = undefined;
    session.sendMessage(encodeMessage({ ...status, yours: [...settings.seats], heard: this.heard }), () => {
      if (!match || session !== this.session || this.feed?.match === match) return;
      this.feed = new MatchFeed(match, session, settings);
    });
  }

  send(match: HostMatch | undefined, nowMs: number): void {
    if (this.feed?.match === match) this.feed?.send(nowMs, this.holdBackMs);
    this.session.poll(nowMs);
  }

  private newSession(nowMs: number): Session {
    const { gatherMs, gatherCount } = this.game.sync;
    return new Session(
      {
        role: "server",
        messageLimitBytes: GUEST_MESSAGE_LIMIT_BYTES,
        random: this.random,
        capBytesPerSecond: this.settings.capBytesPerSecond,
        gathering: { ms: gatherMs, count: gatherCount },
      },
      {
        payload: (reader) => this.feed?.receive(reader),
        message: (bytes, atMs) => this.readMessage(bytes, atMs),
      },
      nowMs,
    );
  }

  private readMessage(bytes: Uint8Array, nowMs: number): void {
    if (!this.limit.allows(nowMs)) throw new WireError(`there are more than ${MESSAGES_PER_SECOND} a second`);
    if (bytes[0] === GAME_MESSAGE) {
      this.inbox.push(readGameMessage(this.game, bytes));
      return;
    }
    const message = decodeMessage(bytes, GuestMessage);
    if (message.type === "resync") this.feed?.resync();
    else this.requests.push(message);
  }
}
