import { NO_ENTITY } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { Rules } from "../choices.ts";
import { FULL_SHIELD, Match, MOST_TALLY, Score } from "../components.ts";
import { Knockout } from "../effects.ts";
import { refresh } from "../fighting/footing.ts";
import { type BrawlWorld, stageOf } from "../world.ts";

/** From a KO to the return. */
const OUT_TICKS = 60;
/** The longest that a fighter waits on the halo that it returns on. */
const HALO_TICKS = 180;
/** Metres between the places at which fighters return. */
const RESPAWN_GAP = 1.3;

/** Puts a fighter out of the fight, for `ticks` or with 0 for good. */
export function takeOut(actor: Actor, ticks: number): void {
  actor.halt();
  actor.fighter.frozenUntilTick = Math.min(actor.fighter.frozenUntilTick, actor.tick);
  actor.begin("out", ticks);
  if (ticks > 0) return;
  actor.score.lives = 0;
  actor.score.eliminatedTick = actor.tick;
}

/** Counts a fall, and credits whoever dealt the blow. Only in a stock match and in sudden death does it cost a life. */
export function knockOut({ world }: Bout, actor: Actor): void {
  const { body, fighter, score, player } = actor;
  const match = world.get(world.root, Match);
  const scorer = world.find(fighter.lastHitBy, Score);
  if (scorer) scorer.kos = Math.min(MOST_TALLY, scorer.kos + 1);
  score.falls = Math.min(MOST_TALLY, score.falls + 1);
  if (world.get(world.root, Rules).mode === "stock" || match.suddenDeathTick !== 0) {
    score.lives--;
    match.fewestLives = Math.min(match.fewestLives, score.lives);
  }
  takeOut(actor, score.lives === 0 ? 0 : OUT_TICKS);
  world.emit(Knockout({ x: body.x, y: body.y, seat: player.seat }), player.entity);
}

/** Puts a fighter on a halo above the stage. Its damage is left to the caller. */
export function dropIn(world: BrawlWorld, actor: Actor): void {
  const { body, fighter, player, kind, entity } = actor;
  const [x, y] = stageOf(world).respawn;
  // Each seat has its own place, so that two who return together do not land on each other.
  const side = player.seat % 2 === 0 ? -1 : 1;
  body.x = x + side * (0.5 + Math.floor(player.seat / 2)) * RESPAWN_GAP;
  body.y = y;
  body.grounded = false;
  body.carrier = 0;
  actor.halt();
  actor.face(-side);
  refresh(actor);
  fighter.lastHitBy = NO_ENTITY;
  fighter.frozenUntilTick = Math.min(fighter.frozenUntilTick, actor.tick);
  actor.begin("respawn", HALO_TICKS);
  actor.shield = FULL_SHIELD;
  if (kind.script) world.content.scripts.attach(world, entity, kind.script);
  world.teleport(entity);
}

/** Brings back a fighter who is out, once its wait is over. */
export function respawnIfDue(world: BrawlWorld, actor: Actor): void {
  const { fighter, tick } = actor;
  if (fighter.untilTick === 0 || tick < fighter.untilTick) return;
  fighter.damage = 0;
  dropIn(world, actor);
}
