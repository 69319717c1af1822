import { listedAssets } from "../assets/assets.ts";
import { OTHER_VERSION } from "../protocol/join.ts";
import { type Assets, type Game, type LoadedGame, loadGame } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { fetchGameInfo, fetchNearby, remoteAssets } from "./api.ts";
import { bestTimes } from "./best-times.ts";
import { Entries } from "./console/entries.ts";
import { Bindings } from "./input/bindings.ts";
import { controlSet } from "./input/controls.ts";
import { Devices } from "./input/devices.ts";
import { failurePanel, loadingPanel } from "./menus/notices.ts";
import { Shell } from "./menus/shell.ts";
import type { OfflineStart } from "./offline-messages.ts";
import { type Build, Page, type PageParts } from "./page.ts";
import { readPageSettings } from "./page-settings.ts";
import { liveSettings, SettingsStore } from "./settings.ts";
import { steadyTimer } from "./steady-timer.ts";
import { kept } from "./storage.ts";
import type { View } from "./view.ts";

/** Loads the rules' content, keeping the files that they read, for an offline host to read in turn. */
async function loadKeepingFiles(game: Game, assets: Assets): Promise<[LoadedGame, OfflineStart["files"]]> {
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  const keeping = listedAssets(assets.paths, async (path) => {
    const bytes = await assets.bytes(path);
    files.set(path, bytes);
    return bytes;
  });
  return [await loadGame(game, keeping), files];
}

/** Where other machines reach this server, if they can: "localhost" would lead each to itself. */
async function originForOthers(): Promise<string | undefined> {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return isLoopback ? (await fetchNearby(location.origin)).url : location.origin;
}

async function load(
  early: Pick<PageParts, "view" | "build" | "shell" | "devices" | "settings">,
): Promise<Page> {
  const { view, build, shell, settings } = early;
  const { game } = view;
  const loading = loadingPanel(game.title);
  shell.show(loading);
  settings.forceQuality(readPageSettings(new URLSearchParams(location.search)).quality);
  const [info, sharedOrigin] = await Promise.all([
    fetchGameInfo(location.origin, game.name),
    originForOthers(),
  ]);
  if (info.builtVersion !== build.version) throw new Error(OTHER_VERSION);
  const assets = remoteAssets(location.origin, info, loading.setProgress);
  const [loaded, files] = await loadKeepingFiles(game, assets);
  const entries = new Entries();
  let page: Page | undefined;
  const renderer = await view.open({
    container: shell.container,
    // What the rules have read is not fetched again.
    assets: listedAssets(assets.paths, async (path) => files.get(path)?.slice() ?? assets.bytes(path)),
    content: loaded.content,
    settings: liveSettings(settings),
    get quality() {
      return settings.quality;
    },
    console: entries,
    bestTimes: (board) => bestTimes(game.name, board),
    send: (message) => page?.visit?.client.guest.send(message),
    command: (command, seat) =>
      new Promise((settle) =>
        page?.visit
          ? page.visit.client.guest.command(command, seat, settle)
          : settle("No match is being played."),
      ),
  });
  page = new Page({
    ...early,
    version: info.version,
    loaded,
    renderer,
    console: entries,
    paths: assets.paths,
    files,
    sharedOrigin,
  });
  return page;
}

/** Takes over the page: loads the game, and shows its title or joins the room in the address. Failures are shown on it. */
export async function play(view: View, build: Build): Promise<void> {
  const { game, controls } = view;
  const settings = new SettingsStore();
  const bindings = new Bindings(
    controlSet(game.input, controls),
    kept("localStorage", `controls/${game.name}`),
  );
  const devices = new Devices(bindings, settings);
  const shell = new Shell(devices);
  let page: Page | undefined;
  steadyTimer(() => {
    devices.poll(performance.now());
    page?.update();
    page?.guard(() => shell.update());
  });
  try {
    page = await load({ view, build, shell, devices, settings });
  } catch (error) {
    console.error(error);
    shell.show(failurePanel(messageOf(error)));
  }
}
