import {
  type ChatRequest,
  type ConsoleRequest,
  decodeMessage,
  encodeMessage,
  GuestMessage,
  type RoomRequest,
  type SharedStatus,
} from "../protocol/room-messages.ts";
import { Command } from "../sim/command.ts";
import type { Game } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import { Session } from "../transport/session.ts";
import { WireError } from "../wire/bit-reader.ts";
import { type Answer, MATCH_IS_OVER } from "./command-queue.ts";
import { readGameMessage } from "./game-messages.ts";
import type { HostMatch } from "./host-match.ts";
import { LockstepFeed } from "./lockstep-feed.ts";
import { type FeedSettings, MatchFeed } from "./match-feed.ts";
import { Offences } from "./offences.ts";
import { type Order, readOrder } from "./orders.ts";
import { GAME_MESSAGE, ORDER_MESSAGE } from "./payload-header.ts";
import { RateLimit } from "./rate-limit.ts";
import { seatChanges } from "./seat-changes.ts";

/** The longest reliable message that a host takes from a client. */
const GUEST_MESSAGE_LIMIT_BYTES = 16 << 10;
/** The host may pass each message on to everyone, so one client must not send without end. */
const MESSAGES_PER_SECOND = 120;
const MESSAGE_BURST = 1200;
/** A member counts as connected until it has been silent for this long. */
const ABSENT_MS = 3000;
/** A link's silence is noticed no later than this. */
const LONGEST_REST_MS = 100;
const LATEST_TICK = 0x3fffffff;

/** What a client says goes into the log, so it may not say much. */
const MOST_DIFFERENCES = 3;

