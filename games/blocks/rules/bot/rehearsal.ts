/** Tries moves out in advance, for one block, against the walls and what is near it. It leaves other blocks out. */
import {
  boxShape,
  type ConvexShape,
  type Entity,
  Mover,
  Riding,
  type Solids,
  TICKS_PER_SECOND,
  timeOn,
} from "trifulca";
import { Collidable, DeathZone, Movable, Platform, Position, placeOnPath, Trigger } from "trifulca/flat";
import { HEIGHT } from "../choices.ts";
import { Door, Spring } from "../components.ts";
import type { Point } from "../level/level.ts";
import { FOOTING, gravityOf, JUMP_SPEED, MAX_FALL_SPEED, springSpeed, steered } from "../running.ts";
import { type BlocksView, levelOf } from "../world.ts";

/** Nothing further off than this matters within one move. */
const NEAR = 14;
const mover = new Mover(FOOTING);

export interface Keys {
  readonly tilt: number;
  readonly jump: boolean;
}

export const IDLE: Keys = { tilt: 0, jump: false };

/** A block as it would be `ticks` from now. */
export interface Ghost {
  x: number;
  y: number;
  vx: number;
  vy: number;
  ticks: number;
  grounded: boolean;
  carrier: Entity;
  isJumping: boolean;
  heldJump: boolean;
  isDead: boolean;
}

interface Prop {
  readonly entity: Entity;
  readonly width: number;
  readonly height: number;
  at(ticks: number): Point;
}

export class Rehearsal {
  readonly start: Ghost;
  private readonly solids: Solids;
  private readonly shape: ConvexShape;
  private readonly width: number;
  private readonly bottom: number;
  private readonly fittings: (Prop & { shape: ConvexShape; oneWay: boolean })[] = [];
  private readonly hazards: Prop[] = [];
  private readonly springs: (Prop & { rise: number })[] = [];

  constructor(world: BlocksView, block: Entity, heldJump: boolean) {
    const [{ x, y }, { vx, vy, grounded }] = [world.get(block, Position), world.get(block, Movable)];
    const { carrier } = world.get(block, Riding);
    const isJumping = vy > 0 && vy <= JUMP_SPEED;
    this.start = { x, y, vx, vy, grounded, carrier, isJumping, heldJump, ticks: 0, isDead: false };
    this.width = world.get(block, Collidable).width;
    this.shape = boxShape(this.width, HEIGHT);
    this.solids = levelOf(world).solids;
    this.bottom = levelOf(world).bounds.bottom;

    const propOf = (
      entity: Entity,
      { width, height }: { width: number; height: number },
    ): Prop | undefined => {
      const { x: nowX, y: nowY } = world.get(entity, Position);
      if (Math.abs(nowX - x) > NEAR + width / 2 || Math.abs(nowY - y) > NEAR + height / 2) return undefined;
      const live = world.find(entity, Platform);
      const places = [{ x: nowX, y: nowY }];
      if (!live) return { entity, width, height, at: () => places[0] ?? this.start };
      const course = {
        path: live.path,
        speed: live.speed,
        waitTicks: live.waitTicks,
        loops: live.loops,
        phase: live.phase,
      };
      const at = (ticks: number): Point =>
        (places[ticks] ??= placeOnPath(course, timeOn(world, entity, world.tick + ticks)));
      return { entity, width, height, at };
    };
    for (const [entity, box] of [...world.query(Collidable, Platform), ...world.query(Collidable, Door)]) {
      const prop = box.blocks !== "nothing" && propOf(entity, box);
      if (prop)
        this.fittings.push({
          ...prop,
          shape: boxShape(box.width, box.height),
          oneWay: box.blocks === "above",
        });
    }
    for (const [entity, box] of world.query(DeathZone)) {
      const prop = propOf(entity, box);
      if (prop) this.hazards.push(prop);
    }
    for (const [entity, box, { height }] of world.query(Trigger, Spring)) {
      const prop = propOf(entity, box);
      if (prop) this.springs.push({ ...prop, rise: height });
    }
  }

  step(ghost: Ghost, { tilt, jump }: Keys): void {
    const { solids } = this;
    const wasOnSpring = this.springs.some((each) => this.touches(ghost, each));
    const ticks = ++ghost.ticks;
    for (const { entity, shape, oneWay, at } of this.fittings) {
      const [before, now] = [at(ticks - 1), at(ticks)];
      solids.addMoving(shape, now.x, now.y, entity, oneWay).rise = now.y - before.y;
      if (entity !== ghost.carrier) continue;
      ghost.x += now.x - before.x;
      ghost.y += now.y - before.y;
    }
    ghost.vx = steered(ghost.vx, tilt, ghost.grounded);
    if (jump && !ghost.heldJump && ghost.grounded) [ghost.vy, ghost.isJumping] = [JUMP_SPEED, true];
    ghost.heldJump = jump;
    ghost.isJumping &&= ghost.vy > 0;
    ghost.vy = Math.max(
      -MAX_FALL_SPEED,
      ghost.vy - gravityOf(ghost.vy, ghost.isJumping && !jump) / TICKS_PER_SECOND,
    );
    const { grounded, ground } = mover.move(solids, this.shape, ghost, 1 / TICKS_PER_SECOND);
    ghost.grounded = grounded;
    ghost.carrier = ground?.tag ?? 0;
    solids.clearMoving();

    const spring = !wasOnSpring && this.springs.find((each) => this.touches(ghost, each));
    if (spring) [ghost.vy, ghost.grounded, ghost.isJumping] = [springSpeed(spring.rise), false, false];
    ghost.isDead ||= ghost.y < this.bottom || this.hazards.some((each) => this.touches(ghost, each));
  }

  private touches(ghost: Ghost, { at, width, height }: Prop): boolean {
    const { x, y } = at(ghost.ticks);
    return 2 * Math.abs(x - ghost.x) < width + this.width && 2 * Math.abs(y - ghost.y) < height + HEIGHT;
  }
}
