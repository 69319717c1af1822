import { TICK_MS } from "../sim/sync-settings.ts";
import type { Session } from "../transport/session.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import type { HostMatch } from "./host-match.ts";
import { LOCKSTEP_MESSAGE, matchMessage } from "./payload-header.ts";

/** However often a client asks, it gets a full state no more often than this. */
const FULL_STATE_EVERY_MS = 1000;
/** A lockstep client sends only changes, so it is silent when even its link's keep-alive is missing. */
const SILENT_MS = 1000 + 30 * TICK_MS;

/** The host's side of one client's part in a lockstep match: a full state, and then each batch of ticks. */
export class LockstepFeed {
  readonly match: HostMatch;
  /** Any tick may end a batch. */
  readonly dueTick = 0;
  private readonly session: Session;
  private readonly seats: readonly number[];
  private fullStateAtMs: number | undefined;
  private wantsFullState = true;

  constructor(match: HostMatch, session: Session, seats: readonly number[]) {
    this.match = match;
    this.session = session;
    this.seats = seats;
    for (const seat of seats) match.inputs.get(seat)?.restart(match.nextTick);
  }

  /** Whether it has anything to send that no tick will bring on. */
  get isBusy(): boolean {
    return this.wantsFullState;
  }

  resync(): void {
    this.wantsFullState = true;
  }

  /** Lockstep has no unreliable payloads. */
  receive(): void {}

  /** Call once after each of the room's ticks. */
  send(nowMs: number): void {
    const { match, session, fullStateAtMs } = this;
    if (session.silenceMs(nowMs) < SILENT_MS)
      for (const seat of this.seats) match.inputs.get(seat)?.hear(match.nextTick);
    if (fullStateAtMs !== undefined) {
      for (const batch of match.batches) this.post(false, (writer) => writer.appendWriter(batch));
    }

    // Batches follow on from a state only if that is where the last of them ended.
    const { state } = match.simulation;
    const isDue = fullStateAtMs === undefined || nowMs - fullStateAtMs >= FULL_STATE_EVERY_MS;
    if (!this.wantsFullState || !isDue || state.tick !== match.batchedTick) return;
    this.wantsFullState = false;
    this.fullStateAtMs = nowMs;
    const [zone] = match.zones;
    zone.snapshots.capture(state);
    this.post(true, (writer) => {
      writer.unsigned(state.tick, 8);
      writer.unsigned(match.clockTick - state.tick, 8);
      zone.newSender(this.seats).write(writer);
    });
  }

  private post(isFullState: boolean, write: (writer: BitWriter) => void): void {
    const writer = matchMessage(LOCKSTEP_MESSAGE, this.match.number);
    writer.flag(isFullState);
    write(writer);
    this.session.sendMessage(writer.toBytes());
  }
}
