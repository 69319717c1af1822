import type { Fields } from "../wire/field.ts";
import type { AnyComponent, ComponentPart } from "./component.ts";
import type { Emission } from "./effect.ts";
import { type Entity, MAX_SLOTS, NO_ENTITY, slotOf } from "./entity.ts";
import { type GameEvent, Queued } from "./event.ts";
import { Nimbus } from "./interest.ts";
import { Place } from "./locator.ts";
import { Mirrored, SentTo } from "./marks.ts";
import type { Part } from "./prefab.ts";
import { Random } from "./random.ts";
import { META, type Schema, slotOfSeat } from "./schema.ts";
import type { State } from "./state.ts";
import { timeOn } from "./timeline.ts";
import { WorldView } from "./world-view.ts";
import { ZoneName } from "./zone-plan.ts";

/** Each zone counts its unowned spawns in a tick from a multiple of this, so that their keys differ between zones. */
const SPAWNS_A_ZONE = 1024;

/** What a world needs from the machine that runs it. */
export interface WorldSetting<I extends Fields, Content> {
  /** Whether it holds only what one client knows. */
  readonly partial?: boolean;
  readonly isPrediction?: boolean;
  seenBy?(seat: number): WorldView<I, Content>;
}

/** The parts of one spawn, with prefabs opened. */
interface Plan {
  readonly components: ComponentPart[];
  readonly children: (readonly Part[])[];
  /** A seat plus one. */
  owner?: number;
  parent?: Entity;
}

function planOf(parts: readonly Part[], plan: Plan = { components: [], children: [] }): Plan {
  for (const part of parts) {
    if (part.kind === "component") plan.components.push(part);
    else if (part.kind === "prefab") planOf(part.parts, plan);
    else if (part.kind === "owner") plan.owner = part.seat + 1;
    else if (part.kind === "parent") plan.parent = part.entity;
    else if (part.kind === "child") plan.children.push(part.parts);
    else throw new Error("spawn takes parts such as Body({ x: 0 }); call a component to make one");
  }
  return plan;
}

/**
 * What systems read and change. All that a game remembers between ticks must be in here:
 * the engine saves, restores and sends a world, and nothing else.
 */
export class World<I extends Fields = Fields, Content = unknown> extends WorldView<I, Content> {
  /** Random numbers that every machine draws alike. */
  readonly random = new Random(0);
  /** @internal The events that were queued in this tick. */
  readonly raised: Entity[] = [];
  /** Every slot below this is taken, or was freed in this tick. */
  private firstFree = 0;
  /** Not reused until the next tick, when a new entity there gets a new name. */
  private readonly freed = new Set<number>();
  /** How many entities were spawned in this tick, for each owner. */
  private readonly spawned = new Map<number, number>();
  private readonly setting: WorldSetting<I, Content>;

  /** @internal */
  constructor(schema: Schema<I>, state: State, content: Content, setting: WorldSetting<I, Content> = {}) {
    super(schema, state, content, schema.find(Mirrored));
    this.setting = setting;
    this.beginTick();
  }

  /** Whether a client is running this tick, and not the host. It lets a part of a system do as `hostOnly` does. */
  get isPrediction(): boolean {
    return this.setting.isPrediction === true;
  }

  /**
   * The world as it was on a player's screen when they last changed their input, for judging their shots. It needs
   * `rewindMs` in the game's `sync`, and is good until the next call. Its entities may since have been despawned.
   */
  seenBy(player: { readonly seat: number }): WorldView<I, Content> {
    if (!this.setting.seenBy)
      throw new Error('seenBy needs a window: snapshots({ predict: "own", rewindMs: 400 })');
    return this.setting.seenBy(player.seat);
  }

  spawn(...parts: Part[]): Entity {
    const { components, children, parent = NO_ENTITY, owner } = planOf(parts);
    const parentSlot = parent === NO_ENTITY ? undefined : this.slotOfLiving(parent, "spawn a child of");
    const inherited = parentSlot === undefined ? 0 : this.state.metaOf(parentSlot, META.owner);
    const entity = this.occupy(this.freeSlot(), this.checkedOwner(owner ?? inherited));
    if (parentSlot !== undefined) this.state.setMeta(slotOf(entity), META.parent, parentSlot + 1);
    this.add(entity, ...components);
    for (const child of children) this.spawn({ kind: "parent", entity }, ...child);
    return entity;
  }

