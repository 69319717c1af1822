import { OTHER_VERSION } from "../protocol/join.ts";
import { messageOf } from "../wire/message-of.ts";
import { fetchGameInfo, fetchNearby } from "./api.ts";
import { bestTimes } from "./best-times.ts";
import { Entries } from "./console/entries.ts";
import { Bindings } from "./input/bindings.ts";
import { controlSet } from "./input/controls.ts";
import { Devices } from "./input/devices.ts";
import { failurePanel, loadingPanel } from "./menus/notices.ts";
import { Shell } from "./menus/shell.ts";
import { type Build, Page, type PageParts } from "./page.ts";
import { PageContent } from "./page-content.ts";
import { readPageSettings } from "./page-settings.ts";
import { liveSettings, SettingsStore } from "./settings.ts";
import { steadyTimer } from "./steady-timer.ts";
import { kept } from "./storage.ts";
import type { View } from "./view.ts";

/** Where other machines reach this server, if they can: "localhost" would lead each to itself. */
async function originForOthers(): Promise<string | undefined> {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return isLoopback ? (await fetchNearby(location.origin)).url : location.origin;
}

async function load(
  early: Pick<PageParts, "view" | "build" | "shell" | "devices" | "settings">,
  content: PageContent,
  loading: ReturnType<typeof loadingPanel>,
): Promise<Page> {
  const { view, build, shell, settings } = early;
  const { game } = view;
  settings.forceQuality(readPageSettings(new URLSearchParams(location.search)).quality);
  if (content.info.builtVersion !== build.version) throw new Error(OTHER_VERSION);
  const [sharedOrigin] = await Promise.all([
    originForOthers(),
    content.load(content.info, loading.setProgress),
  ]);
  const entries = new Entries();
  let page: Page | undefined;
  const renderer = await view.open({
    container: shell.container,
    assets: content.assets,
    get content() {
      return content.parts.loaded.content;
    },
    settings: liveSettings(settings),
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
  if (renderer.aimOrigin) early.devices.aimOrigin = (seat) => renderer.aimOrigin?.(seat);
  page = new Page({ ...early, ...content.parts, renderer, console: entries, sharedOrigin });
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
  const loading = loadingPanel(game.title);
  shell.show(loading);
  let content: PageContent | undefined;
  try {
    content = new PageContent(game, await fetchGameInfo(location.origin, game.name));
    page = await load({ view, build, shell, devices, settings }, content, loading);
  } catch (error) {
    console.error(error);
    shell.show(failurePanel(messageOf(error)));
  }
  if (content?.info.build !== undefined) (await import("./live-edits.ts")).followEditsInPlay(content, page);
}
