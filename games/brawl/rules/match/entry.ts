import { Cuts } from "trifulca/terrain";
import { actorOf, actorsOf } from "../actor.ts";
import { Picks, RANDOM, Rules, TEAMS } from "../choices.ts";
import { Body, Fighter, FULL_SHIELD, Intent, Match, Score } from "../components.ts";
import { refresh } from "../fighting/footing.ts";
import { stackCrates } from "../stage/crates.ts";
import { phaseOf } from "../timing.ts";
import { type BrawlPlayer, type BrawlWorld, stageOf, tickOf } from "../world.ts";
import { dropIn } from "./lives.ts";

export function openMatch(world: BrawlWorld): void {
  const { stage: chosen, mode, lives, crates, hazards } = world.get(world.root, Rules);
  const name = chosen === RANDOM ? world.random.pick([...world.content.stages.keys()]) : chosen;
  world.add(world.root, Match({ stage: name, fewestLives: mode === "stock" ? lives : 1 }), Cuts());
  const stage = stageOf(world);
  if (crates) stackCrates(world, stage);
  if (hazards && stage.script) world.content.scripts.attach(world, world.root, stage.script);
}

/** A random pick is one of those that the match has fewest of. */
function fighterFor(world: BrawlWorld, chosen: string): string {
  if (chosen !== RANDOM) return chosen;
  const taken = world.players.map(
    ({ entity }) => world.find(entity, Fighter)?.kind ?? world.get(entity, Picks).fighter,
  );
  const count = (name: string): number => taken.filter((other) => other === name).length;
  const names = [...world.content.fighters.keys()];
  const fewest = Math.min(...names.map(count));
  return world.random.pick(names.filter((name) => count(name) === fewest));
}

/** Whoever names no team joins the smaller of red and blue. */
function sideFor(world: BrawlWorld, { seat, entity }: BrawlPlayer): number {
  if (!world.get(world.root, Rules).teams) return seat;
  const { team } = world.get(entity, Picks);
  if (team !== "any") return TEAMS.indexOf(team);
  const size = (side: number): number => actorsOf(world).filter(({ score }) => score.side === side).length;
  return size(1) < size(0) ? 1 : 0;
}

/**
 * Gives a player a fighter. In a stock match a late one gets the fewest lives that anyone has had, so joining, or
 * leaving and joining again, never gains a life. Once anyone has been cut down to one, it only watches.
 */
export function enter(world: BrawlWorld, player: BrawlPlayer): void {
  const match = world.get(world.root, Match);
  const { mode, lives } = world.get(world.root, Rules);
  const tick = tickOf(world);
  const phase = phaseOf(match, tick);
  const isTooLate =
    mode === "stock" ? match.fewestLives <= 1 && match.fewestLives < lives : match.suddenDeathTick !== 0;
  if (phase === "victory" || isTooLate) return;

  const stage = stageOf(world);
  const [x, y] = stage.spawns[player.seat] ?? stage.respawn;
  const { entity } = player;
  const kind = fighterFor(world, world.get(entity, Picks).fighter);
  const side = sideFor(world, player);
  world.add(
    entity,
    Body({ x, y, grounded: true }),
    Fighter({
      kind,
      sinceTick: tick,
      facingLeft: x > (stage.core.left + stage.core.right) / 2,
      power: 1,
      shield: FULL_SHIELD,
    }),
    Intent(),
    Score({ side, lives: match.fewestLives }),
  );
  const actor = actorOf(world, player);
  if (!actor) return;
  refresh(actor);
  if (actor.kind.script) world.content.scripts.attach(world, entity, actor.kind.script);
  if (phase === "fight") dropIn(world, actor);
}
