import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { acceptSockets } from "../sockets.ts";
import { lobbySocket } from "./lobby-socket.ts";

test("a reader that stalls is dropped before its backlog grows large, and one that reads is not", async () => {
  const tabs = [];
  const lobby = {
    connect(link) {
      const tab = { link, ended: false, end: () => Object.assign(tab, { ended: true }) };
      tabs.push(tab);
      return tab;
    },
  };
  const server = createServer().listen(0, "127.0.0.1");
  const route = lobbySocket(lobby, { userOf: async () => undefined });
  acceptSockets(server, { "/": route }, pino({ level: "silent" }));
  await once(server, "listening");
  const open = async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}/`);
    onTestFinished(() => socket.terminate());
    await once(socket, "open");
    return socket;
  };
  onTestFinished(() => void server.close());
  (await open()).pause();
  const reader = await open();

  // The system's own buffers take the first few megabytes.
  const message = Buffer.alloc(64 << 10, " ");
  for (let sent = 0; sent < 1000 && !tabs[0].ended; sent++) {
    for (const { link } of tabs) link.send(message);
    await once(reader, "message");
    await setImmediate();
  }
  expect(tabs.map(({ ended }) => ended)).toEqual([true, false]);
});
