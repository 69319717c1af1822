import { decodeMessage, encodeMessage, GuestMessage, type RoomStatus } from "../protocol/room-messages.ts";
import { Session } from "../transport/session.ts";
import type { HostMatch } from "./host-match.ts";
import { type FeedSettings, MatchFeed } from "./match-feed.ts";

/** The longest reliable message that a host takes from a client. */
export const GUEST_MESSAGE_LIMIT_BYTES = 16 << 10;
/** A member counts as connected until it has been silent for this long. */
const ABSENT_MS = 3000;

/** One client of a room, as the host sees it. It outlasts its links, and even its page. */
export class Member {
  readonly settings: FeedSettings;
  session: Session;
  connected = false;
  /** Whether it has ever connected. Until then its seats are only kept for it. */
  arrived = false;
  wantsRematch = false;
  /** How many computer players it has asked for since the host last looked. */
  wantsBots = 0;
  /** Whether it has yet to be told how the room stands. */
  needsStatus = true;
  private readonly random: () => number;
  private feed: MatchFeed | undefined;

  constructor(settings: FeedSettings, random: () => number, nowMs: number) {
    this.settings = settings;
    this.random = random;
    this.session = this.newSession(nowMs);
  }

  /** Starts a new session in the same seats, for a page that was loaded again. */
  restart(nowMs: number): void {
    this.session.abort({ cause: "closed", reason: "This seat was taken up in another window." });
    this.session = this.newSession(nowMs);
    this.feed = undefined;
    this.needsStatus = true;
  }

  /** Updates `connected`, and returns whether that changed. */
  checkPresence(nowMs: number): boolean {
    const was = this.connected;
    this.connected = this.session.active !== undefined && this.session.silenceMs(nowMs) < ABSENT_MS;
    this.arrived ||= this.connected;
    return this.connected !== was;
  }

  /** Tells the client how the room stands. Once it knows of a match, that match's payloads begin. */
  tell(status: Omit<RoomStatus, "yours">, match: HostMatch | undefined): void {
    const { session, settings } = this;
    this.needsStatus = false;
    if (this.feed?.match !== match) this.feed = undefined;
    session.sendMessage(encodeMessage({ ...status, yours: [...settings.seats] }), () => {
      if (!match || session !== this.session || this.feed?.match === match) return;
      this.feed = new MatchFeed(match, session, settings);
    });
  }

  send(match: HostMatch | undefined, nowMs: number): void {
    if (this.feed?.match === match) this.feed?.send(nowMs);
    this.session.poll(nowMs);
  }

  private newSession(nowMs: number): Session {
    const options = {
      role: "server",
      messageLimitBytes: GUEST_MESSAGE_LIMIT_BYTES,
      random: this.random,
    } as const;
    return new Session(
      options,
      {
        payload: (reader) => this.feed?.receive(reader),
        message: (bytes) => {
          const { type } = decodeMessage(bytes, GuestMessage);
          if (type === "rematch") this.wantsRematch = true;
          else if (type === "addBot") this.wantsBots++;
          else this.feed?.resync();
        },
      },
      nowMs,
    );
  }
}
