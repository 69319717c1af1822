import { randomInt } from "node:crypto";
import type { Logger } from "pino";
import type { MatchStart, Witness } from "../room/witness.ts";
import { TICK_MS } from "../sim/sync-settings.ts";
import { type RecordedMatch, ReplayRecorder } from "../sync/replay/recorder.ts";
import { ResultQueue } from "./archive-queue.ts";
import type { HostedGame } from "./hosted-game.ts";
import type { ResultFolder } from "./result-folder.ts";
import type { Retention } from "./store/replays.ts";
import type { Store } from "./store/store.ts";

/** 82 bits, since whoever has the id of a private match may watch it. */
const newMatchId = (): string => Array.from({ length: 16 }, () => randomInt(36).toString(36)).join("");

/** Holds a replay until its match ends. A recorder that fails costs the rest of it, and never the match or its result. */
class Recording {
  private readonly pieces: Uint8Array[] = [];
  private readonly onError: (error: unknown) => void;
  private recorder: ReplayRecorder | undefined;

  constructor(match: RecordedMatch, onError: (error: unknown) => void) {
    this.onError = onError;
    try {
      this.recorder = new ReplayRecorder(match, (piece) => this.pieces.push(piece));
    } catch (error) {
      onError(error);
    }
  }

  use(work: (recorder: ReplayRecorder) => void): void {
    try {
      if (this.recorder) work(this.recorder);
    } catch (error) {
      this.recorder = undefined;
      this.onError(error);
    }
  }

  get file(): Uint8Array | undefined {
    return this.pieces.length > 0 ? Buffer.concat(this.pieces) : undefined;
  }
}

/** Keeps the result and the replay of each match. */
export class Archive {
  private readonly retention: Retention;
  private readonly log: Logger;
  private readonly queue: ResultQueue;

  constructor(store: Store, retention: Retention, log: Logger, folder?: ResultFolder) {
    this.retention = retention;
    this.log = log;
    this.queue = new ResultQueue(store, retention, log, folder);
  }

  /** How many results have yet to be stored. */
  get waitingCount(): number {
    return this.queue.length;
  }

  /** For `HostOptions.witness`. An endless game has no results, and gets none. */
  witness(game: HostedGame, start: MatchStart, room: { readonly private: boolean }): Witness | undefined {
    if (!game.loaded.game.result) return undefined;
    const id = newMatchId();
    const { keepMs, mostBytes } = this.retention;
    const match = { ...game.loaded, ...start, version: game.info.version, startedAtMs: Date.now() };
    const onError = (error: unknown): void =>
      this.log.error({ err: error, match: id }, "a replay was cut short");
    const recording = keepMs > 0 && mostBytes > 0 ? new Recording(match, onError) : undefined;
    return {
      tick: (records, state) => recording?.use((recorder) => recorder.tick(records, state)),
      end: (report) => {
        const { finished, ticks, together, time, participants } = report;
        if (ticks === 0) return;
        recording?.use((recorder) => recorder.end(report));
        this.queue.add({
          id,
          game: game.info.name,
          endedAtMs: Date.now(),
          durationMs: Math.round(ticks * TICK_MS),
          finished,
          together,
          time,
          private: room.private,
          options: start.options,
          participants,
          replay: recording?.file,
        });
      },
    };
  }

  /** Starts to store the results that another process has left on disk. */
  recover(): Promise<void> {
    return this.queue.recover();
  }

  /** Resolves when the matches that have ended so far are written, or wait for a retry. */
  settled(): Promise<void> {
    return this.queue.settled();
  }

  close(): Promise<void> {
    return this.queue.close();
  }
}
