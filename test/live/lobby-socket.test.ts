import { once } from "node:events";
import { connect } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { BEAT_EVERY_MS, LOBBY_CLOSE, LOBBY_PATH } from "../../src/protocol/lobby.ts";
import { LobbyView } from "../../src/server/lobby/lobby-view.fixture.ts";
import { startServer } from "../../src/server/server.ts";
import { tagGame } from "../tag.fixture.ts";
import { eventually } from "./product.fixture.ts";

let server;
beforeEach(async () => {
  server = await startServer({ games: [{ rules: tagGame() }], port: 0, logLevel: "error" });
});
afterEach(async () => {
  vi.useRealTimers();
  await server.close();
});

function post(path, body, cookie = "") {
  const headers = { "content-type": "application/json", cookie };
  return fetch(server.url + path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Resolves to the session cookie. */
async function guest(name) {
  return (await post("/api/guests", { name })).headers.getSetCookie()[0].split(";")[0];
}

async function join(room, fields, cookie) {
  const response = await post("/api/join", { game: "tag", version: "0", room, ...fields }, cookie);
  return { status: response.status, ...(await response.json()) };
}

async function open(cookie = "", options = {}) {
  const socket = new WebSocket(server.url + LOBBY_PATH, { headers: { cookie }, ...options });
  const page = new LobbyView();
  socket.on("message", (text) => page.hear(text));
  socket.on("close", (code, reason) => Object.assign(page, { closed: [code, String(reason)] }));
  onTestFinished(() => socket.terminate());
  await once(socket, "message");
  const ask = async (request) => {
    const id = ++page.lastId;
    const reply = () => page.of("reply").find((each) => each.id === id);
    socket.send(JSON.stringify({ id, ...request }));
    while (!reply()) await once(socket, "message");
    return reply().error ?? "done";
  };
  return Object.assign(page, { socket, ask, cookie, id: page.messages[0].you?.id });
}

const openAs = async (name) => open(await guest(name));

test("500 simultaneous joins to a room of 4 seat exactly 4", async () => {
  const cookies = await Promise.all(Array.from({ length: 100 }, (_, index) => guest(`User ${index}`)));
  const answers = await Promise.all(
    Array.from({ length: 500 }, (_, index) => join("RUSH", { names: [`User ${index}`] }, cookies[index])),
  );
  const refused = answers.filter(({ token }) => !token);
  expect(refused).toEqual(Array(496).fill({ status: 409, error: "Room RUSH is full: it has 4 seats." }));
  expect(await (await fetch(`${server.url}/healthz`)).json()).toMatchObject({ rooms: 1, clients: 4 });
});

test("crossed invitations make one match, whose seats only those two can take", async () => {
  const [ana, ben] = await Promise.all([openAs("Ana"), openAs("Ben")]);
  const invite = (from, to) => from.ask({ type: "invite", to: to.id, game: "tag" });
  expect(await Promise.all([invite(ana, ben), invite(ben, ana)])).toEqual(["done", "done"]);
  await eventually(() => [ana.sentTo.length, ben.sentTo.length, ana.rooms.size]).toEqual([1, 1, 1]);
  expect(ben.sentTo).toEqual(ana.sentTo);

  const [{ code }] = ana.sentTo;
  expect(await join(code, { names: ["Ben"], user: ben.id })).toMatchObject({ status: 403 });
  expect(await join(code, { names: ["Ben"] }, await guest("Cy"))).toMatchObject({ status: 403 });
  expect(await join(code, { names: ["Ben"] }, ben.cookie)).toMatchObject({ status: 200 });
  expect(await (await fetch(`${server.url}/healthz`)).json()).toMatchObject({ rooms: 1, clients: 1 });
});

test("a forged field changes nothing, and nobody hears of another's cookie or address", async () => {
  const [ana, ben] = await Promise.all([openAs("Ana"), openAs("Ben")]);
  const forged = { type: "chat", text: "I resign", from: { id: ben.id, name: "Ben" } };
  expect(await ana.ask(forged)).toBe('This request has no field "from".');
  expect(await (await open(`${ana.cookie}x`)).ask({ type: "chat", text: "hi" })).toBe("Choose a name first.");
  await join("OWN", { names: ["Ben"], user: ben.id }, ana.cookie);
  await ana.ask({ type: "invite", to: ben.id, game: "tag" });
  await ana.ask({ type: "chat", text: "hello" });
  await eventually(() => ben.chat).toMatchObject([{ from: { name: "Ana" }, text: "hello" }]);
  expect(ben.whereabouts).toEqual({ Ana: "lobby", Ben: "lobby" });
  const heard = JSON.stringify(ben.messages);
  for (const secret of [ana.cookie.split("=")[1], "127.0.0.1", "::1"]) expect(heard).not.toContain(secret);
});

test.for([LOBBY_PATH, "/socket"])("%s opens for its own site and for programs only", async (path) => {
  const outcome = (origin) =>
    new Promise((resolve) => {
      const socket = new WebSocket(server.url + path, { origin });
      socket.on("open", () => resolve("open", socket.close()));
      socket.on("error", ({ message }) => resolve(message.slice(-3)));
    });
  const origins = [
    server.url,
    undefined,
    "http://other.example",
    "null",
    `http://localhost:${server.port + 1}`,
  ];
  expect(await Promise.all(origins.map(outcome))).toEqual(["open", "open", "403", "403", "403"]);
});

test.for([
  [
    "a flood",
    (socket) => Array.from({ length: 500 }, () => socket.send('{"type":"typing"}')),
    4000,
    /at once/,
  ],
  ["junk", (socket) => Array.from({ length: 20 }, () => socket.send(Buffer.of(0xff))), 4000, /JSON object/],
  ["a long message", (socket) => socket.send("x".repeat(5000)), 1009, /longer than 4096 bytes/],
])("%s closes that one socket, with a reason", async ([, misbehave, code, reason]) => {
  const [ana, ben] = await Promise.all([openAs("Ana"), openAs("Ben")]);
  misbehave(ana.socket);
  await eventually(() => ana.closed).toEqual([code, expect.stringMatching(reason)]);
  expect(await ben.ask({ type: "chat", text: "still here" })).toBe("done");
});

test("a client that resets its connection during the handshake does no harm", async () => {
  const headers = [
    `GET ${LOBBY_PATH} HTTP/1.1`,
    "Host: localhost",
    "Connection: Upgrade",
    "Upgrade: websocket",
  ];
  headers.push(
    `Cookie: ${await guest("Ana")}`,
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Key: ${btoa("a".repeat(16))}`,
  );
  for (let count = 0; count < 20; count++) {
    const stream = connect(server.port, "127.0.0.1");
    stream.write(`${headers.join("\r\n")}\r\n\r\n`, () => stream.resetAndDestroy());
    await once(stream, "close");
  }
  const ben = await openAs("Ben");
  await eventually(() => ben.whereabouts).toEqual({ Ben: "lobby" });
});

test("a socket that answers no ping is dropped, and one that does gets beats", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const [alive, dead] = [await openAs("Ana"), await open("", { autoPong: false })];
  const closed = once(dead.socket, "close");
  for (let beat = 0; beat < 3; beat++) {
    vi.advanceTimersByTime(BEAT_EVERY_MS);
    await once(alive.socket, "ping");
    await alive.ask({ type: "stopSearch" });
  }
  expect((await closed)[0]).toBe(LOBBY_CLOSE.stalled);
  expect([alive.of("beat").length, alive.closed]).toEqual([3, undefined]);
});

test("renaming or signing out closes the user's sockets, so that none acts under the old name", async () => {
  const [ana, watcher] = [await openAs("Ana"), await open()];
  await post("/api/guests", { name: "Anna" }, ana.cookie);
  await eventually(() => ana.closed?.[0]).toBe(LOBBY_CLOSE.sessionChanged);
  const anna = await open(ana.cookie);
  await eventually(() => watcher.whereabouts).toEqual({ Anna: "lobby" });
  await fetch(`${server.url}/api/sessions`, { method: "DELETE", headers: { cookie: ana.cookie } });
  await eventually(() => anna.closed?.[0]).toBe(LOBBY_CLOSE.sessionChanged);
});

test("a server that stops says so", async () => {
  const ana = await openAs("Ana");
  await server.close();
  await eventually(() => ana.closed).toEqual([LOBBY_CLOSE.stopped, "The server has stopped."]);
});
