import { createSocket } from "node:dgram";
import { once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import brawl from "../../games/brawl/rules/index.ts";
import { exchangeOffer } from "../../src/client/api.ts";
import faulty from "../games/faulty/rules.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { eventually, requestSeats, serve, soakTest, trifulca } from "./product.fixture.ts";

let server;
beforeAll(async () => {
  server = await serve(["--game", "test/games/faulty"]);
});
afterAll(() => server.stop());

async function stillPlays({ guest }) {
  const { snapshots } = guest.counts;
  await eventually(() => guest.counts.snapshots).toBeGreaterThan(snapshots + 3);
  expect(guest.session.ending).toBeUndefined();
}

test("health and metrics count rooms and ticks", async () => {
  await stillPlays(await nodeClient(server.url, brawl, { room: "count", bots: 1 }));
  expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ status: "ok", rooms: 1, clients: 1 });
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/^trifulca_rooms 1$/m);
  expect(metrics).toMatch(/^trifulca_ticks_total [1-9]\d+$/m);
  expect(metrics).toMatch(/^trifulca_late_ticks_total \d+$/m);
});

test("a room closes after its last player", async () => {
  await eventually(async () => (await (await fetch(`${server.url}/healthz`)).json()).rooms).toBe(0);
});

test.each([
  ["is malformed", (socket) => socket.send(Buffer.of(0xfe, 0xff)), /^A malformed message was received: /],
  ["is empty", (socket) => socket.send(Buffer.of()), /the packet ends too soon/],
  ["is oversized", (socket) => socket.send(Buffer.alloc(1 << 20)), /^A message was longer than 16384 bytes/],
  ["is text", (socket) => socket.send("{}"), /^Text was sent in place of a packet/],
  [
    "is one of a flood",
    (socket) => Array.from({ length: 3000 }, () => socket.send(Buffer.of(1))),
    /messages a second/,
  ],
])("a message that %s closes that one connection, with a reason", async (name, misbehave, reason) => {
  const room = name.replaceAll(" ", "-");
  const [bystander, culprit] = [
    await nodeClient(server.url, brawl, { room, bots: 2 }),
    await nodeClient(server.url, brawl, { room }),
  ];
  await stillPlays(culprit);
  const closed = once(culprit.sockets[0], "close");
  misbehave(culprit.sockets[0]);
  expect(String((await closed)[1])).toMatch(reason);
  await eventually(() => bystander.guest.room.seats.length).toBe(3);
  await stillPlays(bystander);
});

test.each([
  ["a token that was never issued", "guess", "Your seat is no longer held."],
  ["a packet in place of a token", Buffer.of(1), "The first message must be the token, as text."],
  ["nothing", undefined, "No token was sent."],
])("a socket that sends %s is closed", async (_, first, reason) => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/socket`);
  await once(socket, "open");
  if (first) socket.send(first);
  expect((await once(socket, "close")).map(String)).toEqual(["4000", reason]);
});

test("an exception in a game closes that one room, and is logged with its source line", async () => {
  const calm = await nodeClient(server.url, faulty, { room: "calm" });
  const doomed = await nodeClient(server.url, faulty, { room: "doomed", names: ["Gremlin"] });
  await eventually(() => doomed.guest.session.ending?.reason).toBe(
    "The room was closed by an error in the game.",
  );
  await stillPlays(calm);
  await eventually(() => server.output.stderr).toMatch(/faulty\/DOOMED.*a gremlin got in.*rules\.ts:\d+/);
});

test("a dropped socket is replaced, and the seat is kept", async () => {
  const client = await nodeClient(server.url, brawl, { room: "drop", bots: 1 });
  await stillPlays(client);
  client.sockets[0].terminate();
  await eventually(() => client.sockets.length).toBe(2);
  await stillPlays(client);
  expect(client.guest.room).toMatchObject({ match: 1, yours: [0] });
  expect(client.guest.counts.desyncs).toBe(0);
});

soakTest("a half-open socket is reaped, while its seat is kept", async () => {
  const { token } = await requestSeats(server.url, { room: "half" });
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/socket`);
  await once(socket, "open");
  socket.send(token);
  expect((await once(socket, "close")).map(String)).toEqual(["4001", "The connection timed out."]);
  const back = await nodeClient(server.url, brawl, { room: "half", resume: token });
  await eventually(() => back.guest.room?.seats.length).toBe(1);
});

test("a seat that is taken up in another window is lost to the first, for good", async () => {
  const first = await nodeClient(server.url, brawl, { room: "twice", bots: 1 });
  await stillPlays(first);
  const second = await nodeClient(server.url, brawl, { room: "twice", resume: first.token });
  await eventually(() => first.guest.session.ending?.reason).toBe(
    "This seat was taken up in another window.",
  );
  await stillPlays(second);
  expect(second.guest.room.yours).toEqual([0]);
});

