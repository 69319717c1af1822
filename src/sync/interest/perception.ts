import type { Interest } from "../../sim/interest.ts";
import { CLEARANCE, META, ROOT_SLOT, slotOfSeat } from "../../sim/schema.ts";
import type { Simulation } from "../../sim/simulation.ts";
import type { State } from "../../sim/state.ts";
import { Census, type Team } from "./census.ts";
import { type Outlook, OWN } from "./outlook.ts";
import { type Blocked, type Eye, inAura, inCone, inLineOfSight } from "./senses.ts";

/** One client: the owners whose entities are its own, and their teams. */
interface Viewer {
  readonly outlook: Outlook;
  readonly owners: readonly number[];
  readonly teams: readonly Team[];
}

const NONE: readonly never[] = [];

/** Decides what each client of one world may know. */
export class Perception {
  private readonly state: State;
  private readonly interest: Interest | undefined;
  private readonly census: Census;
  private readonly blocked: Blocked | undefined;
  private readonly candidates: number[] = [];
  private censusTick = -1;

  constructor({ game, world, state }: Simulation) {
    const { interest } = game;
    this.state = state;
    this.interest = interest;
    this.census = new Census(game, world, state);
    if (interest?.blocked) this.blocked = (...line) => interest.blocked?.(world, ...line) === true;
  }

  /** Adds to an outlook all that the holder of `seats` perceives now. With no seats, that is a spectator. */
  survey(outlook: Outlook, seats: readonly number[]): void {
    const { census, state, interest } = this;
    if (this.censusTick !== state.tick) census.take();
    this.censusTick = state.tick;
    const owners = seats.map((seat) => seat + 1);
    const viewer = { outlook, owners, teams: owners.flatMap((owner) => census.teams.get(owner) ?? []) };

    for (const owner of owners)
      for (const slot of census.owned.get(owner) ?? NONE) this.show(viewer, slot, OWN);
    for (const slot of census.everywhere) this.show(viewer, slot, 0);
    if (!interest) return;
    for (const [owner, eyes] of census.eyes) {
      const isOurs = owner === 0 ? owners.length === 0 : owners.includes(owner);
      if (!isOurs && !(interest.sharedByTeam && this.isOfTeam(viewer, owner))) continue;
      for (const eye of eyes) this.look(viewer, eye, interest);
    }
    // Everyone knows who is playing, though not where.
    for (let slot = slotOfSeat(0); slot < slotOfSeat(state.schema.seatCount); slot++) {
      if (state.isAlive(slot)) outlook.add(slot, state.keyOf(slot), CLEARANCE.roster, 0, state.tick);
    }
  }

  private look(viewer: Viewer, eye: Eye, { cellSize, hysteresis = cellSize / 4 }: Interest): void {
    const { census, candidates, state } = this;
    const { placement } = census;
    candidates.length = 0;
    census.near(eye.x, eye.y, Math.max(eye.sight, eye.sound) + hysteresis, candidates);
    for (const slot of candidates) {
      const x = placement.x[slot] ?? 0;
      const y = placement.y[slot] ?? 0;
      const isPerceived =
        this.perceives(eye, slot, x, y, 0, cellSize) ||
        (viewer.outlook.knows(slot, state.keyOf(slot)) &&
          this.perceives(eye, slot, x, y, hysteresis, cellSize));
      if (!isPerceived) continue;
      const distance = Math.sqrt((x - eye.x) * (x - eye.x) + (y - eye.y) * (y - eye.y));
      this.show(viewer, slot, distance);
      for (const follower of census.followers.get(slot) ?? NONE) {
        if (!census.nimbusOf(follower).hidden) this.show(viewer, follower, distance);
      }
    }
  }

  /** `slack` widens the aura and the cone. It never lets sight through a wall. */
  private perceives(eye: Eye, slot: number, x: number, y: number, slack: number, cellSize: number): boolean {
    const { sight, sound, hidden } = this.census.nimbusOf(slot);
    if (sound > 0 && eye.sound > 0 && inAura(eye, x, y, eye.sound + sound + slack, cellSize)) return true;
    if (hidden || eye.sight === 0 || !inAura(eye, x, y, eye.sight + sight + slack, cellSize)) return false;
    const radius = Math.max(0, sight);
    return (
      inCone(eye, x, y, radius + slack) && (!this.blocked || inLineOfSight(eye, x, y, radius, this.blocked))
    );
  }

  private isOfTeam({ teams }: Viewer, owner: number): boolean {
    const team = teams.length > 0 ? this.census.teams.get(owner) : undefined;
    return team !== undefined && teams.includes(team);
  }

  private show(viewer: Viewer, slot: number, distance: number): void {
    const { state } = this;
    const owner = state.metaOf(slot, META.owner);
    const isOwn = owner !== 0 && viewer.owners.includes(owner);
    const clearance = isOwn ? CLEARANCE.owner : this.isOfTeam(viewer, owner) ? CLEARANCE.team : CLEARANCE.all;
    if (!this.isWhollySecret(slot, clearance))
      viewer.outlook.add(slot, state.keyOf(slot), clearance, distance, state.tick);
  }

  /** An entity with only secret components is itself a secret. */
  private isWhollySecret(slot: number, clearance: number): boolean {
    const { state } = this;
    if (slot === ROOT_SLOT) return false;
    let hasAny = false;
    for (let word: number = META.masks; word < state.meta.stride; word++) {
      if (state.veiledMeta(slot, word, clearance) !== 0) return false;
      hasAny ||= state.metaOf(slot, word) !== 0;
    }
    return hasAny;
  }
}
