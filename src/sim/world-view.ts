import type { Fields, Values, Words } from "../wire/field.ts";
import type { AnyComponent } from "./component.ts";
import { type Entity, NO_ENTITY, slotOf } from "./entity.ts";
import { bindPlayer, type Player } from "./player.ts";
import { Query } from "./query.ts";
import { META, ROOT_SLOT, type Schema, slotOfSeat } from "./schema.ts";
import type { State } from "./state.ts";
import { ZoneName } from "./zone-plan.ts";

/** What a query yields: the entity, then the values of each component asked for. */
export type Match<C extends readonly AnyComponent[]> = readonly [
  Entity,
  ...{ [K in keyof C]: Values<C[K]["fields"]> },
];

/** The query for a list of components, and those for the lists that start with it. */
interface QueryCache {
  readonly query: Query;
  readonly longer: Map<AnyComponent, QueryCache>;
}

/** Reads a world. Systems get it as part of `World`, and views as part of `Scene`. */
export class WorldView<I extends Fields = Fields, Content = unknown> {
  /** What the game's `load` returned. It is the same on every machine, and must not be changed. */
  readonly content: Content;
  /** @internal */
  readonly state: State<Words>;
  /** @internal */
  readonly schema: Schema<I>;
  private readonly bound: unknown[][];
  private readonly seats: Player<I>[] = [];
  private readonly queries: QueryCache;
  private readonly unwanted: number;

  /** @internal Queries and `players` leave out the entities that have the component `unwanted`. */
  constructor(schema: Schema<I>, state: State<Words>, content: Content, unwanted = -1) {
    this.unwanted = unwanted;
    this.schema = schema;
    this.state = state;
    this.content = content;
    this.bound = schema.components.map(() => []);
    this.queries = this.newCache([]);
  }

  /** The tick being run, or else the last that was. There are 60 a second, and set-up is tick 0. */
  get tick(): number {
    return this.state.tick;
  }

  /** An entity that always exists. Add components to it for what there is one of, such as a match's clock. */
  get root(): Entity {
    return this.state.entityIn(ROOT_SLOT);
  }

  /** The name of the zone that this world is. There is none while `setup` runs, or in a match without zones. */
  get zone(): string | undefined {
    return this.schema.zoned ? this.find(this.root, ZoneName)?.name : undefined;
  }

  /**
   * Everyone who holds a seat, in the order of their seats. A system gets only those whose input it has: the players
   * of its own zone, and under `predict: "own"` on a client only that client's.
   */
  get players(): Player<I>[] {
    const players: Player<I>[] = [];
    const { words, stride } = this.state.meta;
    for (let seat = 0; seat < this.schema.seatCount; seat++) {
      const player = words[slotOfSeat(seat) * stride + META.born] && this.player(seat);
      if (player && this.lists(slotOfSeat(seat))) players.push(player);
    }
    return players;
  }

  player(seat: number): Player<I> | undefined {
    if (!(seat >= 0 && seat < this.schema.seatCount && this.state.isAlive(slotOfSeat(seat))))
      return undefined;
    this.seats[seat] ??= bindPlayer(this.schema, this.state, seat);
    return this.seats[seat];
  }

  exists(entity: Entity): boolean {
    return entity !== NO_ENTITY && this.state.entityIn(slotOf(entity)) === entity;
  }

  has(entity: Entity, component: AnyComponent): boolean {
    return this.exists(entity) && this.state.has(slotOf(entity), this.schema.indexOf(component));
  }

  /** A component's live values, or undefined. They are good until the entity or the component is removed. */
  find<C extends AnyComponent>(entity: Entity, component: C): Values<C["fields"]> | undefined {
    const index = this.schema.indexOf(component);
    if (!this.exists(entity) || !this.state.has(slotOf(entity), index)) return undefined;
    // The cache at this index holds only this component's values.
    return this.values(slotOf(entity), index) as Values<C["fields"]>;
  }

  /** Like `find`, for a component that must be there. */
  get<C extends AnyComponent>(entity: Entity, component: C): Values<C["fields"]> {
    const values = this.find(entity, component);
    if (values !== undefined) return values;
    const cause = this.exists(entity) ? "the entity has none" : "the entity does not exist";
    throw new Error(`cannot get "${component.name}": ${cause}; use find where that may happen`);
  }

  /**
   * Every entity that has all of these components, in an order that is the same on every machine.
   * The loop may spawn and despawn: it skips what is gone, and leaves what is new for the next query.
   */
  query<const C extends readonly [AnyComponent, ...AnyComponent[]]>(...components: C): Iterable<Match<C>> {
    // Each row is built from the components in C, in order.
    return this.queryFor(components).run() as Iterable<unknown> as Iterable<Match<C>>;
  }

  owner(entity: Entity): Player<I> | undefined {
    return this.exists(entity) ? this.player(this.state.metaOf(slotOf(entity), META.owner) - 1) : undefined;
  }

  /** The entity's parent, or `NO_ENTITY`. */
  parent(entity: Entity): Entity {
    const parent = this.exists(entity) ? this.state.metaOf(slotOf(entity), META.parent) : 0;
    return parent === 0 ? NO_ENTITY : this.state.entityIn(parent - 1);
  }

  children(entity: Entity): Entity[] {
    return this.exists(entity) ? this.entitiesWhere(META.parent, slotOf(entity) + 1) : [];
  }

  /** @internal */
  entitiesWhere(metaWord: number, value: number): Entity[] {
    const entities: Entity[] = [];
    for (let slot = 0; slot < this.state.slotCount; slot++) {
      if (this.state.metaOf(slot, metaWord) === value) entities.push(this.state.entityIn(slot));
    }
    return entities;
  }

  /** @internal Whether `players` has the player in a slot. */
  protected lists(slot: number): boolean {
    return this.unwanted < 0 || !this.state.has(slot, this.unwanted);
  }

  private values(slot: number, index: number): unknown {
    const cache = this.bound[index] ?? [];
    const table = this.state.table(index);
    cache[slot] ??= this.schema.components[index]?.bind(table, slot * table.stride);
    return cache[slot];
  }

  private queryFor(components: readonly AnyComponent[]): Query {
    let cache = this.queries;
    for (const component of components) {
      let longer = cache.longer.get(component);
      if (longer === undefined) {
        longer = this.newCache([...cache.query.indexes, this.schema.indexOf(component)]);
        cache.longer.set(component, longer);
      }
      cache = longer;
    }
    return cache.query;
  }

  private newCache(indexes: readonly number[]): QueryCache {
    return {
      query: new Query(this.state, indexes, (slot, index) => this.values(slot, index), this.unwanted),
      longer: new Map(),
    };
  }
}
