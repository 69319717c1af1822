import type { Result } from "trifulca";
import { type Actor, actorsOf } from "../actor.ts";
import { Rules } from "../choices.ts";
import { Match, MOST_PLAYERS, Score, Thing } from "../components.ts";
import { hasFloor } from "../fighting/footing.ts";
import { arenaOf } from "../stage/arena.ts";
import { COUNTDOWN_TICKS, clockOf, ticksLeftOf, VICTORY_TICKS } from "../timing.ts";
import { type BrawlView, type BrawlWorld, tickOf } from "../world.ts";
import { dropIn, takeOut } from "./lives.ts";

/** In percent: almost any blow decides it. */
const SUDDEN_DEATH_DAMAGE = 300;

/** Starts the countdown once there are two sides, and ends the match by KO, by leaving or on time. */
export function referee(world: BrawlWorld): void {
  const match = world.get(world.root, Match);
  const rules = world.get(world.root, Rules);
  const tick = clockOf(match, world.tick);
  if (match.endTick !== 0 || match.paused) return;
  let [standing, sides] = [0, 0];
  for (const [, { lives, side }] of world.query(Score)) {
    if (lives === 0) continue;
    standing++;
    sides |= 1 << side;
  }
  const isOneSided = (sides & (sides - 1)) === 0;
  if (match.startTick === 0) {
    if (standing < 2) return;
    if (isOneSided) splitTeam(actorsOf(world));
    match.startTick = tick + COUNTDOWN_TICKS;
  } else if (rules.mode === "training") return;
  else if (isOneSided) finish(world, actorsOf(world));
  else if (ticksLeftOf(match, rules, tick) === 0) callTime(world, actorsOf(world));
}

/** Everyone picked one team, and someone must be fought. */
function splitTeam(actors: readonly Actor[]): void {
  for (const { score } of actors.slice(Math.ceil(actors.length / 2))) score.side ^= 1;
}

/** What a side has in a timed match: its KOs less its falls. */
export function pointsOf(actors: readonly Actor[], side: number): number {
  return actors.reduce((sum, { score }) => (score.side === side ? sum + score.kos - score.falls : sum), 0);
}

/** The leaders win. If they are of several sides, those fight on for one KO. */
function callTime(world: BrawlWorld, actors: readonly Actor[]): void {
  const best = Math.max(...actors.map(({ score }) => pointsOf(actors, score.side)));
  const leaders = actors.filter(({ score }) => pointsOf(actors, score.side) === best);
  if (new Set(leaders.map(({ score }) => score.side)).size === 1) {
    finish(world, actors);
    return;
  }
  world.get(world.root, Match).suddenDeathTick = tickOf(world) + COUNTDOWN_TICKS;
  for (const [entity] of world.query(Thing)) world.despawn(entity);
  for (const actor of actors) {
    if (leaders.includes(actor)) {
      actor.fighter.damage = SUDDEN_DEATH_DAMAGE;
      dropIn(world, actor);
      actor.fighter.untilTick = actor.tick + COUNTDOWN_TICKS;
    } else takeOut(actor, 0);
  }
}

function finish(world: BrawlWorld, actors: readonly Actor[]): void {
  const match = world.get(world.root, Match);
  match.endTick = tickOf(world);
  match.places = rank(actors, world.get(world.root, Rules).mode === "timed");
  for (const actor of actors) if (actor.score.lives > 0) bringHome(world, actor);
}

/** Whoever is off the stage must not spend the victory falling. */
function bringHome(world: BrawlWorld, actor: Actor): void {
  const { body, fighter } = actor;
  const arena = arenaOf(world);
  const isSafe =
    body.grounded ||
    actor.is("ledgeHang") ||
    hasFloor(arena, body.x, body.y, body.y - arena.stage.blastLines.bottom);
  if (isSafe && !actor.is("out")) actor.halt();
  else dropIn(world, actor);
  if (actor.is("respawn")) actor.begin("fall");
  fighter.invulnerableUntilTick = actor.tick;
}

/** Sets of seats, a side to each: by how long the side lasted, and then in a timed match by its points. */
function rank(actors: readonly Actor[], countsPoints: boolean): number[] {
  const sides = [...new Set(actors.map(({ score }) => score.side))].map((side) => {
    const members = actors.filter(({ score }) => score.side === side);
    return {
      seats: members.reduce((seats, { player }) => seats | (1 << player.seat), 0),
      lasted: Math.max(
        ...members.map(({ score, tick }) => (score.lives > 0 ? tick + 1 : score.eliminatedTick)),
      ),
      points: countsPoints ? pointsOf(actors, side) : 0,
    };
  });
  const order = (a: (typeof sides)[number], b: typeof a): number =>
    b.lasted - a.lasted || b.points - a.points;
  const seatsLevelWith = (side: (typeof sides)[number]): number =>
    sides.reduce((seats, other) => (order(side, other) === 0 ? seats | other.seats : seats), 0);
  return [...new Set(sides.toSorted(order).map(seatsLevelWith))];
}

/**
 * Seats from first place to last, once the match is decided. Teammates share a place. Players who had left by
 * then, or who only watched, have none.
 */
export function placesOf(world: BrawlView): number[][] {
  const everySeat = Array.from({ length: MOST_PLAYERS }, (_, seat) => seat);
  return world.get(world.root, Match).places.map((seats) => everySeat.filter((seat) => seats & (1 << seat)));
}

export function resultOf(world: BrawlView): Result | undefined {
  const { endTick } = world.get(world.root, Match);
  if (endTick === 0 || tickOf(world) < endTick + VICTORY_TICKS) return undefined;
  return { places: placesOf(world), decidedTick: endTick };
}
