/** How a block answers its player. Speeds are in units a second, and a block is one unit high. */
import { TICKS_PER_SECOND } from "trifulca";
import { Movable, moveBodies, Position } from "trifulca/flat";
import { HEIGHT } from "./choices.ts";
import { Block, Legs } from "./components.ts";
import { Jump } from "./effects.ts";
import { type BlocksPlayer, type BlocksView, type BlocksWorld, blockOf, levelOf } from "./world.ts";

export const RUN_SPEED = 9;
/** What a tick adds to the speed, or takes from it: full speed in six ticks, and a stop in four. */
const GRIP = { ground: { gain: 1.5, loss: 2.25 }, air: { gain: 1.125, loss: 1.125 } };

/** With `RISING`, it tops out a hair over three heights, so that a ledge of exactly three can be reached. */
export const JUMP_SPEED = 18.3125;
const RISING = 52.5;
/** A fall that is faster than the rise feels less floaty. */
const FALLING = 75;
/** Letting go of the button cuts a jump short. */
const CUT_SHORT = 165;
export const MAX_FALL_SPEED = 30;

/** A jump still works this long after running off an edge, and is remembered this long before landing. */
export const COYOTE_TICKS = 6;
export const BUFFER_TICKS = 7;

/** The speed after a tick with the stick at `tilt`. */
export function steered(vx: number, tilt: number, grounded: boolean): number {
  // A stick that is held on a diagonal, to aim, still runs at full speed.
  const wanted = Math.max(-1, Math.min(1, tilt * 1.5)) * RUN_SPEED;
  const { gain, loss } = grounded ? GRIP.ground : GRIP.air;
  const step = (wanted - vx) * vx < 0 ? loss : gain;
  return vx + Math.max(-step, Math.min(step, wanted - vx));
}

export const gravityOf = (vy: number, isCutShort: boolean): number =>
  vy <= 0 ? FALLING : isCutShort ? CUT_SHORT : RISING;

/** The speed that rises by `height`, allowing for gravity coming a whole tick at a time. */
export const springSpeed = (height: number): number =>
  Math.sqrt(2 * RISING * height) + RISING / TICKS_PER_SECOND / 2;

function steer(world: BlocksWorld, player: BlocksPlayer): void {
  const block = blockOf(world, player);
  const state = world.get(block, Block);
  if (state.state !== "alive") return;
  const { tick } = world;
  const { move, jump } = player.input;
  const [body, legs] = [world.get(block, Movable), world.get(block, Legs)];
  const { grounded } = body;
  body.vx = steered(body.vx, move.x, grounded);
  if (move.x !== 0) state.facing = move.x < 0 ? "left" : "right";

  if (legs.wasGrounded && !grounded) legs.coyoteUntilTick = tick + COYOTE_TICKS;
  legs.wasGrounded = grounded;
  if (player.pressed("jump")) legs.bufferUntilTick = tick + BUFFER_TICKS;
  if (tick < legs.bufferUntilTick && (grounded || tick < legs.coyoteUntilTick)) {
    legs.bufferUntilTick = tick;
    legs.coyoteUntilTick = tick;
    legs.wasGrounded = false;
    if (grounded && move.y < -0.7 && Math.abs(move.x) < 0.5) body.dropping = true;
    else {
      const { x, y } = world.get(block, Position);
      body.vy = JUMP_SPEED;
      legs.isJumping = true;
      world.emit(Jump({ x, y: y - HEIGHT / 2, seat: player.seat }), block);
    }
  }
  if (body.vy <= 0) legs.isJumping = false;
  body.gravity = gravityOf(body.vy, legs.isJumping && !jump);
}

export function steerBlocks(world: BlocksWorld): void {
  for (const player of world.players) steer(world, player);
}

export const FOOTING = { stepHeight: 0.26, snapDistance: 0.26, slopeEffect: 0.25 };

export const move = moveBodies((world: BlocksView) => levelOf(world).solids, {
  ...FOOTING,
  maxFallSpeed: MAX_FALL_SPEED,
});
