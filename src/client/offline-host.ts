/** Runs in a Web Worker: the same host as on a server, for one page, over a link in memory. */

import { listedAssets } from "../assets/assets.ts";
import { Host } from "../room/host.ts";
import { TickSchedule } from "../room/tick-schedule.ts";
import { type Game, loadHostedGame } from "../sim/game.ts";
import type { LinkPort } from "../transport/session.ts";
import { messageOf } from "../wire/message-of.ts";
import type { FromWorker, OfflineStart, ToWorker } from "./offline-messages.ts";
import { randomWord } from "./random-word.ts";

const post = (message: FromWorker): void => postMessage(message);

function fail(error: unknown): void {
  console.error(error);
  post({
    cause: "closed",
    reason: `The game ran into an error: ${messageOf(error)}`,
  });
}

async function start(game: Game, { paths, files, names, bots }: OfflineStart): Promise<LinkPort | undefined> {
  const assets = listedAssets(paths, async (path) => files.get(path) ?? new Uint8Array());
  const host = new Host(await loadHostedGame(game, assets), { random: randomWord, onWarning: console.warn });
  const member = host.admit({ names }, performance.now());
  host.addBotsUpTo(bots);

  const schedule = new TickSchedule(performance.now());
  const tick = (): void => {
    try {
      schedule.begin(performance.now());
      host.tick(performance.now());
      if (host.members.size > 0) setTimeout(tick, schedule.waitMs(performance.now()));
    } catch (error) {
      fail(error);
    }
  };
  tick();
  return member?.session.attach(
    { kind: "memory", reliable: true, send: post, close: post },
    performance.now(),
  );
}

export function hostOffline(game: Game): void {
  let port: Promise<LinkPort | undefined> | undefined;
  addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
    if (data instanceof Uint8Array) (await port)?.receive(data, performance.now());
    else port = start(game, data).catch((error: unknown) => void fail(error));
  });
}
