import type { Bot, Random } from "trifulca";
import type { input } from "../input.ts";
import type { Content } from "../level/level.ts";
import { levelOf } from "../world.ts";
import { Racer } from "./racer.ts";
import { Roamer } from "./roamer.ts";

/** Follows the level's route, or roams if it has none. */
export function bot(random: Random): Bot<typeof input, Content> {
  let mind: Racer | Roamer | undefined;
  return (world, player) => {
    if (!mind) {
      const { route } = levelOf(world);
      mind = route.length > 0 ? new Racer(route, random) : new Roamer(random);
      // Bots that set off together would run as one.
      if (mind instanceof Racer) mind.rest(random.int(0, 90));
    }
    return mind.play(world, player);
  };
}
