import { Rules } from "../choices.ts";
import { Match } from "../components.ts";
import type { BrawlWorld } from "../world.ts";

/**
 * In training, any player can stop the match's clock and move it on by single ticks. It runs before all else:
 * `paused` then says whether this tick of the world is one that the match sits out.
 */
export function pauseOrStep(world: BrawlWorld): void {
  if (world.get(world.root, Rules).mode !== "training") return;
  const match = world.get(world.root, Match);
  const pressed = (button: "pause" | "step"): boolean =>
    world.players.some((player) => player.pressed(button));
  const steps = pressed("step");
  match.stopped = steps || match.stopped !== pressed("pause");
  match.paused = match.stopped && !steps;
  if (match.paused) match.pausedTicks++;
}
