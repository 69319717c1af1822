import type { Bot, Random } from "trifulca";
import type { input } from "../input.ts";
import type { Content } from "../level/level.ts";
import { levelOf } from "../world.ts";
import { Racer } from "./racer.ts";
import { Roamer } from "./roamer.ts";

/** Follows the level's route, or roams if it has none. */
export function bot(random: Random): Bot<typeof input, Content> {
  let mind: Racer | Roamer | undefined;
  // Bots that set off together would run as one.
  let dawdleTicks = random.int(0, 90);
  return (world, player) => {
    if (dawdleTicks-- > 0) return {};
    if (!mind) {
      const { route } = levelOf(world);
      mind = route.length > 0 ? new Racer(route, random) : new Roamer(random);
    }
    return mind.play(world, player);
  };
}