/** One client of a room, as the host sees it. It outlasts its links, and even its page. */
export class Member {
  /** The host may pass it over until this time, or this tick of the match. They come first, to share a cache line. */
  private restsUntilMs = 0;
  private restsUntilTick = 0;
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
  /** Likewise what it wrote in the chat or the console, and what it found wrong with its own state. */
  readonly lines: (ChatRequest | ConsoleRequest)[] = [];
  readonly differences: string[] = [];
  readonly offences = new Offences((reason) => this.session.abort({ cause: "refused", reason }));
  private readonly orders: Order[] = [];
  private commandCount = 0;
  private toldMatch = 0;
  private toldSeats: SharedStatus["seats"] | undefined;
  private reportedDifferences = 0;
  private attendedBytes = 0;
  private attendedEpoch = 0;
  private readonly requests: RoomRequest[] = [];
  private heard = 0;
  private game: Game;
  /** The room's game, while that is newer than the one that this client has. */
  private awaitedGame: Game | undefined;
  private readonly limit = new RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST);
  private readonly random: () => number;
  private feed: MatchFeed | LockstepFeed | undefined;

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
    this.game = this.awaitedGame ?? this.game;
    this.awaitedGame = undefined;
    this.session = this.newSession(nowMs);
    this.feed = undefined;
    this.toldSeats = undefined;
    this.needsStatus = true;
    this.requests.length = 0;
    this.orders.length = 0;
    this.heard = 0;
    this.commandCount = 0;
  }

  /** The room has another version of its game. The client takes no part in a match until it has joined again. */
  outdate(game: Game): void {
    this.awaitedGame = game;
    this.feed = undefined;
    this.orders.length = this.inbox.length = 0;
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

  /** Passes its commands and lockstep inputs to the match, each for the seat that this member holds. */
  giveOrders(match: HostMatch | undefined, nowMs: number): void {
    if (this.orders.length === 0) return;
    for (const { index, isCurrent, what } of this.orders.splice(0)) {
      const seat = this.settings.seats[index];
      const live = isCurrent && match && !match.result ? match : undefined;
      if (live && seat === undefined) this.offences.add("playing a seat that is not yours", nowMs);
      if (!(what instanceof Command)) live?.inputs.get(seat ?? -1)?.push(what, live.nextTick);
      else if (live && seat !== undefined) live.commands.add(seat, what, this.nextAnswer(nowMs));
      else this.nextAnswer(nowMs)({ refusal: live ? "That seat is not yours." : MATCH_IS_OVER });
    }
  }

  /** Until when the host has nothing to do for it. */
  get idleUntilMs(): number {
    return this.hasNews || this.feed?.isBusy ? 0 : this.session.idleUntilMs;
  }

  private get hasNews(): boolean {
    const { traffic, epoch } = this.session;
    // A link is chosen at the end of a tick, and the member is present only from the next.
    const wasHeard = traffic.receivedBytes !== this.attendedBytes || epoch !== this.attendedEpoch;
    return wasHeard || (this.needsStatus && this.connected);
  }

  /** Whether the host has anything to do for it in a tick, unless that brings news for everyone. */
  isDue(nowMs: number, tick: number): boolean {
    return tick >= this.restsUntilTick || nowMs >= this.restsUntilMs;
  }

  /** Updates `connected`, and returns whether that changed. */
  checkPresence(nowMs: number): boolean {
    const was = this.connected;
    this.attendedBytes = this.session.traffic.receivedBytes;
    this.attendedEpoch = this.session.epoch;
    this.connected = this.session.active !== undefined && this.session.silenceMs(nowMs) < ABSENT_MS;
    this.arrived ||= this.connected;
    return this.connected !== was;
  }

  /** Tells the client how the room stands. Once it knows of a match, that match's payloads begin. */
  tell(status: SharedStatus, match: HostMatch | undefined): void {
    const { session, settings } = this;
    this.needsStatus = false;
    if (this.awaitedGame) return;
    this.toldMatch = status.match;
    if (this.feed?.match !== match) this.feed = undefined;
    const changes = seatChanges(this.toldSeats, status.seats);
    this.toldSeats = status.seats;
    session.sendMessage(
      encodeMessage({ ...status, ...changes, yours: [...settings.seats], heard: this.heard }),
      () => {
        if (!match || this.awaitedGame || session !== this.session || this.feed?.match === match) return;
        this.feed = this.game.sync.lockstep
          ? new LockstepFeed(match, session, settings.seats)
          : new MatchFeed(match, session, settings);
      },
    );
  }

  send(match: HostMatch | undefined, nowMs: number): void {
    if (this.feed?.match === match) this.feed?.send(nowMs, this.holdBackMs);
    this.session.poll(nowMs);
    this.restsUntilTick = match && this.feed?.match === match ? this.feed.dueTick : LATEST_TICK;
    this.restsUntilMs = this.hasNews
      ? 0
      : Math.floor(Math.min(this.session.idleUntilMs, nowMs + LONGEST_REST_MS));
  }

  private nextAnswer(nowMs: number): Answer {
    const { session } = this;
    const number = this.commandCount++;
    return (verdict) => {
      session.sendMessage(encodeMessage({ type: "answer", number, ...verdict }));
      if ("refusal" in verdict) this.offences.add("making moves that are not allowed", nowMs);
    };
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
        onStir: () => {
          this.restsUntilMs = 0;
        },
      },
      {
        payload: (reader, atMs) =>
          this.feed?.receive(reader, () =>
            this.offences.addOncePerSecond("running ahead of the match", atMs),
          ),
        message: (bytes, atMs) => this.readMessage(bytes, atMs),
      },
      nowMs,
    );
  }

  private readMessage(bytes: Uint8Array, nowMs: number): void {
    if (!this.limit.allows(nowMs)) throw new WireError(`there are more than ${MESSAGES_PER_SECOND} a second`);
    if (this.awaitedGame && (bytes[0] === GAME_MESSAGE || bytes[0] === ORDER_MESSAGE)) return;
    if (bytes[0] === GAME_MESSAGE) {
      this.inbox.push(readGameMessage(this.game, bytes));
      return;
    }
    if (bytes[0] === ORDER_MESSAGE) {
      this.orders.push(readOrder(this.game, this.toldMatch, bytes));
      return;
    }
    const message = decodeMessage(bytes, GuestMessage);
    if (message.type === "resync") this.feed?.resync();
    else if (message.type === "chat" || message.type === "typing" || message.type === "console")
      this.lines.push(message);
    else if (message.type === "differed") {
      if (this.reportedDifferences++ < MOST_DIFFERENCES) this.differences.push(message.text);
    } else this.requests.push(message);
  }
}
