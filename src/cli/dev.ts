import { Command } from "commander";
import { openContent } from "../server/content.ts";
import { choiceForms } from "../sim/choice-form.ts";
import { loadGame } from "../sim/game.ts";
import { mountMap } from "../tools/map-mount.ts";
import { plain } from "./plain-text.ts";
import { gamesToServe, runServer, type ServeFlags, withServeFlags } from "./serve.ts";

async function dev(file: string, flags: ServeFlags): Promise<void> {
  if (!/\.(tmx|tmj|json)$/i.test(file))
    throw new Error(`${file} cannot be played: give a Tiled map, whose name ends in .tmx, .tmj or .json.`);
  const map = await mountMap(file);
  const game = (await gamesToServe(flags)).find(
    ({ rules, pageFolder }) => pageFolder && rules.importers?.tiled,
  );
  if (!game) throw new Error(`${file} cannot be played: no game has both a view and importers.tiled.`);

  const served = { ...game, mounts: [map.assets] };
  const loaded = await loadGame(game.rules, await openContent(served));
  const options = choiceForms(loaded).options.parse(
    game.rules.importers?.tiled?.(loaded.content, map.path),
    {},
  );
  const query = new URLSearchParams({ room: "DEV" });
  for (const [key, value] of Object.entries(options)) query.set(`set.${key}`, String(value));

  for (const warning of map.warnings) console.error(plain(`Warning: ${warning}`));
  const address = `/play/${game.rules.name}?${query}`;
  await runServer(
    [served],
    { ...flags, openConsole: !flags.lan && !flags.host },
    address,
    `Play ${plain(file)} in ${game.rules.title} at`,
  );
}

export const devCommand = withServeFlags(
  new Command("dev").description("play a Tiled map at once").argument("<file>", "a map (.tmx, .tmj, .json)"),
  { logLevel: "warn" },
).action(dev);
