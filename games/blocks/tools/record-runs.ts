/** Plays each level several times, and writes the fastest runs to recordings.json: `npx tsx games/blocks/tools/record-runs.ts [LEVEL...]`. */
import { readFile, writeFile } from "node:fs/promises";
import { TICKS_PER_SECOND } from "trifulca";
import { testWorld, withContent } from "trifulca/testing";
import type { Held } from "../rules/bot/hands.ts";
import { WIDTHS } from "../rules/choices.ts";
import { Progress } from "../rules/components.ts";
import game from "../rules/index.ts";
import { Actor, type Script } from "./actor.ts";
import { type Recordings, writeRecording } from "./recording.ts";
import { TEAMWORK } from "./teamwork.ts";

const ATTEMPTS = 6;
const LONGEST_TICKS = 60 * TICKS_PER_SECOND;
const loaded = await withContent(game, new URL("../content", import.meta.url));

/** The fastest of several runs in which everybody gets home and nobody dies. */
function fastest(level: string, builds: string[], direct: (...actors: Actor[]) => Script[]): string[] {
  let best: Held[][] | undefined;
  for (let seed = 1; seed <= ATTEMPTS; seed++) {
    const play = testWorld(loaded, {
      players: builds.length,
      seed,
      options: { level },
      picks: builds.map((build) => ({ build })),
    });
    const { world } = play;
    const scripts = direct(...world.players.map((player) => new Actor(world, player, world.random)));
    const inputs = scripts.map((): Held[] => []);
    const progress = world.players.map(({ entity }) => world.get(entity, Progress));
    for (
      let tick = 0;
      tick < (best?.[0]?.length ?? LONGEST_TICKS) && progress.every(({ deaths }) => deaths === 0);
      tick++
    ) {
      for (const [seat, script] of scripts.entries()) {
        const held = script.next().value ?? {};
        inputs[seat]?.push(held);
        play.hold(seat, held);
      }
      play.run();
      if (progress.every(({ homeTick }) => homeTick > 0)) best = inputs;
    }
  }
  if (!best) throw new Error(`${level}: no run of ${builds.join(" and ")} got home`);
  console.log(
    `${level}, ${builds.join(" and ")}: ${((best[0]?.length ?? 0) / TICKS_PER_SECOND).toFixed(2)} s`,
  );
  return best.map(writeRecording);
}

const file = new URL("recordings.json", import.meta.url);
const recordings: Recordings = JSON.parse(await readFile(file, "utf8"));
const wanted = process.argv.slice(2);
for (const { name, route } of loaded.content.levels) {
  const teamwork = TEAMWORK[name];
  if (!teamwork || (wanted.length > 0 && !wanted.includes(name))) continue;
  const alone = Object.keys(WIDTHS).map((build) => [
    build,
    ...fastest(name, [build], (actor) => [actor.follow(route)]),
  ]);
  recordings[name] = { alone: Object.fromEntries(alone), team: fastest(name, ["slim", "square"], teamwork) };
}
await writeFile(file, `${JSON.stringify(recordings, undefined, 2)}\n`);
