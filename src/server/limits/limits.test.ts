// A real server behind an imitated proxy: a client's address is what its X-Forwarded-For says.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { LOBBY_PATH } from "../../protocol/lobby.ts";
import { testServer, visitor } from "../accounts/visitor.fixture.ts";
import { refusalCounts } from "./refusals.ts";

const [ONE, OTHER] = ["203.0.113.1", "203.0.113.2"];
const behindProxy = (options) => testServer({ trustProxy: ["loopback"], ...options });

function clientAt(server, address) {
  const headers = { "x-forwarded-for": address };
  const self = visitor(server);
  const call = (method, path, body) => self.call(method, path, body, headers);
  return {
    call,
    async join(room, name = "Ana") {
      const { version } = await call("GET", "/api/games/tag");
      return call("POST", "/api/join", { game: "tag", version, room, names: [name] });
    },
    /** Resolves to the socket, or to the status and text of the refusal. */
    open(path = LOBBY_PATH) {
      const socket = new WebSocket(server.url + path, { headers: { ...headers, cookie: self.cookie } });
      onTestFinished(() => socket.on("error", () => {}).terminate());
      return new Promise((resolve, reject) => {
        socket.on("error", reject).on("open", () => resolve(socket));
        socket.on("unexpected-response", async (_, response) =>
          resolve(`${response.statusCode} ${Buffer.concat(await response.toArray())}`),
        );
      });
    },
  };
}

/** No allowance grows back, however slow the machine is. */
function stopClock() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
}

async function rawSocket({ port }) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  return socket;
}

test("each kind of request has a rate for each address, past which it alone is refused", async () => {
  stopClock();
  // This makes every rate 256 times smaller.
  const server = await behindProxy({ connectionsPerAddress: 4 });
  const kinds = [
    ["POST /api/join", 2, "requests to join a room"],
    ["POST /api/rtc", 2, "requests for a link"],
    ["POST /api/guests", 1, "new names"],
    ["POST /api/sessions", 1, "passwords"],
    ["GET /api/matches/abc/replay", 1, "requests for replays"],
    ["GET /api/leaderboards/tag", 4, "requests for records"],
    ["GET /healthz", 79 - 17, "requests"],
  ];
  for (const [route, allowed, what] of kinds) {
    const [method, path] = route.split(" ");
    const ask = (address) => clientAt(server, address).call(method, path, method === "POST" ? {} : undefined);
    for (let count = 0; count < allowed; count++) expect((await ask(ONE)).status, route).not.toBe(429);
    const { status, error, headers } = await ask(ONE);
    expect([status, error, headers.get("retry-after")]).toEqual([
      429,
      `Too many ${what} came from your address. Try again in a moment.`,
      "5",
    ]);
    expect((await ask(OTHER)).status, route).not.toBe(429);
  }
  vi.advanceTimersByTime(5000);
  expect((await clientAt(server, ONE).call("GET", "/healthz")).status).toBe("ok");
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/^trifulca_refusals_total\{limit="address_replays"\} [1-9]/m);
});

test("an address has so many connections, and may open another once one has closed", async () => {
  stopClock();
  const server = await behindProxy({ connectionsPerAddress: 8 });
  const client = clientAt(server, ONE);
  const sockets = [];
  for (let count = 0; count < 8; count++) sockets.push(await client.open());
  const error = "Your address has 8 connections open already.";
  expect(await client.open()).toBe(`429 ${error}`);
  expect(await client.call("GET", "/api/me")).toMatchObject({ status: 429, error });
  expect(await clientAt(server, OTHER).open()).toBeInstanceOf(WebSocket);
  sockets[0].close();
  await expect.poll(() => client.call("GET", "/api/me"), { timeout: 30_000 }).toMatchObject({ status: 200 });
  expect(await client.open()).toMatch(/^429 Too many new sockets/);
});