  /** Removes an entity and all beneath it. Despawning what is already gone does nothing. */
  despawn(entity: Entity): void {
    if (!this.exists(entity)) return;
    if (slotOf(entity) < slotOfSeat(this.schema.seatCount)) {
      throw new Error(
        "the root and players' own entities cannot be despawned; remove their components instead",
      );
    }
    this.vacate(entity);
  }

  /** Adds components. Where the entity already has one, only the fields that are given change. */
  add(entity: Entity, ...parts: ComponentPart[]): void {
    const slot = this.slotOfLiving(entity, "add to");
    for (const { component, values } of parts) {
      const index = this.schema.indexOf(component);
      const table = this.state.table(index);
      const at = table.reach(slot);
      const kept = this.state.has(slot, index) ? component.layout.read(table, at) : undefined;
      component.layout.write(table, at, kept ? { ...kept, ...values } : values);
      this.state.setPresence(slot, index, true);
    }
  }

  /** Removes a component, if the entity has it. */
  remove(entity: Entity, component: AnyComponent): void {
    if (!this.has(entity, component)) return;
    const index = this.schema.indexOf(component);
    this.state.table(index).clearRow(slotOf(entity));
    this.state.setPresence(slotOf(entity), index, false);
  }

  /** Moves an entity beneath another, or to the top with `NO_ENTITY`. */
  setParent(entity: Entity, parent: Entity): void {
    const slot = this.slotOfLiving(entity, "move");
    if (slot < slotOfSeat(this.schema.seatCount)) {
      throw new Error("the root and players' own entities cannot have a parent");
    }
    for (let above = parent; above !== NO_ENTITY; above = this.parent(above)) {
      if (above === entity) throw new Error("an entity cannot be put beneath itself");
    }
    this.state.setMeta(
      slot,
      META.parent,
      parent === NO_ENTITY ? 0 : this.slotOfLiving(parent, "move beneath") + 1,
    );
  }

  /** Gives an entity to a player, or to nobody. In `onLeave`, that keeps it from leaving with its owner. */
  setOwner(entity: Entity, player: { readonly seat: number } | undefined): void {
    const slot = this.slotOfLiving(entity, "give away");
    if (slot < slotOfSeat(this.schema.seatCount)) {
      throw new Error("the root and players' own entities cannot be given away");
    }
    this.state.setMeta(slot, META.owner, this.checkedOwner(player ? player.seat + 1 : 0));
  }

  /** Tells views that the entity jumped in this tick, so that they do not draw it sliding there. */
  teleport(entity: Entity): void {
    const slot = this.slotOfLiving(entity, "teleport");
    this.state.setMeta(slot, META.teleports, (this.state.metaOf(slot, META.teleports) + 1) & 7);
  }

  /**
   * Shows an effect to views. Name the entity that it happens to, if any: its owner tells two like effects
   * apart when a rollback moves one by a few ticks, and one with no `x` and `y` is perceived where that entity is.
   */
  emit(emission: Emission, subject: Entity = NO_ENTITY): void {
    const effect = this.spawnAbout(subject);
    this.add(effect, emission.part);
    if (this.schema.find(Place) >= 0 && !this.schema.locatorOf(this.state, slotOf(effect)))
      this.place(effect, subject);
    if (emission.loudness !== undefined && this.schema.find(Nimbus) >= 0)
      this.add(effect, Nimbus({ hidden: true, sound: emission.loudness }));
  }

  /**
   * Queues an event for the game's `eventManager`. One about a player's entity is theirs: their client predicts it,
   * it follows them across borders, and it is dropped when they leave.
   */
  raise(event: GameEvent, subject: Entity = NO_ENTITY): void {
    this.enqueue(this.spawnEvent(event, subject));
  }

  /** @internal Starts the delay of an event that was waiting. */
  enqueue(event: Entity): void {
    const queued = this.get(event, Queued);
    queued.waiting = false;
    queued.raisedTick = this.tick;
    queued.turn = this.raised.push(event) - 1;
    queued.due += Math.floor(timeOn(this, this.get(event, SentTo).target));
  }

