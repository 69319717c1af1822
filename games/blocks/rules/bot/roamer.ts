import { type Entity, Mirrored, math, type Random } from "trifulca";
import { Movable, Position } from "trifulca/flat";
import { Arms, Tagger } from "../components.ts";
import type { Point } from "../level/level.ts";
import { BEAM_RANGE } from "../tag/arms.ts";
import { counts } from "../tag/it.ts";
import { type BlocksPlayer, type BlocksView, blockOf, levelOf } from "../world.ts";
import { Hands, type Held } from "./hands.ts";

const THINK_TICKS = 12;
/** A runner keeps this far from It. */
const WARY = 9;
/** It gives up on a goal that it has come no nearer to in this many thoughts. */
const PATIENCE = 12;

/** Wanders about a map with no route, and plays tag if there is any. It looks only five times a second, and no further than the next step. */
export class Roamer {
  private readonly hands = new Hands();
  private readonly random: Random;
  private goalX: number | undefined;
  private nearest = Infinity;
  private stalls = 0;
  private tilt = 0;
  private jumpTicks = 0;
  private untilThought: number;
  private shot: Held = {};

  constructor(random: Random) {
    this.random = random;
    this.untilThought = random.int(0, THINK_TICKS);
  }

  play(world: BlocksView, player: BlocksPlayer): Held {
    if (this.untilThought-- <= 0) {
      this.untilThought = THINK_TICKS;
      this.think(world, blockOf(world, player));
    }
    return { ...this.hands.hold({ tilt: this.tilt, jump: this.jumpTicks-- > 0 }), ...this.shot };
  }

  private think(world: BlocksView, block: Entity): void {
    const { random } = this;
    const body = world.find(block, Movable);
    this.shot = {};
    if (!body) return;
    const { x, y } = world.get(block, Position);
    const isBarred = this.tilt !== 0 && Math.abs(body.vx) < 2;
    const rival = this.rivalOf(world, block, { x, y });
    const isIt = world.find(block, Tagger)?.isIt;
    if (rival && isIt) this.tilt = Math.sign(rival.x);
    else if (rival && math.hypot(rival.x, rival.y) < WARY && !isBarred) this.tilt = -Math.sign(rival.x) || 1;
    else this.tilt = this.wander(world, x);
    if (rival) this.shot = this.shotAt(world, block, rival);

    if (!body.grounded || this.jumpTicks > 0) return;
    const isAtAnEdge = !levelOf(world).solids.raycast(x + this.tilt * 3, y, 0, -6);
    const wantsUp = isBarred || isAtAnEdge || (isIt && rival && rival.y > 1.5);
    if (wantsUp || random.int(0, 5) === 0) this.jumpTicks = wantsUp ? 22 : random.int(4, 22);
  }

  private wander(world: BlocksView, x: number): number {
    const distance = Math.abs((this.goalX ?? x) - x);
    this.stalls = distance < this.nearest ? 0 : this.stalls + 1;
    this.nearest = Math.min(this.nearest, distance);
    if (this.goalX === undefined || distance < 2 || this.stalls > PATIENCE) {
      const { bounds, things } = levelOf(world);
      const exit = this.random.int(0, 1) === 0 ? things.find(({ kind }) => kind === "exit") : undefined;
      this.goalX = exit?.x ?? this.random.int(Math.ceil(bounds.left), Math.floor(bounds.right));
      this.nearest = Infinity;
    }
    return Math.sign(this.goalX - x);
  }

  /** From the block to the nearest that is worth hitting. */
  private rivalOf(world: BlocksView, block: Entity, from: Point): Point | undefined {
    const isIt = world.find(block, Tagger)?.isIt;
    if (isIt === undefined) return undefined;
    let [rival, least]: [Point | undefined, number] = [undefined, 4 * BEAM_RANGE * BEAM_RANGE];
    for (const rows of [world.query(Tagger, Position), world.query(Tagger, Position, Mirrored)]) {
      for (const [other, tagger, at] of rows) {
        if (tagger.isIt === isIt) continue;
        const [x, y] = [at.x - from.x, at.y - from.y];
        if (x * x + y * y < least && counts(world, block, other)) [rival, least] = [{ x, y }, x * x + y * y];
      }
    }
    return rival;
  }

  /** It tries often, and a runner seldom. Neither aims well. */
  private shotAt(world: BlocksView, block: Entity, rival: Point): Held {
    const { random } = this;
    const distance = math.hypot(rival.x, rival.y);
    const arms = world.find(block, Arms);
    if (!arms || distance > BEAM_RANGE || random.int(0, world.get(block, Tagger).isIt ? 2 : 20) > 0)
      return {};
    const angle = math.atan2(rival.y, rival.x) + random.int(-10, 10) / 80;
    const aim = { x: math.cos(angle), y: math.sin(angle) };
    return world.tick >= arms.beamReadyTick && random.int(0, 2) > 0
      ? { aim, beam: true }
      : { aim, ball: true };
  }
}
