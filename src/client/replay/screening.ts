import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { ReplayError } from "../../sync/replay/chunks.ts";
import { Playback } from "../../sync/replay/playback.ts";
import { REPLAY_EXTENSION } from "../../sync/replay/recorder.ts";
import { checkReplaySize, Replay } from "../../sync/replay/replay.ts";
import type { Scene } from "../../sync/scene.ts";
import { messageOf } from "../../wire/message-of.ts";
import { fetchReplay } from "../api.ts";
import { element } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Frame } from "../view.ts";
import { SPEEDS } from "./bar.ts";
import { Cast } from "./cast.ts";
import { type ReplayPanel, replayMenu, replayPanel } from "./replay-panel.ts";

/** A longer gap between frames is a hidden tab, which the replay waits for. */
const LONGEST_FRAME_MS = 500;

type Bytes = Uint8Array<ArrayBuffer>;

async function read(file: File): Promise<Bytes> {
  checkReplaySize(file.size);
  const bytes = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`"${file.name}" cannot be read. Is it a folder, or has it been moved?`, { cause });
  });
  return new Uint8Array(bytes);
}

/** A page's showing of one replay: it feeds the game's view, and works the bar beneath it. */
export class Screening {
  readonly page: Page;
  readonly playback: Playback;
  readonly cast: Cast;
  readonly panel: ReplayPanel;
  /** Whether the slider is held. The replay stands still under it. */
  scrubbing = false;
  /** Where to seek before the next frame. A slider asks more often than frames are drawn. */
  private wantedTick: number | undefined;
  private shown: { scene: Scene; time: number } | undefined;
  private readonly file: Bytes;

  /** `source` is a match's id, or a file of the player's. */
  static async open(page: Page, source: string | File): Promise<Screening> {
    const file = await (typeof source === "string" ? fetchReplay(location.origin, source) : read(source));
    return new Screening(page, file);
  }

  private constructor(page: Page, file: Bytes) {
    this.page = page;
    this.file = file;
    this.playback = new Playback(new Replay(file), page.parts.loaded);
    this.cast = new Cast(page.parts);
    this.panel = replayPanel(this);
  }

  /** Where the replay is, or is about to be. */
  get tick(): number {
    return this.wantedTick ?? this.playback.time;
  }

  get isAtEnd(): boolean {
    return this.tick >= this.playback.endTick && !this.scrubbing;
  }

  get isOtherVersion(): boolean {
    return this.playback.replay.header.version !== this.page.parts.version;
  }

  seek(tick: number): void {
    this.wantedTick = Math.max(this.playback.startTick, Math.min(this.playback.endTick, tick));
  }

  togglePlay(): void {
    this.act((playback) => (playback.paused ? playback.play() : playback.pause()));
  }

  step(by: 1 | -1): void {
    this.act((playback) => (by > 0 ? playback.stepForward() : playback.stepBack()));
  }

  changeSpeed(by: 1 | -1): void {
    const { playback } = this;
    playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed;
  }

  download(): void {
    const { game, startedAtMs } = this.playback.replay.header;
    const when = new Date(startedAtMs).toISOString().slice(0, 16).replace("T", "-").replace(":", "");
    const href = URL.createObjectURL(new Blob([this.file]));
    Object.assign(element("a", ""), { href, download: `${game}-${when}${REPLAY_EXTENSION}` }).click();
    // Some browsers read it only once the player has said where it goes.
    setTimeout(() => URL.revokeObjectURL(href), 600_000);
  }

  openMenu(): void {
    this.page.parts.shell.open(replayMenu(this));
  }

  /** Moves on by one screen refresh, and returns what the view is to draw. */
  frame(elapsedMs: number): {
    scene: Scene;
    seconds: number;
    frame: Pick<Frame, "phase" | "paused" | "uncovered">;
  } {
    const { playback, shown } = this;
    const isHeld = this.scrubbing || this.page.parts.shell.hasDialog || this.wantedTick !== undefined;
    this.catchUp();
    const scene = playback.frame(isHeld ? 0 : Math.min(LONGEST_FRAME_MS, elapsedMs));
    // A view's own animations keep pace with the replay, whatever its speed.
    const movedTicks = shown?.scene === scene ? scene.time - shown.time : 1;
    const isFinished =
      this.isAtEnd && playback.replay.ending?.finished === true && !playback.replay.ending.stopped;
    this.shown = { scene, time: scene.time };
    this.cast.follow(scene, this.panel.showsCard);
    return {
      scene,
      seconds: movedTicks > 0 ? movedTicks / TICKS_PER_SECOND : elapsedMs / 1000,
      frame: {
        phase: isFinished ? "finished" : "playing",
        paused: movedTicks === 0 && !this.isAtEnd,
        uncovered: this.panel.uncovered(),
      },
    };
  }

  /** Says why the replay cannot go on, given what it or the view threw. */
  explain(error: unknown): string | undefined {
    if (error instanceof ReplayError) return error.message;
    if (!this.isOtherVersion) return undefined;
    const { title } = this.page.parts.view.game;
    const gone = [...this.playback.gone].map((name) => `"${name}"`).join(", ");
    const cause = gone ? `It needs ${gone}, which ${title} no longer has` : `The cause: ${messageOf(error)}`;
    return `This replay is from another version of ${title}, and today's cannot show it. ${cause}.`;
  }

  private catchUp(): void {
    if (this.wantedTick !== undefined) this.playback.seek(this.wantedTick);
    this.wantedTick = undefined;
  }

  private act(work: (playback: Playback) => void): void {
    this.page.guard(() => {
      this.catchUp();
      work(this.playback);
    });
  }
}
