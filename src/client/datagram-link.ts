import type { LinkConditions } from "../transport/conditioner.ts";
import type { Link, LinkKind } from "../transport/link.ts";
import type { Session } from "../transport/session.ts";
import { ConditionedLink } from "./conditioned-link.ts";

/** What a dialer is given. It frees whatever it made when `signal` aborts. */
export interface Call {
  readonly server: string;
  readonly token: string;
  readonly signal: AbortSignal;
  receive(packet: Uint8Array): void;
  /** The link is gone. */
  hangUp(): void;
}

/** Opens one kind of datagram link, and resolves to its `send` once it can be used. */
export interface Dialer {
  readonly kind: LinkKind;
  dial(call: Call): Promise<Link["send"]>;
}

export interface DatagramOptions {
  readonly server: string;
  readonly token: string;
  readonly conditions: LinkConditions;
  readonly random: () => number;
  readonly dialer: Dialer;
}

const OPEN_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 1000;
/** Where UDP is blocked for good, trying costs a request a minute. */
const LONGEST_RETRY_MS = 60_000;
/** Lets a last packet, which says that the player left, go out first. */
const LINGER_MS = 100;

/** Keeps trying to give a session a datagram link. The player is never told: without one, play goes on. */
export class DatagramLink {
  private readonly session: Session;
  private readonly options: DatagramOptions;
  private call: AbortController | undefined;
  private link: ConditionedLink | undefined;
  private retryMs = FIRST_RETRY_MS;
  private dueMs = 0;

  constructor(session: Session, options: DatagramOptions) {
    this.session = session;
    this.options = options;
  }

  /** Call at least once a tick. */
  pump(nowMs: number): void {
    const { session, call } = this;
    this.link?.pump(nowMs);
    if (session.active?.link.kind === this.options.dialer.kind) this.retryMs = FIRST_RETRY_MS;
    if (this.link) return;
    if (call && (session.ending || nowMs >= this.dueMs)) this.giveUp(call);
    else if (!call && session.active && nowMs >= this.dueMs) void this.dial(nowMs);
  }

  private async dial(nowMs: number): Promise<void> {
    const { server, token, conditions, random, dialer } = this.options;
    const call = new AbortController();
    const isCurrent = (): boolean => this.call === call;
    this.call = call;
    this.dueMs = nowMs + OPEN_WITHIN_MS;
    const hangUp = (): void => {
      if (isCurrent()) this.link?.end({ cause: "lost", reason: "The datagram link closed." });
      this.giveUp(call);
    };
    const receive = (packet: Uint8Array): void => {
      if (isCurrent()) this.link?.receive(packet);
    };
    const send = await dialer.dial({ server, token, signal: call.signal, receive, hangUp }).catch(hangUp);
    if (!send || !isCurrent()) return;
    const link = { kind: dialer.kind, reliable: false, send, close: () => this.giveUp(call) };
    const attached = new ConditionedLink(this.session, link, conditions, random());
    if (isCurrent()) this.link = attached;
  }

  private giveUp(call: AbortController): void {
    if (this.call !== call) return;
    this.call = undefined;
    this.link = undefined;
    this.dueMs = performance.now() + this.retryMs;
    this.retryMs = Math.min(LONGEST_RETRY_MS, this.retryMs * 2);
    setTimeout(() => call.abort(), LINGER_MS);
  }
}
