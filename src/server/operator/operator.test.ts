import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { tagGame } from "../../../test/tag.fixture.ts";
import { HeadlessClients } from "../../tools/headless-clients.ts";
import { passTime, tempFolder, testServer, visitor } from "../accounts/visitor.fixture.ts";
import { guestAt, OPERATED, operator, soon, TOKEN } from "./operator.fixture.ts";

const HOUR_MS = 3_600_000;
const ROUTES = ["GET /overview", "POST /kick", "POST /close", "POST /bans", "DELETE /bans/1"];

async function playing(server, room, ...names) {
  const clients = await HeadlessClients.open(server.url, tagGame());
  onTestFinished(() => clients.close());
  const players = [];
  for (const name of names) players.push(await clients.join({ room, names: [name] }));
  await soon(() => players.every(({ world }) => world)).toBe(true);
  return players;
}

test("every route needs the token, and a server that has none has no route and no page", async () => {
  const [guarded, bare] = [await testServer(OPERATED), await testServer()];
  for (const [index, route] of ROUTES.entries()) {
    const [method, path] = route.split(" ");
    const answers = [
      await visitor(guarded).call(method, `/api/operator${path}?token=${TOKEN}`),
      await operator(guarded, `${TOKEN}2`, `192.0.2.${index}`).call(method, path),
      await operator(bare).call(method, path),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 404]);
  }
  expect((await visitor(bare).get("/operator/")).status).toBe(404);
  expect((await operator(guarded).overview()).headers.get("cache-control")).toBe("no-store");
});

test("after three wrong tokens an address must wait, and others need not", async () => {
  const server = await testServer(OPERATED);
  passTime(0);
  for (let typo = 0; typo < 3; typo++) await operator(server, "a typo").overview();
  expect(await operator(server).overview()).toMatchObject({
    status: 429,
    error: expect.stringMatching(/in 1 s/),
  });
  expect((await operator(server, TOKEN, "192.0.2.2").overview()).status).toBe(200);
  passTime(1000);
  expect((await operator(server).overview()).status).toBe(200);
});

test.each(["short", "long enough, but with spaces", "contraseña-del-operador"])(
  "the token %j, which is weak or fits no header, stops the start",
  (operatorToken) =>
    expect(testServer({ operatorToken })).rejects.toThrow(/at least 16 characters, all ASCII/),
);

test("with an open console too, a weak token stops the start before anything is opened", async () => {
  const dataFolder = await tempFolder();
  const starting = testServer({ operatorToken: "short", openConsole: true, dataFolder });
  await expect(starting).rejects.toThrow(/at least 16 characters/);
  expect(readdirSync(dataFolder)).toEqual([]);
});

test("the overview has the node's samples, its rooms and its lobby, and can be searched", async () => {
  const server = await testServer(OPERATED);
  const op = operator(server);
  await playing(server, "ONE", "Ana", "Ben");
  const cleo = await guestAt(server, "Cleo", "203.0.113.7");
  await cleo.enterLobby();
  await cleo.join("TWO");
  const latest = async () => (await op.overview()).nodes[0].report.samples.at(-1);
  await soon(latest).toSatisfy((sample) => sample?.clients === 3 && sample.sentBytesPerSecond > 0);
  const { cpu, memoryBytes, tickMs } = await latest();
  expect(Math.min(cpu, memoryBytes, tickMs)).toBeGreaterThan(0);

  const [node] = (await op.overview()).nodes;
  expect(node).toMatchObject({ rooms: 2, clients: 3 });
  expect(node.report.lobby.first).toMatchObject([{ user: { name: "Cleo" }, address: "203.0.113.7" }]);
  expect(node.report.rooms.first).toMatchObject([
    {
      code: "ONE",
      phase: "playing",
      clients: [{ names: ["Ana"], link: { kind: "ws" } }, { names: ["Ben"] }],
    },
    { code: "TWO", clients: [{ user: { id: cleo.user.id }, address: "203.0.113.7" }] },
  ]);
  const found = async (text) => (await op.rooms(`search=${text}`)).map(({ code }) => code).join();
  expect(await Promise.all(["BEN", "113.7", "tag", "nobody"].map(found))).toEqual([
    "ONE",
    "TWO",
    "ONE,TWO",
    "",
  ]);
});

test("a page that reloads is still known by its user and its address", async () => {
  const server = await testServer(OPERATED);
  const ana = await guestAt(server, "Ana", "203.0.113.7");
  const { token: resume } = await ana.join("ONE");
  const again = { game: "tag", version: "0", room: "ONE", names: ["Ana"], resume };
  expect((await ana.post("/api/join", again)).status).toBe(200);
  const [{ clients }] = await operator(server).rooms();
  expect(clients).toMatchObject([{ user: { name: "Ana" }, address: "203.0.113.7" }]);
});

