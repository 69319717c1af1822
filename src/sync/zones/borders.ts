import { NO_ENTITY, slotOf } from "../../sim/entity.ts";
import { Mirrored, Passive, SentTo } from "../../sim/marks.ts";
import { type Crossings, type Parcel, pack } from "../../sim/parcel.ts";
import { NOWHERE, Placement } from "../../sim/placement.ts";
import { META } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import type { ZonePlan } from "../../sim/zone-plan.ts";
import type { Box, Departure, Frontier } from "./frontier.ts";
import { Homes, isWithin, type Whereabouts } from "./homes.ts";

interface Side {
  readonly index: number;
  readonly state: State;
  readonly placement: Placement;
  /** For each seat that it runs, the entity that stands for them on the map. */
  readonly avatars: Map<number, number>;
}

function isOlder(state: State, slot: number, other: number): boolean {
  const by = (word: number): number => state.metaOf(slot, word) - state.metaOf(other, word);
  return (by(META.born) || by(META.ordinal)) < 0;
}

/**
 * Works out, between two ticks, what passes from each zone to the others. All zones then apply their share in the same
 * tick, so an entity is run by exactly one of them at every tick.
 */
export class Borders {
  private readonly homes: Homes;
  private readonly plan: ZonePlan;
  private readonly sides: readonly Side[];
  /** Seats that were left or taken since the last tick. What the worlds still hold for them is on its way out. */
  private readonly unsettled = new Set<number>();
  private readonly frontier: Frontier | undefined;
  /** For the next tick. */
  private readonly landings: { readonly zone: number; readonly parcels: readonly Parcel[] }[] = [];
  private readonly origins = new Map<Parcel, number>();

  /** `states` are the zones' live ones, in the order of the plan's areas. */
  constructor(plan: ZonePlan, states: readonly State[], frontier?: Frontier) {
    this.plan = plan;
    this.frontier = frontier;
    this.homes = new Homes(plan, frontier);
    this.sides = states.map((state, index) => ({
      index,
      state,
      placement: new Placement(),
      avatars: new Map(),
    }));
  }

  get capacity(): number {
    return this.plan.capacity ?? Number.POSITIVE_INFINITY;
  }

  hasSpace(zone: number, seats: number): boolean {
    return this.homes.hasSpace(zone, seats);
  }

  zoneOf(seat: number): number | undefined {
    return this.homes.of(seat);
  }

  /** Returns the zone for a newcomer, whose client holds the seats in `party`. With `zone`, it is that one. */
  enter(seat: number, party: readonly number[], zone?: number): number {
    this.unsettled.add(seat);
    this.frontier?.thaw(seat);
    return this.homes.enter(seat, party, zone);
  }

  /** Puts a party that is between two wings into a zone's world. */
  land({ party, parcels }: Departure, zone: number): void {
    for (const seat of party) this.enter(seat, party, zone);
    this.landings.push({ zone, parcels });
  }

  leave(seat: number): void {
    this.unsettled.add(seat);
    this.homes.leave(seat);
  }

  /** One for each zone. The seat `staying` crosses no border in this tick. */
  cross(staying?: number): Crossings[] {
    const { sides, homes, unsettled } = this;
    for (const side of sides) this.locate(side);
    // A newcomer's join is already on its way to a zone, and their party must wait for them there.
    const isHeld = (seat: number): boolean =>
      homes.partyOf(seat).some((each) => each === staying || unsettled.has(each));
    const players = sides.flatMap(({ avatars, placement }) =>
      Array.from(avatars, ([seat, slot]) => ({ seat, x: placement.x[slot] ?? 0, y: placement.y[slot] ?? 0 })),
    );
    homes.follow(players.filter(({ seat }) => !isHeld(seat)));
    const reaches = this.reaches(players);
    const crossings = sides.map((): Crossings => ({ leaving: [], arrivals: [], mirrors: [] }));
    for (const side of sides) this.dispatch(side, reaches, crossings);
    if (this.frontier) this.exchange(this.frontier, players, reaches, crossings);
    unsettled.clear();
    return crossings;
  }

  private exchange(
    frontier: Frontier,
    players: readonly Whereabouts[],
    reaches: readonly (readonly Box[])[],
    crossings: readonly Crossings[],
  ): void {
    const { homes, origins } = this;
    const isHomeOf = (seat: number): boolean => frontier.isHere(homes.of(seat) ?? -1);
    const seats = players
      .filter(({ seat }) => isHomeOf(seat))
      .map(({ seat }) => [seat, homes.of(seat) ?? 0] as const);
    const tick = this.sides[0]?.state.tick ?? 0;
    frontier.exchange({
      tick,
      crossings,
      reaches,
      seats,
      origins,
      isHomeOf,
      partyOf: (seat) => homes.partyOf(seat),
    });
    for (const { zone, parcels } of this.landings.splice(0)) crossings[zone]?.arrivals.push(...parcels);
    origins.clear();
  }

