import { type Actor, actorsOf } from "./actor.ts";
import { Bout } from "./bout.ts";
import { Match } from "./components.ts";
import { isInside } from "./content/stage.ts";
import { landBlows } from "./fighting/blows.ts";
import { bufferPresses } from "./fighting/buffer.ts";
import { control } from "./fighting/control.ts";
import { expire } from "./fighting/expiry.ts";
import { carryHeld, seize } from "./fighting/grabs.ts";
import { findHits } from "./fighting/hits.ts";
import { jostle } from "./fighting/jostle.ts";
import { influenceLaunch } from "./fighting/knockback.ts";
import { catchLedge } from "./fighting/ledges.ts";
import { steer } from "./fighting/steering.ts";
import { ride, travel } from "./fighting/travel.ts";
import { dropIn, knockOut, respawnIfDue } from "./match/lives.ts";
import { announce, runStateHook } from "./scripting/hooks.ts";
import { runStage, runThings } from "./scripting/things.ts";
import { tendCrates } from "./stage/crates.ts";
import { clearDebris } from "./stage/debris.ts";
import type { BrawlWorld } from "./world.ts";

/** A blow may make a script deal another, and that one a third. */
const MOST_ROUNDS_OF_BLOWS = 3;

/** One tick of the fight. Each step is done for all fighters before the next, so no seat goes first. */
export function fight(world: BrawlWorld): void {
  if (world.get(world.root, Match).paused) {
    // What is pressed while training stands still counts at the next step.
    for (const actor of actorsOf(world)) bufferPresses(actor);
    return;
  }
  const bout = new Bout(world);
  const { actors, phase, stage } = bout;
  for (const actor of actors) act(bout, actor);
  carryHeld(bout);
  jostle(bout);
  runStage(bout);
  runThings(bout);
  tendCrates(bout);
  clearDebris(bout);

  const grabs = phase === "fight" ? findHits(bout) : [];
  for (let round = 0; round < MOST_ROUNDS_OF_BLOWS; round++) {
    landBlows(bout);
    if (round === 0) seize(bout, grabs);
    for (const actor of actors) announce(bout, actor);
    if (bout.contacts.length === 0) break;
  }

  for (const actor of actors) {
    if (actor.is("out") || isInside(stage.blastLines, actor.body.x, actor.body.y)) continue;
    if (phase === "fight") knockOut(bout, actor);
    else dropIn(world, actor);
  }
}

/** Outside the fight itself, the player's input is ignored. */
function act(bout: Bout, actor: Actor): void {
  const { fighter, tick } = actor;
  if (actor.is("out")) {
    respawnIfDue(bout.world, actor);
    return;
  }
  ride(bout, actor);
  if (bout.phase === "fight") bufferPresses(actor);
  if (actor.isFrozen) {
    if (tick === fighter.frozenUntilTick && actor.isStunned) influenceLaunch(actor);
    return;
  }
  expire(actor);
  if (bout.phase === "fight") control(bout, actor);
  else if (actor.is("ledgeHang")) actor.begin("ledgeClimb");
  else if (actor.body.grounded && (actor.state.free || actor.is("shield")))
    actor.keep(restingState(bout, actor));
  if (!runStateHook(bout, actor)) steer(bout, actor);
  if (actor.is("ledgeHang") || actor.is("held") || actor.is("respawn")) return;
  travel(bout, actor);
  catchLedge(bout, actor);
}

function restingState({ world, phase }: Bout, { player }: Actor): "victory" | "idle" {
  const [winners = 0] = phase === "victory" ? world.get(world.root, Match).places : [];
  return winners & (1 << player.seat) ? "victory" : "idle";
}
