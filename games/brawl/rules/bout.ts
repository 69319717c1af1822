import type { Entity } from "trifulca";
import { type Actor, actorsOf } from "./actor.ts";
import { Match } from "./components.ts";
import type { Blow } from "./content/kit.ts";
import type { Stage } from "./content/stage.ts";
import { type Arena, arenaOf } from "./stage/arena.ts";
import { clockOf, type Phase, phaseOf } from "./timing.ts";
import type { BrawlWorld } from "./world.ts";

/** A blow that has touched a fighter in this tick, and has yet to take effect. */
export interface Contact {
  readonly victim: Actor;
  readonly blow: Blow;
  /** The blow's damage, with charge and scale. */
  readonly damage: number;
  /** −1 if the blow's forward is to the left. */
  readonly side: number;
  readonly x: number;
  readonly y: number;
  /** The fighter, thing or crate that touched. */
  readonly source: Entity;
  /** Who gets the credit. */
  readonly attacker: Actor | undefined;
  readonly shielded: boolean;
}

/** What the steps of one tick share, scripts included. Nothing in it outlasts the tick. */
export class Bout {
  readonly world: BrawlWorld;
  /** Of the match's own clock. */
  readonly tick: number;
  readonly phase: Phase;
  readonly stage: Stage;
  readonly arena: Arena;
  readonly actors: readonly Actor[];
  readonly contacts: Contact[] = [];
  /** Once set, a thing's new animation has its tick 0 in the next tick. */
  thingsHaveBegun = false;
  /** How many bursts scripts have asked for. */
  cues = 0;

  constructor(world: BrawlWorld) {
    const match = world.get(world.root, Match);
    this.world = world;
    this.tick = clockOf(match, world.tick);
    this.phase = phaseOf(match, this.tick);
    this.arena = arenaOf(world);
    this.stage = this.arena.stage;
    this.actors = actorsOf(world);
    bouts.set(world, this);
  }

  /** The fighter that an entity is, if it is one. */
  actorAt(entity: Entity): Actor | undefined {
    for (const actor of this.actors) if (actor.entity === entity) return actor;
    return undefined;
  }

  /** The fighter that an entity is, or whose thing it is. */
  masterOf(entity: Entity): Actor | undefined {
    const owner = this.world.owner(entity);
    return owner && this.actorAt(owner.entity);
  }
}

const bouts = new WeakMap<BrawlWorld, Bout>();

/** The tick that a world is running, for a script's calls, which are given only the world. */
export function boutOf(world: BrawlWorld): Bout {
  return bouts.get(world) ?? new Bout(world);
}