  /** A player's avatar is their oldest entity with a position, other than a passive one. */
  private locate({ state, placement, avatars }: Side): void {
    const { schema } = state;
    const [mirrored, passive] = [schema.indexOf(Mirrored), schema.find(Passive)];
    placement.update(state);
    avatars.clear();
    for (let slot = 0; slot < state.slotCount; slot++) {
      const seat = state.metaOf(slot, META.owner) - 1;
      if (seat < 0 || this.unsettled.has(seat) || placement.anchors[slot] !== slot) continue;
      if (schema.locatorOf(state, slot) !== schema.position) continue;
      if (state.has(slot, mirrored) || (passive >= 0 && state.has(slot, passive))) continue;
      const other = avatars.get(seat);
      if (other === undefined || isOlder(state, slot, other)) avatars.set(seat, slot);
    }
  }

  /** For each zone, its area and the places of those of its players who are outside it. */
  private reaches(players: readonly Whereabouts[]): (readonly Box[])[] {
    return this.plan.areas.map((area, zone) => {
      if (this.frontier?.isHere(zone) === false) return this.frontier.reachOf(zone) ?? [];
      const strays = players.filter(
        ({ seat, x, y }) => this.homes.of(seat) === zone && !isWithin(area, x, y, 0),
      );
      return [area, ...strays.map(({ x, y }) => ({ left: x, right: x, bottom: y, top: y }))];
    });
  }

  private dispatch(side: Side, reaches: readonly (readonly Box[])[], crossings: readonly Crossings[]): void {
    const { state, placement, index } = side;
    const mirrored = state.schema.indexOf(Mirrored);
    /** By zone, the slots that it mirrors. */
    const shown = crossings.map(() => new Set<number>());
    const parcels = new Map<number, Parcel>();
    const parcelOf = (slot: number): Parcel => {
      const parcel = parcels.get(slot) ?? pack(state, slot);
      parcels.set(slot, parcel);
      if (this.frontier) this.origins.set(parcel, index);
      return parcel;
    };
    for (let slot = 0; slot < state.slotCount; slot++) {
      const owner = state.metaOf(slot, META.owner);
      // What `setup` made is in every zone already.
      const isFixture = owner === 0 && state.bornTick(slot) <= 0;
      if (isFixture || state.has(slot, mirrored) || this.unsettled.has(owner - 1)) continue;
      const addressee = this.addresseeOf(side, slot);
      const home = addressee ?? this.homes.of(owner - 1) ?? index;
      if (home !== index) {
        const isOwnerThere = this.homes.of(owner - 1) === home;
        crossings[index]?.leaving.push(state.keyOf(slot));
        crossings[home]?.arrivals.push(isOwnerThere ? parcelOf(slot) : { ...parcelOf(slot), owner: 0 });
      }
      const anchor = placement.anchors[slot] ?? NOWHERE;
      if (anchor === NOWHERE || addressee !== undefined) continue;
      const isNear = (box: Box): boolean =>
        isWithin(box, placement.x[anchor] ?? 0, placement.y[anchor] ?? 0, this.plan.overlap);
      for (const [zone, boxes] of reaches.entries()) {
        if (zone === home || !boxes.some(isNear)) continue;
        shown[zone]?.add(slot);
        // A player's slot is their seat plus one.
        if (owner !== 0) shown[zone]?.add(owner);
      }
    }
    for (const [zone, slots] of shown.entries())
      for (const slot of slots) crossings[zone]?.mirrors.push(parcelOf(slot));
  }

  /** For an entity with `SentTo`, the zone that runs its target in the next tick. */
  private addresseeOf({ state, index }: Side, slot: number): number | undefined {
    const sentTo = state.schema.indexOf(SentTo);
    if (!state.has(slot, sentTo)) return undefined;
    const table = state.table(sentTo);
    const { target } = SentTo.layout.read(table, slot * table.stride);
    if (target === NO_ENTITY || state.entityIn(slotOf(target)) !== target) return undefined;
    const owner = state.metaOf(slotOf(target), META.owner);
    const mirrored = state.schema.indexOf(Mirrored);
    const abroad = this.frontier?.originOf(state.keyOf(slotOf(target)));
    if (owner !== 0) return this.homes.of(owner - 1) ?? abroad;
    if (!state.has(slotOf(target), mirrored)) return index;
    return (
      this.sides.find(({ state: other }) => {
        const there = other.slotWithKey(state.keyOf(slotOf(target)), 0);
        return there >= 0 && !other.has(there, mirrored);
      })?.index ?? abroad
    );
  }
}