test("connections that say nothing count too, and those far past the limit are cut off", async () => {
  // Loopback is then neither exempt nor a proxy.
  const server = await testServer({ trustProxy: ["10.0.0.1"], connectionsPerAddress: 4 });
  const sockets = [];
  for (let count = 0; count < 36; count++) sockets.push(await rawSocket(server));
  await once((await rawSocket(server)).resume(), "close");
  sockets[0].write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
  expect(String(Buffer.concat(await sockets[0].toArray()))).toMatch(/^HTTP\/1.1 429 .*4 connections open/s);
});

test("an address has players in so many rooms, and so many who have yet to connect", async () => {
  const server = await behindProxy({ roomsPerAddress: 2 });
  const client = clientAt(server, ONE);
  for (const room of ["a", "b"]) expect(await client.join(room)).toMatchObject({ status: 200 });
  expect(await client.join("c")).toMatchObject({
    status: 429,
    error: "Players at your address are in 2 rooms already.",
  });
  for (const room of ["a", "b"]) expect(await client.join(room, "Bo")).toMatchObject({ status: 200 });
  expect((await client.join("a", "Cy")).error).toMatch(
    /^Too many players at your address have yet to connect/,
  );
  expect(await clientAt(server, OTHER).join("c")).toMatchObject({ status: 200 });
});

test("loopback has no limits by address while no proxy is trusted", async () => {
  const client = clientAt(await testServer({ connectionsPerAddress: 1, roomsPerAddress: 1 }), ONE);
  for (const room of ["a", "b", "c"]) {
    expect(await client.open()).toBeInstanceOf(WebSocket);
    expect(await client.join(room)).toMatchObject({ status: 200 });
  }
});

test("a LAN party of 128 behind one address takes names, enters the lobby and sits down in one moment", async () => {
  const server = await behindProxy({ maxLoad: 100 });
  async function arrive(_, index) {
    const client = clientAt(server, ONE);
    expect(await client.call("POST", "/api/guests", { name: `Guest ${index}` })).toHaveProperty("user");
    expect(await client.open()).toBeInstanceOf(WebSocket);
    const { token, error } = await client.join(`room-${index >> 1}`, `Guest ${index}`);
    expect(error).toBeUndefined();
    (await client.open("/socket")).send(token);
  }
  await Promise.all(Array.from({ length: 128 }, arrive));
  expect(await visitor(server).get("/healthz")).toMatchObject({ rooms: 64, clients: 128 });
});

test("a server at its load opens no room, and still lets players into those that it has", async () => {
  const client = clientAt(await testServer({ maxLoad: 1e-6 }), ONE);
  for (const room of ["a", "b", "c", "d"]) expect(await client.join(room)).toMatchObject({ status: 200 });
  let refusal = { status: 200 };
  for (let room = 4; room <= 24 && refusal.status === 200; room++) refusal = await client.join(`r${room}`);
  expect(refusal).toMatchObject({
    status: 503,
    error: "The server is too busy to open another room. Try again in a moment.",
  });
  expect(await client.join("a", "Bo")).toMatchObject({ status: 200 });
});

test("a flood of pings, or of requests that do not wait for their answers, ends its connection", async () => {
  const server = await testServer();
  const socket = await clientAt(server, ONE).open();
  for (let count = 0; count < 200; count++) socket.ping();
  expect(String((await once(socket, "close"))[1])).toBe("More than 50 pings a second were sent.");
  const { pipelining } = refusalCounts;
  const raw = await rawSocket(server);
  raw.resume().write("GET /api/leaderboards/tag HTTP/1.1\r\nHost: a\r\n\r\n".repeat(200));
  await new Promise((resolve) => raw.on("close", resolve));
  expect(refusalCounts.pipelining).toBe(pipelining + 1);
});

test("the docs state every limit that is counted", async () => {
  const page = await readFile(new URL("../../../docs/security.md", import.meta.url), "utf8");
  expect(Object.keys(refusalCounts).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
