import type { Result } from "trifulca";
import { type Actor, actorOf, actorsOf } from "./actor.ts";
import { Body, Fighter, Intent, LIVES, Match, MOST_PLAYERS, Score } from "./components.ts";
import { hasFloor } from "./footing.ts";
import { dropIn, halt } from "./lives.ts";
import { COUNTDOWN_TICKS, phaseOf, VICTORY_TICKS } from "./timing.ts";
import { type BrawlPlayer, type BrawlView, type BrawlWorld, stageOf } from "./world.ts";

export function openMatch(world: BrawlWorld): void {
  const stage = world.random.pick([...world.content.stages.keys()]);
  world.add(world.root, Match({ stage, fewestLives: LIVES }));
}

/**
 * Gives a player a fighter. A late one gets the fewest lives that anyone has had, so joining, or leaving
 * and joining again, never gains a life. Once anyone has been down to one, it only watches.
 */
export function enter(world: BrawlWorld, player: BrawlPlayer): void {
  const match = world.get(world.root, Match);
  const phase = phaseOf(match, world.tick);
  if (phase === "victory" || match.fewestLives <= 1) return;

  const stage = stageOf(world);
  const kinds = [...world.content.fighters.keys()];
  const [x, y] = stage.spawns[player.seat] ?? stage.respawn;
  const { left, right } = stage.mainFloor;
  world.add(
    player.entity,
    Body({ x, y, grounded: true }),
    Fighter({
      kind: kinds[player.seat % kinds.length],
      sinceTick: world.tick,
      facingLeft: x > (left + right) / 2,
    }),
    Intent(),
    Score({ lives: match.fewestLives }),
  );
  const actor = actorOf(world, player);
  if (actor && phase === "fight") dropIn(world, actor, stage);
}

/** Starts the countdown once there are two, and ends the match once there are not, by KO or by leaving. */
export function referee(world: BrawlWorld): void {
  const match = world.get(world.root, Match);
  if (match.endTick !== 0) return;
  let standing = 0;
  for (const [, score] of world.query(Score)) if (score.lives > 0) standing++;
  if (match.startTick === 0) {
    if (standing >= 2) match.startTick = world.tick + COUNTDOWN_TICKS;
  } else if (standing < 2) {
    match.endTick = world.tick;
    const actors = actorsOf(world);
    match.places = rank(actors, world.tick);
    for (const actor of actors) if (actor.score.lives > 0) bringHome(world, actor);
  }
}

/** A winner who is off the stage must not spend the victory falling. */
function bringHome(world: BrawlWorld, actor: Actor): void {
  const { body, fighter } = actor;
  const stage = stageOf(world);
  const isSafe = body.grounded || hasFloor(stage, body.x, body.y, body.y - stage.blastLines.bottom);
  if (isSafe && fighter.action !== "out") halt(body);
  else dropIn(world, actor, stage);
  fighter.invulnerableUntilTick = world.tick;
}

/** Sets of seats, by how long they lasted. Those who went out in the same tick tie. */
function rank(actors: readonly Actor[], tick: number): number[] {
  const lastedUntil = ({ score }: Actor): number => (score.lives > 0 ? tick + 1 : score.eliminatedTick);
  const seatsLasting = (until: number): number =>
    actors.reduce(
      (seats, actor) => (lastedUntil(actor) === until ? seats | (1 << actor.player.seat) : seats),
      0,
    );
  return [...new Set(actors.map(lastedUntil))].sort((a, b) => b - a).map(seatsLasting);
}

/**
 * Seats from first place to last, once the match is decided. Players who had left by then, or who only
 * watched, have no place.
 */
export function placesOf(world: BrawlView): number[][] {
  const everySeat = Array.from({ length: MOST_PLAYERS }, (_, seat) => seat);
  return world.get(world.root, Match).places.map((seats) => everySeat.filter((seat) => seats & (1 << seat)));
}

export function resultOf(world: BrawlView): Result | undefined {
  const { endTick } = world.get(world.root, Match);
  return endTick !== 0 && world.tick >= endTick + VICTORY_TICKS ? { places: placesOf(world) } : undefined;
}
