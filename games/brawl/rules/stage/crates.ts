import { type Entity, math, NO_ENTITY } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { Crate } from "../components.ts";
import type { Blow } from "../content/kit.ts";
import type { Stage } from "../content/stage.ts";
import { Knock } from "../effects.ts";
import { Placed, touches } from "../fighting/capsules.ts";
import { RADIANS_PER_DEGREE } from "../fighting/knockback.ts";
import type { BrawlWorld } from "../world.ts";
import type { PlacedCrate } from "./arena.ts";
import { props } from "./props.ts";

/** Metres from the play plane within which a blow reaches a crate's middle. */
const STRIKE_DEPTH = 2;
/** A crate that was just moved is left alone for this long, so that one swing is one kick. */
const SETTLE_TICKS = 14;
/** A hurled crate hurts for this long, while it has this speed in metres a second. */
const HURLED_TICKS = 75;
const HURTING_SPEED = 6;
/** Metres a second at which a fighter shoves a crate aside rather than passing it. */
const SHOVING_SPEED = 1.5;
/** Metres past a blast line at which a crate is lost. */
const LOST_MARGIN = 3;

const CRATE_BLOW: Blow = {
  damage: 0,
  angle: 48,
  base: 45,
  growth: 60,
  shieldDamage: 0,
  outward: false,
  element: "plain",
};

// Overwritten by every call.
const ball = new Placed();
const trunk = new Placed();
const point = { x: 0, y: 0 };

export function stackCrates(world: BrawlWorld, stage: Stage): void {
  for (const [x, y, z] of stage.crates) props.place(world, world.spawn(Crate()), { x, y, z }, 0);
  for (const [index, { at }] of stage.props.entries())
    props.place(world, world.spawn(Crate({ prop: index + 1 })), { x: at[0], y: at[1], z: at[2] }, 0);
}

function kick(bout: Bout, crate: PlacedCrate, vx: number, vy: number, vz: number, cause: Entity): void {
  const { world, tick, arena } = bout;
  const { random } = world;
  const speed = math.hypot(vx, vy);
  const wobble = Math.min(5, speed / 2);
  const spin = {
    spinX: random.between(-wobble, wobble),
    spinY: random.between(-wobble, wobble),
    spinZ: -vx * 0.8,
  };
  props.kick(world, crate.entity, tick, { vx, vy, vz, ...spin }, arena.solids);
  crate.state.movedTick = tick;
  world.emit(Knock({ x: crate.pose.x, y: crate.pose.y, speed: Math.min(63, speed) }), cause);
}

/** Sends a crate flying, back toward the play plane, and returns whether it was ready to go. */
export function hurl(
  bout: Bout,
  crate: PlacedCrate,
  blow: Blow,
  damage: number,
  side: number,
  by: Actor | undefined,
): boolean {
  const { state, pose } = crate;
  if (state.hurled && bout.tick - state.movedTick < SETTLE_TICKS) return false;
  const speed = Math.min(24, 6 + damage * 0.9);
  // Flat enough to reach someone, and never into the floor.
  const radians =
    (blow.angle > 0 && blow.angle < 70 ? blow.angle * 0.6 : blow.angle < 0 ? 20 : blow.angle) *
    RADIANS_PER_DEGREE;
  kick(
    bout,
    crate,
    side * speed * math.cos(radians),
    speed * math.sin(radians),
    -pose.z * 2.5,
    by?.entity ?? NO_ENTITY,
  );
  state.hurled = true;
  state.hurledBy = by?.entity ?? NO_ENTITY;
  return true;
}

export function strikeCrates(bout: Bout, hitbox: Placed, blow: Blow, damage: number, attacker: Actor): void {
  for (const crate of bout.arena.crates) {
    const { x, y, z } = crate.pose;
    if (Math.abs(z) > STRIKE_DEPTH || !touches(hitbox, ball.circle(x, y, crate.bulk.radius), point)) continue;
    const side = (blow.outward && Math.sign(x - attacker.body.x)) || attacker.facing;
    hurl(bout, crate, blow, damage, side, attacker);
  }
}

function meets({ body, kind }: Actor, { pose, bulk }: PlacedCrate): boolean {
  const { radius, height } = kind.body;
  const { x } = body;
  if (Math.abs(x - pose.x) > radius + bulk.radius) return false;
  trunk.circle(x, body.y + radius, radius).y2 = body.y + height - radius;
  return touches(trunk, ball.circle(pose.x, pose.y, bulk.radius), point);
}

function strikeFighter(bout: Bout, crate: PlacedCrate, victim: Actor, speed: number): void {
  const { state, pose, entity } = crate;
  const attacker = bout.actorAt(state.hurledBy);
  if (attacker?.score.side === victim.score.side || victim.isIntangible) return;
  const side = Math.sign(pose.vx) || victim.facing;
  const damage = Math.round(math.clamp(speed * 0.6, 4, 13));
  bout.contacts.push({
    victim,
    blow: CRATE_BLOW,
    damage,
    side,
    ...point,
    source: entity,
    attacker,
    shielded: victim.isShielding,
  });
  kick(bout, crate, -side * 2.5, 6, bout.world.random.between(-2, 2), victim.entity);
  state.hurled = false;
}

/** Whoever walks or flies into a crate knocks it on and out of the lane, and is not held up. */
function shove(bout: Bout, crate: PlacedCrate, { body, entity }: Actor): void {
  const { pose, state } = crate;
  const vx = body.vx + body.launchX;
  const isAhead = (pose.x - body.x) * vx > 0 && body.y < pose.y;
  if (!isAhead || Math.abs(vx) < SHOVING_SPEED || bout.tick - state.movedTick < SETTLE_TICKS) return;
  const pace = Math.min(8, Math.abs(vx));
  kick(bout, crate, Math.sign(vx) * (1 + pace * 0.6), 2 + pace * 0.25, -1.5 - pace * 0.1, entity);
  state.hurled = false;
}

/** A lost crate falls back in over the core, which is always there to land on. */
function replace({ world, stage, tick }: Bout, { entity, state }: PlacedCrate): void {
  const { core, blastLines } = stage;
  const inset = Math.min(1, (core.right - core.left) / 2);
  const x = world.random.between(core.left + inset, core.right - inset);
  const at = {
    x,
    y: blastLines.top + 1,
    z: world.random.between(-0.7, 0),
    vy: -2,
    spinZ: world.random.between(-2, 2),
  };
  const { prop } = state;
  world.despawn(entity);
  props.place(world, world.spawn(Crate({ prop })), at, tick);
}

/** Lets crates and fighters meet, and brings back the crates that have left the stage. */
export function tendCrates(bout: Bout): void {
  const { left, right, bottom } = bout.stage.blastLines;
  for (const crate of bout.arena.crates.toReversed()) {
    const { pose, state } = crate;
    if (pose.y < bottom - LOST_MARGIN || pose.x < left - LOST_MARGIN || pose.x > right + LOST_MARGIN) {
      replace(bout, crate);
      bout.arena.crates.splice(bout.arena.crates.indexOf(crate), 1);
    } else if (crate.inLane && bout.phase === "fight") {
      const speed = math.hypot(pose.vx, pose.vy);
      const hurts = speed >= HURTING_SPEED && state.hurled && bout.tick - state.movedTick < HURLED_TICKS;
      for (const actor of bout.actors) {
        if (!meets(actor, crate) || actor.is("out") || state.movedTick === bout.tick) continue;
        if (hurts) strikeFighter(bout, crate, actor, speed);
        else if (!actor.isFrozen) shove(bout, crate, actor);
      }
    }
  }
}
