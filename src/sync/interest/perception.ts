import type { Interest } from "../../sim/interest.ts";
import { CLEARANCE, META, slotOfSeat } from "../../sim/schema.ts";
import type { Simulation } from "../../sim/simulation.ts";
import type { State } from "../../sim/state.ts";
import { Census, type Team, TRAIT } from "./census.ts";
import { Found } from "./grid.ts";
import { type Blocked, type Eye, inAura, inCone, inLineOfSight } from "./senses.ts";
import { OWN, type Survey } from "./survey.ts";

/** One client: the owners whose entities are its own, and their teams. */
interface Viewer {
  readonly survey: Survey;
  readonly owners: readonly number[];
  readonly teams: readonly Team[];
}

const NONE: readonly never[] = [];
/** A focus that nobody owns serves the spectators. */
const NOBODY = [0];

/** Decides what each client of one world may know. */
export class Perception {
  private readonly state: State;
  private readonly interest: Interest | undefined;
  private readonly census: Census;
  private readonly blocked: Blocked | undefined;
  private candidates = new Found(0);
  private censusTick = -1;

  constructor({ game, world, state }: Simulation) {
    const { interest } = game;
    this.state = state;
    this.interest = interest;
    this.census = new Census(game, world, state);
    if (interest?.blocked) this.blocked = (...line) => interest.blocked?.(world, ...line) === true;
  }

  /** Whether, as of the last survey, everyone perceives an entity because it is nowhere in particular. */
  isEverywhere(slot: number): boolean {
    const { traits } = this.census;
    return slot < traits.length && ((traits[slot] ?? 0) & TRAIT.everywhere) !== 0;
  }

  /** Adds to a survey all that a client perceives now, beyond what the roster tells everyone. `owners` are its seats, each plus one; a spectator has none. */
  survey(survey: Survey, owners: readonly number[]): void {
    const { census, state, interest } = this;
    if (this.censusTick !== state.tick) census.take();
    this.censusTick = state.tick;
    if (this.candidates.slots.length <= state.slotCount) this.candidates = new Found(2 * state.slotCount);
    const teams = census.teams.size === 0 ? NONE : owners.flatMap((owner) => census.teams.get(owner) ?? []);
    const viewer = { survey, owners, teams };

    for (const owner of owners)
      for (const slot of census.owned.get(owner) ?? NONE) this.show(viewer, slot, OWN);
    for (const slot of census.everywhere) this.show(viewer, slot, 0);
    for (const team of teams) {
      for (const owner of census.members.get(team) ?? NONE)
        if (this.isEverywhere(slotOfSeat(owner - 1))) this.show(viewer, slotOfSeat(owner - 1), 0);
    }
    if (!interest) return;
    for (const owner of this.lookersOf(viewer, interest))
      for (const eye of census.eyes.get(owner) ?? NONE) this.look(viewer, eye, interest);
  }

  /** The owners through whose eyes a client sees. */
  private lookersOf({ owners, teams }: Viewer, { sharedByTeam }: Interest): Iterable<number> {
    if (owners.length === 0) return NOBODY;
    if (!sharedByTeam || teams.length === 0) return owners;
    return new Set([...owners, ...teams.flatMap((team) => this.census.members.get(team) ?? [])]);
  }

  private look(viewer: Viewer, eye: Eye, { cellSize, hysteresis = cellSize / 4 }: Interest): void {
    const { census, candidates } = this;
    const { traits, foundAt } = census;
    const { survey } = viewer;
    const reach = Math.max(eye.sight, eye.sound) + hysteresis + (eye.shape === "cell" ? cellSize : 0);
    census.near(eye, reach, candidates);
    const { slots, squares, count } = candidates;
    const isPlain = eye.shape === "circle" && eye.cone === 0 && eye.sight > 0 && !this.blocked;
    const near = eye.sight * eye.sight;
    const far = (eye.sight + hysteresis) * (eye.sight + hysteresis);
    for (let index = 0; index < count; index++) {
      const slot = slots[index] ?? 0;
      const squared = squares[index] ?? 0;
      const trait = traits[slot] ?? 0;
      const isSimple = isPlain && (trait & TRAIT.nimbus) === 0;
      if (!isSimple || squared > near) {
        const isKnown = survey.known[slot] === 1 && (foundAt[slot] ?? 0) <= survey.lastTick;
        const isPerceived = isSimple
          ? isKnown && squared <= far
          : this.perceives(eye, slot, isKnown ? hysteresis : 0, cellSize);
        if (!isPerceived) continue;
      }
      if (trait === 0) survey.add(slot, CLEARANCE.all, Math.sqrt(squared));
      else this.showWithFollowers(viewer, slot, Math.sqrt(squared));
    }
  }

  /** `slack` widens the aura and the cone. It never lets sight through a wall. */
  private perceives(eye: Eye, slot: number, slack: number, cellSize: number): boolean {
    const x = this.census.placement.x[slot] ?? 0;
    const y = this.census.placement.y[slot] ?? 0;
    const { sight, sound, hidden } = this.census.nimbusOf(slot);
    if (sound > 0 && eye.sound > 0 && inAura(eye, x, y, eye.sound + sound + slack, cellSize)) return true;
    if (hidden || eye.sight === 0 || !inAura(eye, x, y, eye.sight + sight + slack, cellSize)) return false;
    const radius = Math.max(0, sight);
    return (
      inCone(eye, x, y, radius + slack) && (!this.blocked || inLineOfSight(eye, x, y, radius, this.blocked))
    );
  }

  private showWithFollowers(viewer: Viewer, slot: number, distance: number): void {
    const { census } = this;
    this.show(viewer, slot, distance);
    if (((census.traits[slot] ?? 0) & TRAIT.followed) === 0) return;
    for (const follower of census.followers.get(slot) ?? NONE) {
      if (!census.nimbusOf(follower).hidden) this.show(viewer, follower, distance);
    }
  }

  private show(viewer: Viewer, slot: number, distance: number): void {
    const owner = this.state.metaOf(slot, META.owner);
    const isOwn = owner !== 0 && viewer.owners.includes(owner);
    const clearance = isOwn ? CLEARANCE.owner : this.isOfTeam(viewer, owner) ? CLEARANCE.team : CLEARANCE.all;
    const mayBeSecret = ((this.census.traits[slot] ?? 0) & TRAIT.secret) !== 0;
    if (!mayBeSecret || !this.isWhollySecret(slot, clearance)) viewer.survey.add(slot, clearance, distance);
  }

  private isOfTeam({ teams }: Viewer, owner: number): boolean {
    const team = teams.length > 0 ? this.census.teams.get(owner) : undefined;
    return team !== undefined && teams.includes(team);
  }

  /** An entity with only secret components is itself a secret. */
  private isWhollySecret(slot: number, clearance: number): boolean {
    const { state } = this;
    let hasAny = false;
    for (let word: number = META.masks; word < state.meta.stride; word++) {
      if (state.veiledMeta(slot, word, clearance) !== 0) return false;
      hasAny ||= state.metaOf(slot, word) !== 0;
    }
    return hasAny;
  }
}
