import { bounceResponse, type Collision, type MoveOptions, math } from "trifulca";
import { isStun } from "./actions.ts";
import { type Actor, begin, moveOf } from "./actor.ts";
import { type BodyState, FASTEST_LAUNCH } from "./components.ts";
import type { Stage } from "./content/stage.ts";
import { Bounce } from "./effects.ts";
import { mover } from "./footing.ts";
import { fadeLaunch } from "./knockback.ts";
import { actionTicks, TICK_SECONDS } from "./timing.ts";
import type { BrawlWorld } from "./world.ts";

/** A launch that meets a surface slower than this, in metres a second, slides along it. */
const SLOWEST_BOUNCE = 5;
/** Landing out of a tumble. */
const KNOCKDOWN_TICKS = 14;

const reflect = bounceResponse(0.7, 0);

/** One move of one body, with its two velocities summed. Every move overwrites what it reads. */
const trip = {
  x: 0,
  y: 0,
  vx: 0,
  vy: 0,
  launchX: 0,
  launchY: 0,
  bounce: { x: 0, y: 0, speed: 0, angle: 0 },
  hasBounced: false,
};

/** The launch alone decides, or a fighter would bounce from merely falling while stunned. */
const BOUNCING: MoveOptions = {
  response(collision: Collision): "slide" | "deflect" | "stop" {
    const { x, y, normalX, normalY, speed } = collision;
    const closing = -(trip.launchX * normalX + trip.launchY * normalY);
    if (Math.min(closing, speed) < SLOWEST_BOUNCE) return "slide";
    const outcome = reflect(collision);
    trip.launchX = collision.vx;
    trip.launchY = collision.vy;
    trip.bounce = { x, y, speed, angle: math.atan2(normalY, normalX) };
    trip.hasBounced = true;
    return outcome;
  },
};

/** Moves a fighter through the stage by its velocities, and lands it or bounces it. */
export function travel(world: BrawlWorld, actor: Actor, stage: Stage): void {
  const { body, fighter, kind } = actor;
  trip.x = body.x;
  trip.y = body.y;
  trip.launchX = body.launchX;
  trip.launchY = body.launchY;
  trip.vx = body.vx + trip.launchX;
  trip.vy = body.vy + trip.launchY;
  trip.hasBounced = false;
  const options = isStun(fighter.action) ? BOUNCING : undefined;
  const { grounded } = mover.move(stage.collision, kind.shape, trip, TICK_SECONDS, options);
  body.x = trip.x;
  body.y = trip.y;
  keepVelocity(body, grounded);
  fadeLaunch(body);
  if (trip.hasBounced) emitBounce(world, actor);

  if (grounded === body.grounded) return;
  body.grounded = grounded;
  if (grounded) land(actor, world.tick);
  else leaveFloor(actor, world.tick);
}

/** Splits the trip's velocity in two again. What a collision changed goes to the launch, while there is one. */
function keepVelocity(body: BodyState, grounded: boolean): void {
  const { vx, vy, launchX, launchY } = body;
  if (trip.hasBounced || trip.vx !== vx + launchX) {
    const isLaunched = trip.hasBounced || launchX !== 0;
    body.vx = isLaunched ? 0 : trip.vx;
    body.launchX = isLaunched ? math.clamp(trip.vx, -FASTEST_LAUNCH, FASTEST_LAUNCH) : 0;
  }
  if (trip.hasBounced || grounded || trip.vy !== vy + launchY) {
    const isLaunched = trip.hasBounced || launchY !== 0;
    body.vy = isLaunched ? 0 : trip.vy;
    body.launchY = isLaunched ? math.clamp(trip.vy, -FASTEST_LAUNCH, FASTEST_LAUNCH) : 0;
  }
}

function emitBounce(world: BrawlWorld, { kind, player }: Actor): void {
  const { x, y, speed, angle } = trip.bounce;
  const { radius, height } = kind.body;
  const normalY = math.sin(angle);
  const contact = { x: x - math.cos(angle) * radius, y: y + (height / 2) * (1 - normalY) };
  world.emit(Bounce({ ...contact, speed, angle }), player.entity);
}

function land(actor: Actor, tick: number): void {
  const { fighter, kind } = actor;
  const move = moveOf(actor);
  fighter.doubleJumpSpent = false;
  // Touching down in the wind-up does not stop a rise.
  if (move?.rise && actionTicks(fighter, tick) < move.rise.fromTick) return;
  fighter.recoverySpent = false;
  if (fighter.action === "hurt") return;
  const lagTicks = fighter.action === "tumble" ? KNOCKDOWN_TICKS : move?.landingLagTicks;
  begin(fighter, "land", tick, lagTicks ?? kind.jump.landingLagTicks);
}

/** A squat that slides over an edge still becomes its jump, and a recovery still rises. */
function leaveFloor(actor: Actor, tick: number): void {
  const { action } = actor.fighter;
  if (isStun(action) || action === "jumpSquat" || moveOf(actor)?.rise) return;
  begin(actor.fighter, "fall", tick);
}