  /** @internal Forgets what holds only within one tick. */
  beginTick(): void {
    // A slot that looks free to a client may hold what it does not perceive, or what its view still shows.
    const { slotCount } = this.state;
    const appends = this.setting.partial && slotCount < MAX_SLOTS - SPAWNS_A_ZONE;
    this.firstFree = Math.max(slotOfSeat(this.schema.seatCount), appends ? slotCount : 0);
    if (this.raised.length > 0) this.raised.length = 0;
    if (this.freed.size > 0) this.freed.clear();
    if (this.spawned.size > 0) this.spawned.clear();
  }

  /** @internal */
  occupy(slot: number, owner: number, isEffect = false): Entity {
    const counter = owner * 2 + (isEffect ? 1 : 0);
    const zone = owner === 0 && this.schema.zoned ? this.find(this.root, ZoneName) : undefined;
    const count = this.spawned.get(counter) ?? (zone?.index ?? 0) * SPAWNS_A_ZONE;
    this.spawned.set(counter, count + 1);
    this.state.setMeta(slot, META.born, this.tick + 1);
    this.state.setMeta(slot, META.owner, owner);
    // The first owner is part of the ordinal, which never changes: see `State.keyOf`.
    this.state.setMeta(slot, META.ordinal, count * (this.schema.seatCount + 1) * 2 + counter);
    return this.state.entityIn(slot);
  }

  /** @internal */
  vacate(entity: Entity, hasChildren = true): void {
    const doomed = [entity];
    for (const next of doomed) {
      if (hasChildren) doomed.push(...this.children(next));
      this.state.clearSlot(slotOf(next));
      this.freed.add(slotOf(next));
    }
  }

  /** @internal */
  freeSlot(): number {
    while (this.state.isAlive(this.firstFree) || this.freed.has(this.firstFree)) this.firstFree++;
    if (this.firstFree >= MAX_SLOTS) throw new Error(`a world holds at most ${MAX_SLOTS} entities`);
    return this.firstFree;
  }

  /** @internal */
  protected override lists(slot: number): boolean {
    const { schema, state } = this;
    return super.lists(slot) && (!this.setting.partial || state.has(slot, schema.indexOf(schema.input)));
  }

  /** Effects and events are counted apart, so that a mispredicted one does not rename a projectile. */
  private spawnAbout(subject: Entity): Entity {
    const owner = this.exists(subject) ? this.state.metaOf(slotOf(subject), META.owner) : 0;
    return this.occupy(this.freeSlot(), this.isElsewhere(owner) ? 0 : owner, true);
  }

  private spawnEvent({ part, delayTicks, followUps }: GameEvent, target: Entity, turn = 0): Entity {
    const event = this.spawnAbout(target);
    const queued = Queued({ due: delayTicks, turn, waiting: true, hasFollowUps: followUps.length > 0 });
    this.add(event, part, queued, SentTo({ target }));
    for (const [index, followUp] of followUps.entries())
      this.setParent(this.spawnEvent(followUp, target, index), event);
    return event;
  }

  /** Gives an effect the position of its subject, or of the subject's topmost ancestor that has one. */
  private place(effect: Entity, subject: Entity): void {
    const { schema, state } = this;
    for (let above = subject; this.exists(above); above = this.parent(above)) {
      const slot = slotOf(above);
      const locator = schema.locatorOf(state, slot);
      if (locator) this.add(effect, Place({ x: locator.x(state, slot), y: locator.y(state, slot) }));
    }
  }

  private isElsewhere(owner: number): boolean {
    return (
      owner !== 0 && this.schema.zoned && this.state.has(slotOfSeat(owner - 1), this.schema.indexOf(Mirrored))
    );
  }

  private checkedOwner(owner: number): number {
    if (this.isElsewhere(owner))
      throw new Error(`seat ${owner - 1} is in another zone, so it cannot own an entity here`);
    if (owner === 0 || this.player(owner - 1)) return owner;
    throw new Error(`seat ${owner - 1} is empty, so it cannot own an entity`);
  }

  private slotOfLiving(entity: Entity, action: string): number {
    if (this.exists(entity)) return slotOf(entity);
    throw new Error(`cannot ${action} an entity that does not exist`);
  }
}
