import { slotOf } from "../../sim/entity.ts";
import type { Game } from "../../sim/game.ts";
import { Focus, Nimbus } from "../../sim/interest.ts";
import { NOWHERE, Placement } from "../../sim/placement.ts";
import { META } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Values } from "../../wire/field.ts";
import { Grid } from "./grid.ts";
import type { Eye } from "./senses.ts";

export type NimbusValues = Readonly<Values<(typeof Nimbus)["fields"]>>;
export type Team = number | string;

const PLAIN: NimbusValues = { sight: 0, sound: 0, hidden: false };

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Sorts one tick's entities by where they are and whose, once for all clients. Owners are seats plus one, or 0. */
export class Census {
  readonly placement = new Placement();
  /** The entities that are nowhere in particular, which every client perceives. */
  readonly everywhere: number[] = [];
  readonly owned = new Map<number, number[]>();
  readonly eyes = new Map<number, Eye[]>();
  readonly teams = new Map<number, Team>();
  /** For each anchor, the entities beneath it. */
  readonly followers = new Map<number, number[]>();
  private readonly nimbuses: (NimbusValues | undefined)[] = [];
  /** Anchors whose nimbus reaches past the next cell, and which every eye must therefore try. */
  private readonly large: number[] = [];
  /** The furthest that the nimbus of any other reaches. */
  private widest = 0;
  private readonly grid: Grid;
  private readonly game: Game;
  private readonly world: WorldView;
  private readonly state: State;

  constructor(game: Game, world: WorldView, state: State) {
    this.game = game;
    this.world = world;
    this.state = state;
    this.grid = new Grid(game.interest?.cellSize ?? 1);
  }

  nimbusOf(slot: number): NimbusValues {
    return this.nimbuses[slot] ?? PLAIN;
  }

  /** Appends to `found` every anchor whose nimbus may come within `range` of a point. */
  near(x: number, y: number, range: number, found: number[]): void {
    this.grid.near(x, y, range + this.widest, found);
    for (const slot of this.large) found.push(slot);
  }

  take(): void {
    const { state, game, placement } = this;
    this.everywhere.length = this.large.length = this.nimbuses.length = this.widest = 0;
    for (const lists of [this.owned, this.eyes, this.teams, this.followers]) lists.clear();
    this.grid.clear(state.slotCount);
    if (game.interest) placement.update(state);
    const [focus, nimbus] = game.interest
      ? [state.schema.indexOf(Focus), state.schema.indexOf(Nimbus)]
      : [-1, -1];
    for (let slot = 0; slot < state.slotCount; slot++) {
      if (!state.isAlive(slot)) continue;
      const owner = state.metaOf(slot, META.owner);
      const anchor = game.interest ? (placement.anchors[slot] ?? NOWHERE) : NOWHERE;
      if (owner !== 0) append(this.owned, owner, slot);
      if (nimbus >= 0 && state.has(slot, nimbus))
        this.nimbuses[slot] = this.world.find(state.entityIn(slot), Nimbus);
      if (anchor === slot) this.place(slot);
      else if (anchor !== NOWHERE) append(this.followers, anchor, slot);
      else if (!this.nimbusOf(slot).hidden || this.nimbusOf(slot).sound > 0) this.everywhere.push(slot);
      if (anchor !== NOWHERE && state.has(slot, focus)) append(this.eyes, owner, this.eyeAt(slot, anchor));
    }
    for (let seat = 0; game.team && seat < state.schema.seatCount; seat++) {
      const player = this.world.player(seat);
      const team = player && game.team(this.world, player);
      if (player && team !== undefined) this.teams.set(slotOf(player.entity), team);
    }
  }

  private place(slot: number): void {
    const { sight, sound } = this.nimbusOf(slot);
    const reach = Math.max(sight, sound);
    if (reach > (this.game.interest?.cellSize ?? 0)) this.large.push(slot);
    else {
      this.widest = Math.max(this.widest, reach);
      this.grid.add(slot, this.placement.x[slot] ?? 0, this.placement.y[slot] ?? 0);
    }
  }

  private eyeAt(slot: number, anchor: number): Eye {
    const { shape, sight, sound, facing, cone } = this.world.get(this.state.entityIn(slot), Focus);
    return {
      x: this.placement.x[anchor] ?? 0,
      y: this.placement.y[anchor] ?? 0,
      shape,
      sight,
      sound,
      facing,
      cone,
    };
  }
}
