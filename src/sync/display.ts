import type { LoadedGame } from "../sim/game.ts";
import type { State } from "../sim/state.ts";
import type { Fields } from "../wire/field.ts";
import { Interpolation } from "./interpolation.ts";
import { OwnPicture } from "./own-picture.ts";
import type { Prediction } from "./prediction.ts";
import { Scene } from "./scene.ts";
import { AFTER_ROLLBACK, Smoothing } from "./smoothing.ts";
import type { SnapshotReceiver } from "./snapshot-receiver.ts";
import type { TickClock } from "./tick-clock.ts";

export interface DisplaySources<I extends Fields, Content> {
  readonly loaded: LoadedGame<I, Content>;
  readonly seats: readonly number[];
  readonly snapshotRate: number;
  readonly clock: TickClock;
  readonly receiver: SnapshotReceiver;
  readonly prediction: Prediction<I, Content> | undefined;
}

/** Makes a client's scenes: from its prediction, from the snapshots of the recent past, or from both at once. */
export class Display<I extends Fields, Content> {
  /** When the prediction is next corrected. Set it before advancing that. */
  nowMs: number;
  private readonly sources: DisplaySources<I, Content>;
  private readonly scene: Scene<I, Content>;
  private readonly interpolation: Interpolation | undefined;
  private readonly picture: OwnPicture | undefined;
  private snapshots = 0;

  constructor(sources: DisplaySources<I, Content>, nowMs: number) {
    const { loaded, seats, snapshotRate, receiver, prediction } = sources;
    const { schema, sync } = loaded.game;
    this.sources = sources;
    this.nowMs = nowMs;
    if (prediction && sync.predict === "world") {
      const smoothing = new Smoothing(AFTER_ROLLBACK);
      prediction.onCorrection = (before, after) => smoothing.correct(before, after, this.nowMs);
      this.scene = new Scene(loaded, seats, smoothing);
      return;
    }
    this.interpolation = new Interpolation(schema, snapshotRate, sync.cushionMs);
    this.scene = new Scene(loaded, seats, this.interpolation.smoothing);
    if (prediction) this.picture = new OwnPicture(schema, prediction, this.interpolation);
    if (receiver.newest) this.add(receiver.newest, nowMs);
  }

  /** Where other players were in the last frame, if that is in the past. */
  get shownTick(): number | undefined {
    return this.interpolation?.time;
  }

  add(snapshot: State, nowMs: number): void {
    this.snapshots++;
    this.interpolation?.add(snapshot, this.sources.clock.heardTick(nowMs));
  }

  /** `tick` is the client's present. Once a match is `finished`, the last snapshot is all there is. */
  frame(tick: number, finished: boolean, nowMs: number): Scene<I, Content> | undefined {
    const { scene, interpolation, picture } = this;
    const { clock, receiver, prediction } = this.sources;
    const past = interpolation?.moment(clock.heardTick(nowMs), nowMs, finished);
    const weight = Math.max(0, Math.min(1, 1 - (clock.position - tick)));
    if (!prediction) {
      if (!past) return undefined;
      scene.show(past, nowMs);
    } else if (finished) {
      if (!receiver.newest) return undefined;
      scene.show({ base: receiver.newest, other: undefined, weight: 0 }, nowMs);
    } else if (picture && interpolation) {
      const revision = this.snapshots + prediction.rollbacks.count;
      picture.show({ past: interpolation.time, present: tick - weight, revision, atMs: nowMs });
      scene.showOwn(picture);
    } else
      scene.show(
        { base: prediction.simulation.state, other: prediction.history.at(tick - 1), weight },
        nowMs,
      );
    return scene;
  }
}
