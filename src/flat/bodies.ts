import { Mover, type MoverSettings } from "../physics/mover.ts";
import { bounceResponse } from "../physics/response.ts";
import type { Solid } from "../physics/solid.ts";
import type { Solids } from "../physics/solids.ts";
import { NO_ENTITY } from "../sim/entity.ts";
import type { System } from "../sim/game.ts";
import { Riding } from "../sim/marks.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import type { World } from "../sim/world.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { Fields } from "../wire/field.ts";
import { Visitor } from "./components.ts";
import { Crowd, type Member } from "./crowd.ts";
import { Died, Landed, report } from "./events.ts";
import { movePlatforms } from "./platforms.ts";

/** A carrier that is further than this from where its rider left it has teleported, and goes alone. */
const LONGEST_CARRY = 2;

/** How `moveBodies` moves them all. */
export interface BodySettings extends MoverSettings {
  /** Gravity makes nothing fall faster than this many units a second. The default is 30. */
  readonly maxFallSpeed?: number;
}

/** Brings a body's solid to where the body has gone. */
function follow(solid: Member["solid"], { x, y }: Member["position"], fromY: number): void {
  if (!solid) return;
  solid.x = x;
  solid.y = y;
  solid.rise = y - fromY;
}

/** One tick's moves. */
class Moves {
  private readonly world: World;
  private readonly solids: Solids;
  private readonly crowd: Crowd;
  private readonly mover: Mover;
  private readonly maxFallSpeed: number;
  private readonly body = { x: 0, y: 0, vx: 0, vy: 0 };

  constructor(world: World, solids: Solids, mover: Mover, maxFallSpeed: number) {
    this.world = world;
    this.solids = solids;
    this.mover = mover;
    this.maxFallSpeed = maxFallSpeed;
    const rises = movePlatforms(world);
    this.crowd = new Crowd(world, solids);
    for (const { entity, solid } of this.crowd.members) if (solid) solid.rise = rises.get(entity) ?? 0;
  }

  /** The lowest go first, so that each rider finds its carrier already moved. */
  run(): void {
    const bodies = this.crowd.members.filter(({ movable }) => movable).sort((a, b) => a.bottom - b.bottom);
    // Only a client has to guess where a mirrored body goes next. The host is told in every tick.
    const guesses = this.world.isPrediction;
    for (const member of bodies) {
      if (member.isMirrored && !guesses) this.seat(member);
      else this.move(member);
    }
    this.solids.clearMoving();
  }

  /** A mirror is a tick late, and its carrier may not be. */
  private seat({ entity, position, movable, solid }: Member): void {
    const carrier = this.crowd.find(this.world.find(entity, Riding)?.carrier ?? NO_ENTITY);
    if (!carrier?.solid || !movable) return;
    const fromY = position.y;
    position.x = carrier.position.x + movable.offsetX;
    position.y = carrier.position.y + movable.offsetY;
    follow(solid, position, fromY);
  }

  private move(member: Member): void {
    const { world, body, crowd } = this;
    const { entity, position, movable, shape, solid } = member;
    if (!movable) return;
    const { grounded, vy, bounce } = movable;
    const riding = world.find(entity, Riding);
    const carrier = riding && crowd.find(riding.carrier);
    const fromY = position.y;
    body.x = position.x;
    body.y = fromY;
    const isCarried =
      carrier?.solid !== undefined &&
      this.carry(member, carrier, carrier.position.x + movable.offsetX, carrier.position.y + movable.offsetY);
    body.vx = movable.vx;
    body.vy = Math.max(vy - movable.gravity / TICKS_PER_SECOND, Math.min(vy, -this.maxFallSpeed));
    const accept = (met: Solid): boolean => {
      const other = crowd.behind(met);
      if (!other?.solid) return true;
      if (other === carrier) return isCarried || !met.oneWay;
      // A body that jumps from below does not sweep another off its feet.
      return !other.movable || (solid !== undefined && !(grounded && met.oneWay && other.solid.rise > 0));
    };
    const contacts = this.mover.move(this.solids, shape, body, 1 / TICKS_PER_SECOND, {
      ignore: solid,
      accept,
      dropThrough: movable.dropping,
      response: bounce > 0 ? bounceResponse(bounce) : undefined,
    });
    position.x = body.x;
    position.y = body.y;
    movable.vx = body.vx;
    movable.vy = body.vy;
    movable.dropping = false;
    movable.grounded = contacts.grounded;
    follow(solid, position, fromY);
    const ground = crowd.behind(contacts.ground);
    movable.offsetX = ground ? position.x - ground.position.x : 0;
    movable.offsetY = ground ? position.y - ground.position.y : 0;
    if (riding) riding.carrier = ground?.entity ?? NO_ENTITY;
    else if (ground) world.add(entity, Riding({ carrier: ground.entity }));

    const hasLanded = contacts.grounded && !grounded;
    if (!(hasLanded || contacts.crushed) || member.isMirrored || !world.has(entity, Visitor)) return;
    if (hasLanded) report(world, Landed({ speed: Math.max(0, -vy) }), entity);
    if (contacts.crushed && this.isInsideAWall(member)) report(world, Died({ cause: "crushed" }), entity);
  }

  /**
   * Takes a rider to its place on its carrier, as far as walls allow. The place is kept as an offset and not as a
   * sum of moves, so rounding never adds up. Returns false if the carrier has gone on without it.
   */
  private carry(rider: Member, carrier: Member, toX: number, toY: number): boolean {
    const { body } = this;
    const [dx, dy] = [toX - body.x, toY - body.y];
    if (Math.abs(dx) > LONGEST_CARRY || Math.abs(dy) > LONGEST_CARRY) return false;
    const isLifted = dy <= 0 || this.shift(rider, carrier, 0, dy);
    if (dx !== 0) this.shift(rider, carrier, dx, 0);
    if (dy < 0) this.shift(rider, carrier, 0, dy);
    return isLifted;
  }

  /** Returns whether it went the whole way. */
  private shift({ shape, solid }: Member, carrier: Member, dx: number, dy: number): boolean {
    const { body, crowd } = this;
    const accept = (met: Solid): boolean => met !== solid && !(met.oneWay && crowd.behind(met)?.movable);
    const hit = this.solids.sweep(shape, body.x, body.y, dx, dy, { ignore: carrier.solid, accept });
    body.x += dx * (hit?.time ?? 1);
    body.y += dy * (hit?.time ?? 1);
    return !hit;
  }

  /** What blocks only from above can press a body against a ceiling, but gives way. */
  private isInsideAWall({ shape, solid, position }: Member): boolean {
    const filter = { ignore: solid, dropThrough: true };
    return this.solids.overlapping(shape, position.x, position.y, filter).length > 0;
  }
}

/**
 * Makes the system that moves platforms, and then bodies, each with whatever it stands on. `solidsOf` gives the level's
 * fixed solids, whose tags must not be negative.
 */
export function moveBodies<I extends Fields = Fields, Content = unknown>(
  solidsOf: (world: WorldView<I, Content>) => Solids,
  { maxFallSpeed = 30, ...settings }: BodySettings = {},
): System<I, Content> {
  const mover = new Mover(settings);
  return (world) => new Moves(world, solidsOf(world), mover, maxFallSpeed).run();
}
