import { blendStates, type Moment, timeOf } from "../sim/blend.ts";
import type { Effect } from "../sim/effect.ts";
import { type Entity, slotOf } from "../sim/entity.ts";
import type { LoadedGame } from "../sim/game.ts";
import { State } from "../sim/state.ts";
import { WorldView } from "../sim/world-view.ts";
import type { Fields, Values } from "../wire/field.ts";
import { EffectFilter } from "./effect-filter.ts";
import type { OwnPicture } from "./own-picture.ts";
import type { Smoothing } from "./smoothing.ts";

/**
 * The world as it should be drawn now. Smooth fields lie between ticks and have corrections eased in;
 * all else is as at `tick`. Writing to it changes nothing in the match.
 */
export class Scene<I extends Fields = Fields, Content = unknown> extends WorldView<I, Content> {
  /** The tick being shown, with its fraction. Drive animations by it. Under `predict: "own"`, see also `timeOf`. */
  time = 0;
  /** The seats that are played on this machine. */
  readonly localSeats: readonly number[];
  private readonly smoothing: Smoothing;
  private readonly shown: State<Float64Array>;
  private readonly filter = new EffectFilter();
  private fresh: ReturnType<EffectFilter["take"]> = [];
  private picture: OwnPicture | undefined;

  /** @internal */
  constructor(
    { game, content }: LoadedGame<I, Content>,
    localSeats: readonly number[],
    smoothing: Smoothing,
  ) {
    const shown = State.fractional(game.schema);
    super(game.schema, shown, content);
    this.shown = shown;
    this.localSeats = localSeats;
    this.smoothing = smoothing;
  }

  /**
   * Names an entity for as long as it lives, which its `Entity` may not: a predicted spawn can be
   * renumbered when the host confirms it. Key meshes and sprites by this.
   */
  key(entity: Entity): number {
    return this.shown.keyOf(slotOf(entity));
  }

  /** The tick at which one entity is shown. Under `predict: "own"`, that is before `time` for what is not ours. */
  timeOf(entity: Entity): number {
    return this.picture?.timeOf(slotOf(entity)) ?? this.time;
  }

  /** The effects of one kind that are new in this frame. */
  effects<F extends Fields>(kind: Effect<F>): Values<F>[] {
    const { component } = kind;
    const index = this.schema.indexOf(component);
    const table = this.shown.table(index);
    return this.fresh
      .filter((effect) => effect.component === index)
      .map(({ slot }) => component.layout.read(table, slot * table.stride));
  }

  /** @internal Starts a frame. */
  show(moment: Moment, nowMs: number): void {
    blendStates(this.shown, moment);
    this.time = timeOf(moment);
    this.smoothing.apply(this.shown, nowMs);
    this.picture = undefined;
    this.fresh = this.filter.take(this.shown);
  }

  /** @internal Starts a frame whose entities are at different times. */
  showOwn(picture: OwnPicture): void {
    this.shown.copyFrom(picture.state);
    this.time = picture.time;
    this.picture = picture;
    this.fresh = this.filter.take(this.shown);
  }
}
