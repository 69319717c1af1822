import { OTHER_VERSION } from "../protocol/join.ts";
import { loadGame } from "../sim/game.ts";
import type { Scene } from "../sync/scene.ts";
import type { Fields } from "../wire/field.ts";
import { fetchGameInfo, remoteAssets } from "./api.ts";
import { bindingsOf } from "./controls.ts";
import { listenToDevices } from "./devices.ts";
import { readPageSettings } from "./page-settings.ts";
import { failurePanel, loadingPanel, type RoomFacts } from "./panels.ts";
import { RoomClient } from "./room-client.ts";
import { Shell } from "./shell.ts";
import { steadyTimer } from "./steady-timer.ts";
import { rememberedToken, rememberToken } from "./storage.ts";
import type { Renderer, View } from "./view.ts";

const LONGEST_FRAME_SECONDS = 0.1;

function showFailure(shell: Shell, error: unknown): void {
  console.error(error);
  shell.show(failurePanel(error instanceof Error ? error.message : String(error)));
}

/** Ticks on a timer and draws on animation frames, until the session ends or the game throws. */
function runLoop(
  shell: Shell,
  client: RoomClient,
  renderer: Renderer<Fields, unknown>,
  facts: Omit<RoomFacts, "summary">,
): void {
  const { guest } = client;
  let scene: Scene | undefined;
  let running = true;
  let drawnAtMs = performance.now();
  const summary = (seat: number): string | undefined => scene && renderer.summary?.(scene, seat);

  const guarded = (work: () => void) => (): void => {
    if (!running) return;
    try {
      work();
      if (!guest.session.ending) return;
      shell.show(failurePanel(guest.session.ending.reason));
    } catch (cause) {
      client.leave();
      showFailure(
        shell,
        new Error(`The game ran into an error: ${cause instanceof Error ? cause.message : cause}`, { cause }),
      );
    }
    running = false;
    stopTimer();
  };
  const stopTimer = steadyTimer(guarded(() => client.update()));
  const draw = guarded(() => {
    requestAnimationFrame(draw);
    const nowMs = performance.now();
    scene = guest.frame(nowMs);
    renderer.draw(scene, {
      width: shell.container.clientWidth,
      height: shell.container.clientHeight,
      deltaSeconds: Math.min(LONGEST_FRAME_SECONDS, (nowMs - drawnAtMs) / 1000),
      phase: guest.room?.phase ?? "waiting",
      match: guest.room?.match ?? 0,
    });
    drawnAtMs = nowMs;
    shell.follow(guest, { ...facts, summary }, nowMs);
  });
  draw();
}

async function enterRoom(shell: Shell, view: View, version: string): Promise<void> {
  const { game } = view;
  const address = new URL(location.href);
  const { room, name, bots, quality, conditions } = readPageSettings(address.searchParams);
  address.searchParams.set("room", room);
  history.replaceState(null, "", address);

  const server = location.origin;
  const info = await fetchGameInfo(server, game.name);
  if (info.version !== version) throw new Error(OTHER_VERSION);
  const assets = remoteAssets(server, info);
  const loaded = await loadGame(game, assets);
  const renderer = await view.open({ container: shell.container, assets, content: loaded.content, quality });

  const bindings = bindingsOf(view.controls);
  const seatKey = `${game.name}/${room}/${name}`;
  const resume = rememberedToken(seatKey);
  const join = { version, room, names: [name], bots, resume };
  const client = await RoomClient.join({
    server,
    loaded,
    join,
    conditions,
    input: listenToDevices(bindings),
  });
  rememberToken(seatKey, client.token);
  // For the browser's console: `trifulca.guest.match.world` is the predicted world.
  Object.assign(globalThis, { trifulca: client });

  runLoop(shell, client, renderer, {
    title: game.title,
    code: room,
    inviteUrl: `${server}${address.pathname}?room=${room}`,
    minPlayers: game.players.min,
    bindings,
    seatColours: view.seatColours ?? [],
    addBot: () => client.guest.ask("addBot"),
    rematch: () => client.guest.ask("rematch"),
    leave() {
      client.leave();
      location.assign("/");
    },
  });
}

/** Takes over the page: loads the game, joins the room in the address, and plays. Failures are shown on it. */
export async function play(view: View, version: string): Promise<void> {
  const shell = new Shell();
  shell.show(loadingPanel(view.game.title));
  await enterRoom(shell, view, version).catch((error: unknown) => showFailure(shell, error));
}
