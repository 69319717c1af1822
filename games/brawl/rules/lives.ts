import { NO_ENTITY } from "trifulca";
import { type Actor, begin } from "./actor.ts";
import { type BodyState, Match, MOST_TALLY, Score } from "./components.ts";
import { isInside, type Stage } from "./content/stage.ts";
import { Knockout } from "./effects.ts";
import type { BrawlWorld } from "./world.ts";

/** From a KO to the return. */
export const OUT_TICKS = 60;
export const INVULNERABLE_TICKS = 120;

export function halt(body: BodyState): void {
  body.vx = 0;
  body.vy = 0;
  body.launchX = 0;
  body.launchY = 0;
}

export function hasCrossedBlastLine({ body }: Actor, stage: Stage): boolean {
  return !isInside(stage.blastLines, body.x, body.y);
}

/** Takes a life, and credits whoever dealt the blow. */
export function knockOut(world: BrawlWorld, { body, fighter, score, player }: Actor): void {
  const { tick } = world;
  const scorer = world.find(fighter.lastHitBy, Score);
  if (scorer) scorer.kos = Math.min(MOST_TALLY, scorer.kos + 1);
  score.lives--;
  score.falls++;
  if (score.lives === 0) score.eliminatedTick = tick;
  const match = world.get(world.root, Match);
  match.fewestLives = Math.min(match.fewestLives, score.lives);

  halt(body);
  fighter.frozenUntilTick = Math.min(fighter.frozenUntilTick, tick);
  begin(fighter, "out", tick, score.lives === 0 ? 0 : OUT_TICKS);
  world.emit(Knockout({ x: body.x, y: body.y, seat: player.seat }), player.entity);
}

const RESPAWN_GAP = 0.8;

/** Drops a fighter in from the stage's respawn point. Its damage is left to the caller. */
export function dropIn(world: BrawlWorld, { body, fighter, player }: Actor, stage: Stage): void {
  const [x, y] = stage.respawn;
  // Each seat has its own place, so that two who return together do not land on each other.
  body.x = x + (player.seat % 2 === 0 ? -1 : 1) * (0.5 + Math.floor(player.seat / 2)) * RESPAWN_GAP;
  body.y = y;
  halt(body);
  body.grounded = false;
  fighter.doubleJumpSpent = false;
  fighter.recoverySpent = false;
  fighter.lastHitBy = NO_ENTITY;
  fighter.invulnerableUntilTick = world.tick + INVULNERABLE_TICKS;
  begin(fighter, "fall", world.tick);
  world.teleport(player.entity);
}

/** Brings back a fighter who is out, once its wait is over. */
export function respawnIfDue(world: BrawlWorld, actor: Actor, stage: Stage): void {
  const { fighter } = actor;
  if (fighter.untilTick === 0 || world.tick < fighter.untilTick) return;
  fighter.damage = 0;
  dropIn(world, actor, stage);
}
