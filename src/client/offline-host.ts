/** Runs in a Web Worker: the same host as on a server, for one page, over a link in memory. */

import { heldAssets } from "../assets/assets.ts";
import { Host } from "../room/host.ts";
import type { Member } from "../room/member.ts";
import { TickSchedule } from "../room/tick-schedule.ts";
import { type Game, type LoadedGame, loadHostedGame } from "../sim/game.ts";
import type { LinkPort } from "../transport/session.ts";
import { messageOf } from "../wire/message-of.ts";
import type { FromWorker, OfflineStart, ToWorker } from "./offline-messages.ts";
import { PausableClock } from "./pausable-clock.ts";
import { randomWord } from "./random-word.ts";

const PAUSED_POLL_MS = 10;

const clock = new PausableClock();
const post = (message: FromWorker): void => postMessage(message);

function fail(error: unknown): void {
  console.error(error);
  post({
    cause: "closed",
    reason: `The game ran into an error: ${messageOf(error)}`,
  });
}

interface Hosting {
  readonly host: Host;
  readonly member: Member | undefined;
}

function open(
  loaded: LoadedGame,
  { names, picks, bots, ...opening }: Omit<OfflineStart, "paths" | "files">,
): Hosting {
  const host = new Host(loaded, {
    ...opening,
    alone: true,
    operates: () => true,
    random: randomWord,
    onWarning: console.warn,
  });
  const member = host.admit({ names, picks }, clock.nowMs);
  host.addBotsUpTo(bots);

  const schedule = new TickSchedule(clock.nowMs);
  const tick = (): void => {
    if (clock.paused) return void setTimeout(tick, PAUSED_POLL_MS);
    try {
      schedule.begin(clock.nowMs);
      host.tick(clock.nowMs);
      if (host.members.size > 0) setTimeout(tick, schedule.waitMs(clock.nowMs));
    } catch (error) {
      fail(error);
    }
  };
  tick();
  return { host, member };
}

export function hostOffline(game: Game): void {
  let hosting: Hosting | undefined;
  let port: Promise<LinkPort | undefined> | undefined;
  let isAttached = false;
  const send = (message: FromWorker): void => void (isAttached && post(message));
  const start = async ({ paths, files, ...opening }: OfflineStart): Promise<LinkPort | undefined> => {
    const loaded = await loadHostedGame(game, heldAssets(files, paths));
    clock.pause(false);
    // The page has let go of its last session, and must not take that one's end for a failure to start.
    isAttached = false;
    hosting?.host.reload(loaded);
    hosting?.member?.restart(clock.nowMs);
    hosting ??= open(loaded, opening);
    isAttached = true;
    post("ready");
    return hosting.member?.session.attach({ kind: "memory", reliable: true, send, close: send }, clock.nowMs);
  };
  addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
    if (data instanceof Uint8Array) (await port)?.receive(data, clock.nowMs);
    else if (typeof data === "boolean") clock.pause(data);
    else port = start(data).catch((error: unknown) => void fail(error));
  });
}
