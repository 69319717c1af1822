import type { Bot, Command, Fields, Player, Random, WorldView } from "trifulca";
import { Pick, Rules } from "../choices.ts";
import { Place, Point } from "../commands.ts";
import { boardOf, cellsOf, NO_CELL, Turn } from "../components.ts";
import { chooseMove, SKILLS } from "./search.ts";

/** The least that it seems to think, in calls, of which there are 60 a second. */
const THINKING_CALLS = [20, 50] as const;
/** For its ghost to reach the cell. */
const DRIFT_CALLS = 28;
/** A client's command may be lost with its connection. */
const RETRY_CALLS = 300;

/** What to do at each call of one turn. */
function* takeTurn(world: WorldView, player: Player, random: Random): Generator<Command | undefined, void> {
  const { target } = world.get(world.root, Rules);
  const position = { board: boardOf(world), cells: cellsOf(world), seat: player.seat, target };
  const hasPointed = world.get(world.root, Turn).pointed !== NO_CELL;
  const search = chooseMove(position, SKILLS[world.get(player.entity, Pick).level], random);
  let pause = random.int(...THINKING_CALLS);
  let step = search.next();
  for (; !step.done; step = search.next(), pause--) yield;
  for (; pause > 0; pause--) yield;
  if (!hasPointed) yield Point({ cell: step.value });
  for (let call = 0; call < DRIFT_CALLS; call++) yield;
  yield Place({ cell: step.value });
  for (let call = 0; call < RETRY_CALLS; call++) yield;
}

/** It does one slice of its search at each call, so that it never holds up a server's other rooms. */
export function computer(random: Random): Bot<Fields, unknown> {
  let plan: { readonly moves: number; readonly steps: ReturnType<typeof takeTurn> } | undefined;
  return (world, player) => {
    const { seat, open, moves } = world.get(world.root, Turn);
    if (!open || seat !== player.seat) {
      plan = undefined;
      return undefined;
    }
    if (plan?.moves !== moves) plan = { moves, steps: takeTurn(world, player, random) };
    const step = plan.steps.next();
    if (step.done) plan = undefined;
    return step.value ?? {};
  };
}
