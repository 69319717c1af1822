import { listedAssets } from "../assets/assets.ts";
import { OTHER_VERSION } from "../protocol/join.ts";
import { type Assets, type Game, type LoadedGame, loadGame } from "../sim/game.ts";
import type { Fields } from "../wire/field.ts";
import { messageOf } from "../wire/message-of.ts";
import { fetchGameInfo, fetchNearby, remoteAssets } from "./api.ts";
import { bindingsOf } from "./controls.ts";
import { listenToDevices } from "./devices.ts";
import { NetOverlay } from "./net-overlay.ts";
import type { OfflineStart } from "./offline-messages.ts";
import { runPage } from "./page-loop.ts";
import { type PageSettings, readPageSettings } from "./page-settings.ts";
import { loadingPanel } from "./panels.ts";
import { type OnlineOptions, RoomClient } from "./room-client.ts";
import { browserRtc } from "./rtc-dialer.ts";
import { Shell } from "./shell.ts";
import { rememberedToken, rememberToken } from "./storage.ts";
import type { View } from "./view.ts";

/** What a build knows about the page that it made. */
export interface Build {
  readonly version: string;
  /** The script that runs `hostOffline` on the game's rules. */
  readonly workerUrl: string;
}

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

async function joinOnline(
  options: Pick<OnlineOptions<Fields, unknown>, "loaded" | "input" | "conditions">,
  { room, name, bots, watch, link, balanceMs }: PageSettings,
  version: string,
): Promise<RoomClient> {
  const seatKey = `${options.loaded.game.name}/${room}/${watch ? "" : name}`;
  const join = {
    version,
    room,
    names: watch ? [] : [name],
    watch,
    bots,
    balanceMs,
    resume: rememberedToken(seatKey),
  };
  const dialer = link === "rtc" && "RTCPeerConnection" in globalThis ? browserRtc : undefined;
  const client = await RoomClient.join({ ...options, server: location.origin, join, dialer });
  rememberToken(seatKey, client.token ?? "");
  return client;
}

async function enterRoom(shell: Shell, view: View, { version, workerUrl }: Build): Promise<void> {
  const { game } = view;
  const address = new URL(location.href);
  const settings = readPageSettings(address.searchParams);
  const { room, offline, conditions } = settings;
  if (!offline) address.searchParams.set("room", room);
  history.replaceState(null, "", address);

  const info = await fetchGameInfo(location.origin, game.name);
  if (info.version !== version) throw new Error(OTHER_VERSION);
  const sharedOrigin = await originForOthers();
  const assets = remoteAssets(location.origin, info);
  const [loaded, files] = await loadKeepingFiles(game, assets);
  let client: RoomClient | undefined;
  const renderer = await view.open({
    container: shell.container,
    assets,
    content: loaded.content,
    quality: settings.quality,
    send: (message) => client?.guest.send(message),
  });

  const bindings = bindingsOf(view.controls);
  const options = { loaded, conditions, input: listenToDevices(bindings) };
  const bots = Math.max(settings.bots, game.players.min - 1);
  client = offline
    ? RoomClient.offline(options, new Worker(workerUrl, { type: "module" }), {
        paths: assets.paths,
        files,
        names: [settings.name],
        bots,
      })
    : await joinOnline(options, settings, version);
  // For the browser's console: `trifulca.guest.match.world` is the predicted world.
  Object.assign(globalThis, { trifulca: client });

  const overlay = new NetOverlay(conditions, settings.showsNetwork);
  document.body.append(overlay.root);
  const facts = {
    place: offline ? game.title : `${game.title} · room ${room}`,
    inviteUrl: `${sharedOrigin ?? location.origin}${address.pathname}?room=${room}`,
    isReachable: sharedOrigin !== undefined,
    minPlayers: game.players.min,
    bindings,
    seatColours: view.seatColours ?? [],
    addBot: () => client.guest.ask({ type: "addBot" }),
    rematch: () => client.guest.ask({ type: "rematch" }),
    leave() {
      client.leave();
      location.assign("/");
    },
  };
  runPage(client, { shell, overlay, renderer, facts });
}

/** Takes over the page: loads the game, joins the room in the address, and plays. Failures are shown on it. */
export async function play(view: View, build: Build): Promise<void> {
  const shell = new Shell();
  shell.show(loadingPanel(view.game.title));
  await enterRoom(shell, view, build).catch((error: unknown) => {
    console.error(error);
    shell.fail(messageOf(error));
  });
}
