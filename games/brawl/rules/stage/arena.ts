import { type ConvexShape, type Entity, NO_ENTITY, type Solid, Solids } from "trifulca";
import { BoxOutline, PropPose } from "trifulca/props";
import type { Ledge, TerrainShape } from "trifulca/terrain";
import { Crate, type CrateState, MOST_PLATFORMS } from "../components.ts";
import type { Stage } from "../content/stage.ts";
import { type BrawlView, stageOf, tickOf } from "../world.ts";
import { type Offset, offsetAt } from "./platforms.ts";
import { type Bulk, CRATE, props } from "./props.ts";

/** A platform's tag is its number from 1, and a crate's is its entity, which is larger. */
export const TERRAIN_TAG = 0;
/** For a query that passes through platforms and crates, which hold only from above. */
export const TERRAIN_ONLY = { dropThrough: true };
/** Metres to either side of the play plane within which a crate is underfoot. */
const LANE = 0.2;
/** Metres a second: a crate that moves faster bears nobody. */
const FASTEST_FLOOR = 3;

export interface PlacedCrate {
  entity: Entity;
  state: CrateState;
  bulk: Bulk;
  readonly pose: PropPose;
  readonly outline: BoxOutline;
  /** Whether it reaches the play plane. Only then is `shape` kept up. */
  inLane: boolean;
  shape: ConvexShape;
}

/** The platform that a solid is, counted from 1, or 0. */
export function platformOf({ tag }: Solid): number {
  return tag <= MOST_PLATFORMS ? tag : 0;
}

export function crateOf({ tag }: Solid): Entity {
  return tag > MOST_PLATFORMS ? tag : NO_ENTITY;
}

export function bulkIn(stage: Stage, { prop }: Readonly<CrateState>): Bulk {
  return (prop > 0 && stage.props[prop - 1]) || CRATE;
}

// Overwritten by every call.
const before: Offset = { x: 0, y: 0 };

/** A stage as it stands in one tick: what is left of its terrain, and where its platforms and crates are. */
export class Arena {
  readonly stage: Stage;
  terrain: TerrainShape;
  solids: Solids = new Solids();
  /** For each platform, how far it is from where its file gives it, and how far it moved in this tick. */
  readonly offsets: readonly Offset[];
  readonly shifts: readonly Offset[];
  readonly crates: PlacedCrate[] = [];
  /** A rollback goes back and forth between a few shapes. */
  private readonly levels = new WeakMap<TerrainShape, Solids>();

  constructor(world: BrawlView, stage: Stage) {
    this.stage = stage;
    this.terrain = stage.terrain.of(world);
    this.offsets = stage.platforms.map(() => ({ x: 0, y: 0 }));
    this.shifts = stage.platforms.map(() => ({ x: 0, y: 0 }));
  }

  get ledges(): readonly Ledge[] {
    return this.terrain.ledges;
  }

  /** Works everything out afresh from the world, so nothing here needs rolling back. */
  follow(world: BrawlView): void {
    const tick = tickOf(world);
    this.terrain = this.stage.terrain.of(world);
    const known = this.levels.get(this.terrain);
    this.solids = known ?? new Solids(this.terrain.solids);
    if (!known) this.levels.set(this.terrain, this.solids);
    this.solids.clearMoving();
    this.placePlatforms(tick);
    this.placeCrates(world, tick);
  }

  private placePlatforms(tick: number): void {
    const { platforms } = this.stage;
    for (let index = 0; index < platforms.length; index++) {
      const platform = platforms[index];
      const offset = this.offsets[index];
      const shift = this.shifts[index];
      if (!platform || !offset || !shift) continue;
      offsetAt(platform, tick, offset);
      offsetAt(platform, tick - 1, before);
      shift.x = offset.x - before.x;
      shift.y = offset.y - before.y;
      this.solids.addMoving(platform.shape, offset.x, offset.y, index + 1, true).rise = shift.y;
    }
  }

  private placeCrates(world: BrawlView, tick: number): void {
    let count = 0;
    for (const [entity, state] of world.query(Crate)) {
      const bulk = bulkIn(this.stage, state);
      const crate = this.crates[count] ?? {
        entity,
        state,
        bulk,
        pose: new PropPose(),
        outline: new BoxOutline(),
        inLane: false,
        shape: bulk.upright,
      };
      this.crates[count++] = crate;
      crate.entity = entity;
      crate.state = state;
      crate.bulk = bulk;
      const { x, y, z, vx, vy, resting } = props.pose(world, entity, tick, crate.pose);
      crate.inLane = Math.abs(z) < bulk.half[2] + LANE;
      if (!crate.inLane) continue;
      crate.shape = resting ? props.boxOutline(crate.pose, bulk.half, crate.outline).shape : bulk.upright;
      // One-way, as a platform is: a crate that the host moves late can then never crush or trap anyone.
      if (Math.abs(vx) + Math.abs(vy) < FASTEST_FLOOR) this.solids.addMoving(crate.shape, x, y, entity, true);
    }
    this.crates.length = count;
  }
}

const arenas = new WeakMap<BrawlView, Arena>();

/** The stage as it stands now in a world or a scene. The object is reused by the next call on the same one. */
export function arenaOf(world: BrawlView): Arena {
  const stage = stageOf(world);
  const known = arenas.get(world);
  const arena = known?.stage === stage ? known : new Arena(world, stage);
  if (arena !== known) arenas.set(world, arena);
  arena.follow(world);
  return arena;
}
