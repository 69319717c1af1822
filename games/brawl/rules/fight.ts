import { type Actor, actorsOf, keep } from "./actor.ts";
import { Match } from "./components.ts";
import type { Stage } from "./content/stage.ts";
import { control, expire, isFree } from "./control.ts";
import { strike } from "./hits.ts";
import { tiltOf } from "./input.ts";
import { jostle } from "./jostle.ts";
import { dropIn, hasCrossedBlastLine, knockOut, respawnIfDue } from "./lives.ts";
import { steer } from "./steering.ts";
import { isFrozen, type Phase, phaseOf } from "./timing.ts";
import { travel } from "./travel.ts";
import { type BrawlWorld, stageOf } from "./world.ts";

/** One tick of every fighter. Each step is done for all before the next, so no seat goes first. */
export function fight(world: BrawlWorld): void {
  const { tick } = world;
  const phase = phaseOf(world.get(world.root, Match), tick);
  const stage = stageOf(world);
  const actors = actorsOf(world);

  for (const actor of actors) act(world, actor, stage, phase);
  jostle(actors, stage, tick);
  if (phase === "fight") strike(world, actors);
  for (const actor of actors) {
    if (actor.fighter.action === "out" || !hasCrossedBlastLine(actor, stage)) continue;
    if (phase === "fight") knockOut(world, actor);
    else dropIn(world, actor, stage);
  }
}

/** Reads and changes only this fighter. Outside the fight, its player's input is ignored. */
function act(world: BrawlWorld, actor: Actor, stage: Stage, phase: Phase): void {
  const { tick } = world;
  const { fighter, player } = actor;
  if (fighter.action === "out") {
    respawnIfDue(world, actor, stage);
    return;
  }
  if (phase === "fight") control(actor, stage, tick);
  else pose(actor, phase, tick);
  if (isFrozen(fighter, tick)) return;
  steer(actor, stage, phase === "fight" ? tiltOf(player.input.move) : 0, tick);
  travel(world, actor, stage);
}

function pose(actor: Actor, phase: Phase, tick: number): void {
  const { fighter, body } = actor;
  expire(actor, tick);
  if (body.grounded && isFree(fighter.action)) keep(fighter, phase === "victory" ? "victory" : "idle", tick);
}
