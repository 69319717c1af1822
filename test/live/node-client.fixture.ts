import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { fetchGameInfo, remoteAssets } from "../../src/client/api.ts";
import { RoomClient } from "../../src/client/room-client.ts";
import { loadGame } from "../../src/sim/game.ts";

/** A client in this process that holds still, until its test ends. `sockets` lists those it has opened. */
export async function nodeClient(server, rules, join, options = {}) {
  const info = await fetchGameInfo(server, rules.name);
  const sockets = [];
  const client = await RoomClient.join({
    server,
    loaded: await loadGame(rules, remoteAssets(server, info)),
    join: { version: info.version, names: ["Tester"], ...join },
    input: () => ({}),
    openSocket: (url) => sockets[sockets.push(new WebSocket(url)) - 1],
    ...options,
  });
  const beat = setInterval(() => client.update(), 4);
  onTestFinished(() => {
    clearInterval(beat);
    client.leave();
  });
  return Object.assign(client, { sockets });
}