test("a kick puts out one client, and a close the rest, each with the reason", async () => {
  const server = await testServer(OPERATED);
  const op = operator(server);
  const [ana, ben, cleo] = await playing(server, "ONE", "Ana", "Ben", "Cleo");
  const [{ node, game, code, clients }] = await op.rooms();
  const kick = { node, client: clients[1].id, reason: "Be\nnice" };
  expect((await op.post("/kick", kick)).status).toBe(200);
  await soon(() => ben.endReason).toBe("The operator put you out: Be nice");
  expect([ana.endReason, cleo.endReason]).toEqual([undefined, undefined]);
  expect(await op.post("/kick", kick)).toMatchObject({ status: 404, error: "They have left already." });

  await op.post("/close", { node, game, code });
  await soon(() => [ana.endReason, cleo.endReason]).toEqual(Array(2).fill("The operator closed this room."));
  expect(await op.rooms()).toEqual([]);
  expect((await op.post("/close", { node, game, code })).status).toBe(404);
});

test("a user who is banned leaves rooms and the lobby, and stays out from any address until the ban ends", async () => {
  const server = await testServer(OPERATED);
  const op = operator(server);
  const [ana, ben] = [
    await guestAt(server, "Ana", "203.0.113.7"),
    await guestAt(server, "Ben", "203.0.113.7"),
  ];
  const [anaTab, benTab] = [await ana.enterLobby(), await ben.enterLobby()];
  await Promise.all([ana.join("ONE"), ben.join("ONE")]);
  await op.post("/bans", { name: "ana", hours: 2, reason: "Spam" });

  const told = expect.stringMatching(/^You are banned until \S+ \S+ UTC: Spam$/);
  expect([await anaTab.closed, await (await ana.enterLobby()).closed]).toEqual([told, told]);
  expect(await op.rooms()).toMatchObject([{ clients: [{ names: ["Ben"] }] }]);
  expect(benTab.isOpen()).toBe(true);
  const disguised = { game: "tag", version: "0", room: "TWO", names: ["Other"] };
  expect(await visitor(server, ana.cookie).call("POST", "/api/join", disguised)).toMatchObject({
    status: 403,
    error: told,
  });
  passTime(2 * HOUR_MS + 1);
  expect((await ana.join("TWO")).status).toBe(200);
  expect((await op.overview()).bans.total).toBe(0);
});

test("the ban of an address covers its /64, outlasts a restart, and can be lifted from inside it", async () => {
  const options = { ...OPERATED, dataFolder: await tempFolder() };
  const first = await testServer(options);
  await operator(first).post("/bans", { address: "2001:db8:0:1::5" });
  await first.close();

  const server = await testServer(options);
  const ana = await guestAt(server, "Ana", "2001:db8:0:1::6");
  expect(ana.user).toBeUndefined();
  expect(await ana.join("ONE")).toMatchObject({ status: 403, error: "Your address is banned." });
  expect(await (await ana.enterLobby()).closed).toBe("Your address is banned.");
  expect((await (await guestAt(server, "Ben", "2001:db8:0:2::6")).join("ONE")).status).toBe(200);
  const op = operator(server, TOKEN, "2001:db8:0:1::7");
  const [{ id }] = (await op.overview()).bans.first;
  await op.call("DELETE", `/bans/${id}`);
  expect((await ana.join("ONE")).status).toBe(200);
});

test("a bad request is refused with its cause, and bans nobody", async () => {
  const server = await testServer(OPERATED);
  const op = operator(server);
  await guestAt(server, "Ana", "203.0.113.7");
  for (const [body, status, cause] of [
    [{}, 400, "Name a user or an address"],
    [{ name: "Nobody", address: "203.0.113.7" }, 404, "no such user"],
    [{ userId: "1" }, 404, "no such user"],
    [{ name: "Ana", address: "203.0.113" }, 400, "not an IP address"],
    [{ name: "Ana", address: "127.0.0.1" }, 409, "would keep everyone out"],
    [{ name: "Ana", hours: 0 }, 400, "hours must be"],
    [{ name: "Ana", days: 1 }, 400, "with only userId, name"],
    [{ name: "Ana", reason: "x".repeat(81) }, 400, "at most 80"],
  ])
    expect(await op.post("/bans", body)).toMatchObject({ status, error: expect.stringContaining(cause) });
  expect((await op.overview()).bans.total).toBe(0);
  expect((await op.overview("seconds=many")).status).toBe(400);
});
