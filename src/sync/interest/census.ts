import type { Game } from "../../sim/game.ts";
import { Focus, Nimbus } from "../../sim/interest.ts";
import { NOWHERE, Placement } from "../../sim/placement.ts";
import { CLEARANCE, META, ROOT_SLOT, slotOfSeat } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Values } from "../../wire/field.ts";
import { type Found, Grid } from "./grid.ts";
import type { Eye } from "./senses.ts";

export type NimbusValues = Readonly<Values<(typeof Nimbus)["fields"]>>;
export type Team = number | string;

/** What sets an entity apart. Most have none of these, and take the short way through a survey. */
export const TRAIT = { owned: 1, secret: 2, nimbus: 4, followed: 8, everywhere: 16 } as const;

const PLAIN: NimbusValues = { sight: 0, sound: 0, hidden: false };

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Sorts one tick's entities by where they are and whose, once for all clients. Owners are seats plus one, or 0. */
export class Census {
  readonly placement = new Placement();
  /** By slot. */
  traits = new Uint8Array(0);
  /** By slot, the tick of the first census that found the entity which is there now. */
  foundAt = new Int32Array(0);
  /** The entities that are nowhere in particular, which every client perceives, but for the players. */
  readonly everywhere: number[] = [];
  readonly owned = new Map<number, number[]>();
  readonly eyes = new Map<number, Eye[]>();
  readonly teams = new Map<number, Team>();
  /** The owners in each team. */
  readonly members = new Map<Team, number[]>();
  /** For each anchor, the entities beneath it. */
  readonly followers = new Map<number, number[]>();
  private readonly nimbuses = new Map<number, NimbusValues>();
  /** By slot, the tick of birth and the ordinal that the last census found. */
  private keys = new Int32Array(0);
  /** Anchors whose nimbus reaches past the next cell, and which every eye must therefore try. */
  private readonly large: number[] = [];
  /** The furthest that the nimbus of any other reaches. */
  private widest = 0;
  private readonly grid: Grid;
  private readonly game: Game;
  private readonly world: WorldView;
  private readonly state: State;
  /** The presence bits of `Focus` and `Nimbus`. */
  private readonly senses: Int32Array;

  constructor(game: Game, world: WorldView, state: State) {
    const { schema } = state;
    this.game = game;
    this.world = world;
    this.state = state;
    this.grid = new Grid(game.interest?.cellSize ?? 1);
    this.senses = schema.maskOf((index) => index === schema.find(Focus) || index === schema.find(Nimbus));
  }

  nimbusOf(slot: number): NimbusValues {
    return (this.traits[slot] ?? 0) & TRAIT.nimbus ? (this.nimbuses.get(slot) ?? PLAIN) : PLAIN;
  }

  /** Puts into `found` every anchor whose nimbus may come within `range` of an eye. */
  near({ x, y, shape }: Eye, range: number, found: Found): void {
    const { placement } = this;
    this.grid.near(x, y, range + this.widest, shape !== "circle", found);
    for (const slot of this.large) {
      const [dx, dy] = [(placement.x[slot] ?? 0) - x, (placement.y[slot] ?? 0) - y];
      found.slots[found.count] = slot;
      found.squares[found.count++] = dx * dx + dy * dy;
    }
  }

  take(): void {
    const { state, game, placement, grid, senses } = this;
    const { slotCount, tick } = state;
    this.clear(slotCount);
    if (game.interest) placement.update(state);
    const { traits, keys, foundAt } = this;
    const { words: meta, stride } = state.meta;
    const shown = state.schema.veils[CLEARANCE.all] ?? senses;
    for (let slot = 0, at = 0; slot < slotCount; slot++, at += stride) {
      const born = meta[at + META.born] ?? 0;
      const ordinal = meta[at + META.ordinal] ?? 0;
      if (born !== keys[2 * slot] || ordinal !== keys[2 * slot + 1]) {
        keys[2 * slot] = born;
        keys[2 * slot + 1] = ordinal;
        foundAt[slot] = tick;
      }
      if (born === 0) continue;
      let open = 0;
      let sensed = 0;
      for (let word: number = META.masks; word < stride; word++) {
        open |= (meta[at + word] ?? 0) & (shown[word] ?? 0);
        sensed |= (meta[at + word] ?? 0) & (senses[word] ?? 0);
      }
      if (open === 0 && slot !== ROOT_SLOT) traits[slot] = (traits[slot] ?? 0) | TRAIT.secret;
      const anchor = game.interest ? (placement.anchors[slot] ?? NOWHERE) : NOWHERE;
      if (anchor === slot && sensed === 0 && meta[at + META.owner] === 0) grid.add(slot);
      else this.sort(slot, anchor);
    }
    grid.sort(placement.x, placement.y);
    for (let seat = 0; game.team && seat < state.schema.seatCount; seat++) {
      const player = this.world.player(seat);
      const team = player && game.team(this.world, player);
      if (team === undefined) continue;
      this.teams.set(seat + 1, team);
      append(this.members, team, seat + 1);
    }
  }

  private clear(slotCount: number): void {
    this.everywhere.length = this.large.length = this.widest = 0;
    for (const lists of [this.owned, this.eyes, this.teams, this.members, this.followers, this.nimbuses])
      if (lists.size > 0) lists.clear();
    this.grid.clear(slotCount);
    if (this.traits.length >= slotCount) {
      this.traits.fill(0);
      return;
    }
    const length = slotCount + (slotCount >> 2);
    const [keys, foundAt] = [new Int32Array(2 * length), new Int32Array(length)];
    keys.set(this.keys);
    foundAt.set(this.foundAt);
    [this.traits, this.keys, this.foundAt] = [new Uint8Array(length), keys, foundAt];
  }

  /** Files an entity that is more than a plain thing in a place. */
  private sort(slot: number, anchor: number): void {
    const { state, traits } = this;
    const owner = state.metaOf(slot, META.owner);
    const nimbus = this.game.interest && this.world.find(state.entityIn(slot), Nimbus);
    traits[slot] = (traits[slot] ?? 0) | (owner === 0 ? 0 : TRAIT.owned) | (nimbus ? TRAIT.nimbus : 0);
    if (owner !== 0) append(this.owned, owner, slot);
    if (nimbus) this.nimbuses.set(slot, { sight: nimbus.sight, sound: nimbus.sound, hidden: nimbus.hidden });
    const { sight, sound, hidden } = this.nimbusOf(slot);
    if (anchor === NOWHERE) {
      if (hidden && sound === 0) return;
      traits[slot] = (traits[slot] ?? 0) | TRAIT.everywhere;
      if (slot === ROOT_SLOT || slot >= slotOfSeat(state.schema.seatCount)) this.everywhere.push(slot);
      return;
    }
    if (anchor === slot) this.place(slot, Math.max(sight, sound));
    else {
      append(this.followers, anchor, slot);
      traits[anchor] = (traits[anchor] ?? 0) | TRAIT.followed;
    }
    const focus = this.world.find(state.entityIn(slot), Focus);
    if (focus) append(this.eyes, owner, this.eyeAt(anchor, focus));
  }

  private place(slot: number, reach: number): void {
    if (reach > (this.game.interest?.cellSize ?? 0)) this.large.push(slot);
    else {
      this.widest = Math.max(this.widest, reach);
      this.grid.add(slot);
    }
  }

  private eyeAt(anchor: number, { shape, sight, sound, facing, cone }: Omit<Eye, "x" | "y">): Eye {
    const { x, y } = this.placement;
    return { x: x[anchor] ?? 0, y: y[anchor] ?? 0, shape, sight, sound, facing, cone };
  }
}
