import type { LoadedGame } from "../../sim/game.ts";
import { State } from "../../sim/state.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import type { Fields } from "../../wire/field.ts";
import { Scene } from "../scene.ts";
import { AFTER_ROLLBACK, Smoothing } from "../smoothing.ts";
import { ReplayError } from "./chunks.ts";
import type { FrameCoder } from "./frame-coder.ts";
import type { Replay } from "./replay.ts";
import { Translation } from "./translation.ts";

/** How long a view is given to animate a turn. What follows, up to the next, is a wait. */
const SETTLE_TICKS = 4 * TICKS_PER_SECOND;
/** A skipped wait ends this long before the next turn. */
const LEAD_TICKS = TICKS_PER_SECOND / 2;

/** Plays a replay as scenes of today's game. Its methods throw a `ReplayError` at a frame that cannot be shown. */
export class Playback<I extends Fields = Fields, Content = unknown> {
  readonly replay: Replay;
  readonly startTick: number;
  readonly endTick: number;
  /** The tick being shown, with its fraction. */
  time = 0;
  speed = 1;
  /** Only turn-based matches have waits. */
  skipsWaits = true;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly translation: Translation;
  private scene: Scene<I, Content>;
  private frames: Iterator<FrameCoder, void>;
  private base: State;
  private next: State;
  private hasNext = false;
  /** Where play will stop. It is paused once `time` is there. */
  private untilTick = 0;

  constructor(replay: Replay, loaded: LoadedGame<I, Content>) {
    const { name, title, schema } = loaded.game;
    const [first] = replay.stretches;
    if (replay.header.game !== name) {
      throw new ReplayError("incompatible", `This is a replay of "${replay.header.game}", not of ${title}.`);
    }
    if (!first) throw replay.damage ?? new ReplayError("truncated", "Nothing of this match was recorded.");
    this.replay = replay;
    this.loaded = loaded;
    this.translation = new Translation(replay.schema, loaded);
    this.startTick = first.firstTick;
    this.endTick = replay.lastTick + (replay.header.turnBased ? SETTLE_TICKS : 0);
    this.base = State.empty(schema);
    this.next = State.empty(schema);
    this.frames = replay.frames();
    this.scene = this.restart(this.startTick);
    this.play();
  }

  get paused(): boolean {
    return this.time >= this.untilTick;
  }

  /** Some of the names met so far that the game no longer has. */
  get gone(): ReadonlySet<string> {
    return this.translation.gone;
  }

  /** At the end, it starts again. */
  play(): void {
    if (this.time >= this.endTick) this.seek(this.startTick);
    this.untilTick = this.endTick;
  }

  pause(): void {
    this.untilTick = 0;
  }

  /** Jumps to a new scene, which shows none of the effects that are alive there. It plays on if it was playing. */
  seek(tick: number): void {
    if (this.paused || this.untilTick < this.endTick) this.pause();
    this.scene = this.restart(Math.max(this.startTick, Math.min(this.endTick, tick)));
    this.frame(0);
  }

  /** Goes to the next state and pauses. A turn is played out first. */
  stepForward(): void {
    this.moveTo(this.hasNext ? this.next.tick : this.endTick);
    this.untilTick = this.settledTick;
  }

  /** Goes to the state before and pauses. */
  stepBack(): void {
    this.pause();
    const isBetween = !this.replay.header.turnBased && this.time > this.base.tick;
    const wasFirst = this.base.tick === this.startTick;
    this.seek(this.base.tick - (isBetween ? 0 : 1));
    if (!wasFirst) this.time = this.settledTick;
  }

  /** Lets real time pass, and returns what to draw. */
  frame(elapsedMs: number): Scene<I, Content> {
    const { turnBased } = this.replay.header;
    if (!this.paused && elapsedMs > 0) {
      let time = this.time + (elapsedMs / TICK_MS) * this.speed;
      if (turnBased && this.hasNext) {
        const isWaiting = this.skipsWaits && time >= this.base.tick + SETTLE_TICKS;
        // However fast it plays, a view gets to see every turn.
        time = Math.min(this.next.tick, isWaiting ? Math.max(time, this.next.tick - LEAD_TICKS) : time);
      }
      this.moveTo(Math.min(time, this.untilTick));
    }
    const { base, next, scene, time } = this;
    const other = this.hasNext && !turnBased ? next : undefined;
    scene.show({ base, other, weight: other ? (time - base.tick) / (other.tick - base.tick) : 0 }, 0);
    scene.time = time;
    return scene;
  }

  /** When the present state has been shown in full. */
  private get settledTick(): number {
    if (!this.replay.header.turnBased) return this.base.tick;
    return this.hasNext ? Math.min(this.base.tick + SETTLE_TICKS, this.next.tick - 1) : this.endTick;
  }

  private restart(time: number): Scene<I, Content> {
    this.frames = this.replay.frames(
      this.replay.stretches.findLastIndex(({ firstTick }) => firstTick <= time),
    );
    this.readNext();
    this.moveTo(time);
    return new Scene(this.loaded, [], new Smoothing(AFTER_ROLLBACK));
  }

  private moveTo(time: number): void {
    this.time = time;
    while (this.hasNext && this.next.tick <= time) {
      [this.base, this.next] = [this.next, this.base];
      this.readNext();
    }
  }

  private readNext(): void {
    const { done, value } = this.frames.next();
    this.hasNext = !done;
    if (!done) this.translation.read(value, this.next);
  }
}
