/** The beam and the ball. A client predicts firing and throwing; the host alone says who is hit. */
import { boxShape, type Entity, hostOnly, Mirrored, math, ownedBy, Passive, sweepShape } from "trifulca";
import { Collidable, Drawable, Movable, Position } from "trifulca/flat";
import { Arms, Ball, Block, LAYERS, Tagger } from "../components.ts";
import { Beam, Throw } from "../effects.ts";
import type { Point } from "../level/level.ts";
import { playerOf } from "../lives.ts";
import { type BlocksPlayer, type BlocksWorld, blockOf, levelOf } from "../world.ts";
import { counts, strike } from "./it.ts";

export const BEAM_RANGE = 13;
const BEAM_WIDTH = 0.5;
export const BEAM_TICKS = 50;
const BALL_TICKS = 70;
const BALL = { size: 0.5, speed: 20, lob: 4, gravity: 28, bounce: 0.75, lifeTicks: 110 };
const BEAM_SHAPE = boxShape(BEAM_WIDTH, BEAM_WIDTH);
/** A ledge stops neither weapon from below, and the beam not from above. */
const WALLS_ONLY = { dropThrough: true };

/** A unit vector: by the aim stick, or else the move stick, or else the way that the block faces. */
function aimOf(world: BlocksWorld, player: BlocksPlayer): Point {
  for (const { x, y } of [player.input.aim, player.input.move]) {
    const length = math.hypot(x, y);
    if (length >= 0.3) return { x: x / length, y: y / length };
  }
  return { x: world.get(blockOf(world, player), Block).facing === "left" ? -1 : 1, y: 0 };
}

/** From the block's centre to where its beam ends. */
function beamOf(world: BlocksWorld, player: BlocksPlayer): { x: number; y: number; dx: number; dy: number } {
  const { x, y } = world.get(blockOf(world, player), Position);
  const aim = aimOf(world, player);
  const wall = levelOf(world).solids.raycast(x, y, aim.x * BEAM_RANGE, aim.y * BEAM_RANGE, WALLS_ONLY);
  const length = wall?.distance ?? BEAM_RANGE;
  return { x, y, dx: aim.x * length, dy: aim.y * length };
}

function throwBall(world: BlocksWorld, player: BlocksPlayer, block: Entity): void {
  const { x, y } = world.get(block, Position);
  const aim = aimOf(world, player);
  const { size, speed, lob, gravity, bounce, lifeTicks } = BALL;
  world.spawn(
    Position({ x, y }),
    Movable({ vx: aim.x * speed, vy: aim.y * speed + lob, gravity, bounce }),
    Collidable({ width: size, height: size, blocks: "nothing" }),
    Drawable({ width: size, height: size, colour: world.get(block, Drawable).colour, layer: LAYERS.ball }),
    Ball({ untilTick: world.tick + lifeTicks }),
    Passive(),
    ownedBy(player),
  );
  world.emit(Throw({ x, y, seat: player.seat }), block);
}

export function useArms(world: BlocksWorld): void {
  const { tick } = world;
  for (const [ball, { untilTick }] of world.query(Ball)) if (tick >= untilTick) world.despawn(ball);
  for (const player of world.players) {
    const [fires, throws] = [player.pressed("beam"), player.pressed("ball")];
    const block = blockOf(world, player);
    const arms = (fires || throws) && playerOf(world, block) && world.find(block, Arms);
    if (!arms) continue;
    if (fires && tick >= arms.beamReadyTick) {
      const { x, y, dx, dy } = beamOf(world, player);
      arms.firedTick = tick;
      arms.beamReadyTick = tick + BEAM_TICKS;
      world.emit(Beam({ x, y, toX: x + dx, toY: y + dy, seat: player.seat }), block);
    }
    if (throws && tick >= arms.ballReadyTick) {
      arms.ballReadyTick = tick + BALL_TICKS;
      throwBall(world, player, block);
    }
  }
}

/** A beam passes through whoever it would do nothing to, and hits the first of the rest where the shooter saw them. */
export const judgeBeams = hostOnly((world: BlocksWorld) => {
  for (const [shooter, { firedTick }] of world.query(Arms)) {
    const player = firedTick === world.tick && world.owner(shooter);
    if (!player) continue;
    const { x, y, dx, dy } = beamOf(world, player);
    const { solids } = levelOf(world);
    let first: { target: Entity; time: number } | undefined;
    for (const [target, , at, box] of world.seenBy(player).query(Tagger, Position, Collidable)) {
      if (!counts(world, shooter, target)) continue;
      const hit = sweepShape(BEAM_SHAPE, x, y, dx, dy, boxShape(box.width, box.height), at.x, at.y);
      if (!hit || (first && first.time <= hit.time)) continue;
      // The beam's width must not reach through a thin wall.
      const [fromX, fromY] = [x + dx * hit.time, y + dy * hit.time];
      if (!solids.raycast(fromX, fromY, at.x - fromX, at.y - fromY, WALLS_ONLY))
        first = { target, time: hit.time };
    }
    if (first) strike(world, shooter, first.target, "beam");
  }
});

export const judgeBalls = hostOnly((world: BlocksWorld) => {
  const balls = [...world.query(Ball, Position)];
  if (balls.length === 0) return;
  const rows = [
    ...world.query(Tagger, Position, Collidable),
    ...world.query(Tagger, Position, Collidable, Mirrored),
  ];
  const targets = rows.map(([target, , { x, y }, { width, height }]) => ({ target, x, y, width, height }));
  for (const [ball, , { x, y }] of balls) {
    const player = world.owner(ball);
    if (!player) continue;
    const thrower = blockOf(world, player);
    const hit = targets.find(
      (each) =>
        2 * Math.abs(each.x - x) < each.width + BALL.size &&
        2 * Math.abs(each.y - y) < each.height + BALL.size &&
        counts(world, thrower, each.target),
    );
    if (!hit) continue;
    world.despawn(ball);
    strike(world, thrower, hit.target, "ball");
  }
});
