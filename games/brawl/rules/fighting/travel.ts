import { bounceResponse, type Collision, type MoveOptions, math } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { type BodyState, FASTEST_LAUNCH } from "../components.ts";
import { Bounce } from "../effects.ts";
import { runLandedHook } from "../scripting/hooks.ts";
import { platformOf, TERRAIN_TAG } from "../stage/arena.ts";
import { carve } from "../stage/carving.ts";
import { TICK_SECONDS } from "../timing.ts";
import { crash, isTeching } from "./defence.ts";
import { mover, refresh } from "./footing.ts";
import { fadeLaunch } from "./knockback.ts";
import { isClimbing } from "./ledges.ts";

/** A launch that meets a surface slower than this, in metres a second, slides along it. */
const SLOWEST_BOUNCE = 5;
/** From this speed into the terrain, a body dents it. */
const CARVING_SPEED = 15;
const HELPLESS_LAG_TICKS = 18;
const DODGE_LAG_TICKS = 10;
const AERIAL_LAG_TICKS = 8;

const reflect = bounceResponse(0.7, 0);

/** One move of one body, with its two velocities summed. Every move overwrites what it reads. */
const trip = {
  x: 0,
  y: 0,
  vx: 0,
  vy: 0,
  launchX: 0,
  launchY: 0,
  bounce: { x: 0, y: 0, speed: 0, normalX: 0, normalY: 0, onTerrain: false },
  hasBounced: false,
};

/** The launch alone decides, or a fighter would bounce from merely falling while stunned. */
const BOUNCING: MoveOptions = {
  response(collision: Collision): "slide" | "deflect" | "stop" {
    const { x, y, normalX, normalY, speed, solid } = collision;
    const closing = -(trip.launchX * normalX + trip.launchY * normalY);
    if (Math.min(closing, speed) < SLOWEST_BOUNCE) return "slide";
    const outcome = reflect(collision);
    trip.launchX = collision.vx;
    trip.launchY = collision.vy;
    if (!trip.hasBounced)
      trip.bounce = { x, y, speed, normalX, normalY, onTerrain: solid.tag === TERRAIN_TAG };
    trip.hasBounced = true;
    return outcome;
  },
};

/**
 * Carries a fighter with the platform that it stands on. A platform's place is a function of the tick, in steps
 * that a position holds exactly, so a rider's place on it never drifts, however a tick is re-run.
 */
export function ride({ arena }: Bout, { body }: Actor): void {
  const shift = body.grounded && arena.shifts[body.carrier - 1];
  if (!shift) return;
  body.x += shift.x;
  body.y += shift.y;
}

/** Moves a fighter through the stage by its velocities, and lands it or bounces it. */
export function travel(bout: Bout, actor: Actor): void {
  const { body, kind, isStunned } = actor;
  const techs = actor.is("tumble") && isTeching(actor);
  const wasGrounded = body.grounded;
  trip.x = body.x;
  trip.y = body.y;
  trip.launchX = body.launchX;
  trip.launchY = body.launchY;
  trip.vx = body.vx + trip.launchX;
  trip.vy = body.vy + trip.launchY;
  trip.hasBounced = false;
  const options = isStunned && !techs ? BOUNCING : undefined;
  const { grounded, ground, speed } = mover.move(bout.arena.solids, kind.shape, trip, TICK_SECONDS, options);
  body.x = trip.x;
  body.y = trip.y;
  body.grounded = grounded;
  body.carrier = ground ? platformOf(ground) : 0;
  keepVelocity(body, grounded);
  fadeLaunch(body, grounded && !isStunned ? kind.ground.friction : 0);

  if (trip.hasBounced) bounce(bout, actor);
  if (grounded && !wasGrounded) land(bout, actor);
  else if (wasGrounded && !grounded) leaveFloor(actor);
  else if (techs && speed >= SLOWEST_BOUNCE) crash(actor);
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

function bounce(bout: Bout, { kind, entity }: Actor): void {
  const { speed, normalX, normalY, onTerrain } = trip.bounce;
  const { radius, height } = kind.body;
  const x = trip.bounce.x - normalX * radius;
  const y = trip.bounce.y + (height / 2) * (1 - normalY);
  bout.world.emit(Bounce({ x, y, speed: Math.min(255, speed), angle: math.atan2(normalY, normalX) }), entity);
  if (onTerrain && speed >= CARVING_SPEED) carve(bout, x, y, Math.min(1.6, 0.4 + speed / 32), entity);
}

function land(bout: Bout, actor: Actor): void {
  const { kind, state } = actor;
  const { move } = state;
  refresh(actor);
  if (actor.is("tumble")) crash(actor);
  else if (actor.is("helpless")) actor.begin("land", HELPLESS_LAG_TICKS);
  else if (actor.is("airDodge")) actor.begin("land", DODGE_LAG_TICKS);
  else if (state.free) actor.begin("land", kind.jump.landingLagTicks);
  else if (move?.landingLagTicks !== undefined || move?.group === "aerial") {
    const hasEnded =
      move.group === "aerial" && move.hitboxes.every(({ toTick }) => actor.ticks > toTick + AERIAL_LAG_TICKS);
    // An aerial that is all but over lands as cleanly as a jump.
    actor.begin("land", hasEnded ? kind.jump.landingLagTicks : (move.landingLagTicks ?? AERIAL_LAG_TICKS));
  }
  runLandedHook(bout, actor);
}

/** A squat that slides over an edge still becomes its jump, and a special goes on. */
function leaveFloor(actor: Actor): void {
  const { move } = actor.state;
  const goesOn = move
    ? move.group === "special" || move.group === "throw" || actor.body.vy > 0
    : actor.isStunned ||
      actor.is("jumpSquat") ||
      actor.is("dizzy") ||
      actor.is("holding") ||
      isClimbing(actor);
  if (!goesOn) actor.begin("fall");
}