test.each([
  ["rtc", { token: "guess", sdp: "" }, 403, /^Your seat is no longer held/],
  ["udp", { token: "guess" }, 403, /^Your seat is no longer held/],
  ["rtc", {}, 400, /needs an offer/],
  ["rtc", { sdp: "not an offer" }, 400, /^No data channel could be made: /],
])("a bad request for an %s link is refused: %j", async (link, request, status, error) => {
  const { token } = await requestSeats(server.url, { room: "links" });
  const body = JSON.stringify({ token, ...request });
  const response = await fetch(`${server.url}/api/${link}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(error)]);
});

test("a seat survives a second reload that comes before the first has connected", async () => {
  const seats = { room: "quick", names: [..."abcdefgh"] };
  const { token } = await requestSeats(server.url, seats);
  await requestSeats(server.url, { ...seats, resume: token });
  const client = await nodeClient(server.url, brawl, { ...seats, resume: token });
  await stillPlays(client);
  expect((await requestSeats(server.url, { ...seats, resume: token })).status).toBe(409);
});

soakTest("a STUN server that is configured supplies the address in the answer", async () => {
  const stun = createSocket("udp4");
  stun.on("message", (request, from) => {
    // A binding success that maps to 127.0.0.9:4242, with both masked by the magic cookie.
    const mapped = Buffer.from("00200008000131805e12a44b", "hex");
    stun.send(
      Buffer.concat([Buffer.from("0101000c", "hex"), request.subarray(4, 20), mapped]),
      from.port,
      from.address,
    );
  });
  await once(stun.bind(0, "127.0.0.1"), "listening");
  const own = await serve(["--stun", `127.0.0.1:${stun.address().port}`]);
  onTestFinished(() => own.stop().then(() => stun.close()));
  const offer = [
    "v=0",
    "o=- 1 1 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "a=mid:0",
    "a=ice-ufrag:test",
    `a=ice-pwd:${"p".repeat(22)}`,
    `a=fingerprint:sha-256 ${Array(32).fill("AA").join(":")}`,
    "a=setup:actpass",
    "",
  ];
  const { token } = await requestSeats(own.url, { room: "stun" });
  expect(await exchangeOffer(own.url, token, offer.join("\r\n"))).toMatch(/ 127\.0\.0\.9 4242 typ srflx/);
});

soakTest("caps hold each way", async () => {
  const own = await serve(["--max-down", 400, "--max-up", 200]);
  const flags = [
    "--url",
    own.url,
    "--game",
    "brawl",
    "--players",
    8,
    "--seconds",
    6,
    "--link",
    "udp",
    "--rtt",
    300,
    "--json",
  ];
  const report = JSON.parse((await trifulca(["bots", ...flags]).finally(() => own.stop())).stdout);
  expect(report).toMatchObject({ dropped: 0, desyncs: 0 });
  const overdraft = 1200 / 6;
  expect(report.downBytesPerSecond).toBeLessThan(400 + overdraft);
  expect(report.upBytesPerSecond).toBeLessThan(200 + overdraft);
});

test.each([
  [{ version: "old" }, 409, "This page is from another version of the game. Reload it to play."],
  [{ game: "brwal" }, 404, 'This server has no game "brwal"; did you mean "brawl"?'],
  [{ room: "a/b" }, 400, "A room code needs 1 to 32 letters, digits, - or _."],
  [{ names: [" \u202e "] }, 400, "A name needs 1 to 24 characters."],
  [{ names: [] }, 400, "One connection holds 1 to 8 players."],
  [{ bots: -1 }, 400, "The number of bots must be a whole number, 0 or more."],
  [{ names: ["x".repeat(20_000)] }, 413, "A request's body may have at most 16 KiB."],
])("a bad request to join is refused in plain words: %#", async (request, status, error) => {
  expect(await requestSeats(server.url, { room: "any", ...request })).toEqual({ status, error });
});

test("a full room says so, whatever the case of its code", async () => {
  await requestSeats(server.url, { room: "Packed", names: [..."abcdefgh"] });
  expect(await requestSeats(server.url, { room: "packed" })).toEqual({
    status: 409,
    error: "Room PACKED is full: it has 8 seats.",
  });
});

test("content is served as data, and only from its folder", async () => {
  const content = `${server.url}/games/brawl/content`;
  const stage = await fetch(`${content}/stages/skyruin/stage.json`);
  expect((await stage.json()).name).toBe("Sky Ruin");
  expect([stage.headers.get("content-type"), stage.headers.get("x-content-type-options")]).toEqual([
    "application/octet-stream",
    "nosniff",
  ]);
  expect((await fetch(`${content}/..%2Frules.mjs`)).status).toBe(404);
});

test("stopping the server tells its players, and exits cleanly", async () => {
  const own = await serve();
  const client = await nodeClient(own.url, brawl, { room: "bye", bots: 1 });
  await stillPlays(client);
  expect(await own.stop()).toBe(0);
  await eventually(() => client.guest.session.ending?.reason).toBe("The server has stopped.");
});
