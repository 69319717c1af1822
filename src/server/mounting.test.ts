import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import tag from "../../examples/tag/rules.ts";
import { HeadlessClients } from "../tools/headless-clients.ts";
import { startServer } from "./server.ts";

const quiet = { games: [{ rules: tag }], logLevel: "silent" };

/** A program's own server, which says what it was asked for. */
function ownServer() {
  const httpServer = createServer((request, response) => response.end(`mine ${request.url}`));
  onTestFinished(() => void httpServer.close().closeAllConnections());
  return httpServer.listen(0, "127.0.0.1");
}

async function mounted(path) {
  const httpServer = ownServer();
  const server = await startServer({ ...quiet, httpServer, path });
  onTestFinished(() => server.close());
  const origin = `http://127.0.0.1:${server.port}`;
  return { httpServer, server, origin, get: async (route) => (await fetch(origin + route)).text() };
}

test.each([
  ["/", "ws"],
  ["/games/", "ws"],
  ["/games", "udp"],
])("two play on a program's own server at %s, over %s", async (path, link) => {
  const { server } = await mounted(path);
  const clients = await HeadlessClients.open(server.url, tag);
  onTestFinished(() => clients.close());
  const rooms = await Promise.all(
    ["Ana", "Ben"].map((name) => clients.join({ room: "a", names: [name], link })),
  );
  await expect
    .poll(() => rooms.map(({ phase, world, upgraded }) => [phase, world?.players.length, upgraded]), {
      timeout: 20_000,
    })
    .toEqual(Array(2).fill(["playing", 2, link === "udp"]));
});

test("under a path, every other route is the program's own", async () => {
  const { get } = await mounted("/games");
  expect([await get("/healthz"), await get("/gamesroom")]).toEqual(["mine /healthz", "mine /gamesroom"]);
  expect(JSON.parse(await get("/games/api/games"))[0].name).toBe(tag.name);
});

test("at the root it takes only its own routes, and gives those back as it closes", async () => {
  const { get, server } = await mounted();
  expect([await get("/"), await get("/api/cart?item=1")]).toEqual(["mine /", "mine /api/cart?item=1"]);
  expect(await get("/api/games?page=1")).toContain(tag.name);
  await server.close();
  expect(await get("/api/games")).toBe("mine /api/games");
});

test("the program's own sockets work, and one that nobody serves is not left hanging", async () => {
  const { httpServer, origin } = await mounted();
  const url = `${origin.replace("http", "ws")}/chat`;
  await expect(once(new WebSocket(url), "open")).rejects.toThrow("hang up");
  new WebSocketServer({ server: httpServer }).on("connection", (socket) => socket.close(4321));
  expect((await once(new WebSocket(url), "close"))[0]).toBe(4321);
});

test.each([
  [{ path: "games" }, "must start with a slash"],
  [{ path: "/games", httpServer: undefined }, "none was given"],
  [{ path: "/games", site: true }, "cannot be served under /games"],
])("%o is refused", async (options, words) => {
  await expect(startServer({ ...quiet, httpServer: ownServer(), ...options })).rejects.toThrow(words);
});
