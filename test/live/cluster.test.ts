// Nodes in this process, on real sockets, a real Redis and a real PostgreSQL. For processes, see cluster-faults.test.ts.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SENT_BACK } from "../../src/protocol/sent-back.ts";
import { startServer } from "../../src/server/server.ts";
import { runBots } from "../../src/tools/bots.ts";
import { temporaryFolder } from "../../src/tools/temporary-folder.ts";
import dash from "../games/dash/rules.ts";
import { tagGame } from "../tag.fixture.ts";
import { get, roomCounts, settled, startServices, three } from "./cluster.fixture.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { joinRequest, meet, Person, post, takeSeats, until } from "./person.fixture.ts";
import { eventually } from "./product.fixture.ts";
import { describeWith } from "./services.fixture.ts";

const games = [{ rules: dash }, { rules: tagGame() }];
/** Resolves once each has heard of the others. */
async function arrive(nodes, ...names) {
  const people = await Promise.all(names.map((name, index) => Person.arrive(nodes[index].url, name)));
  await until(() => people.every(({ page }) => names.every((name) => !name || page.whereabouts[name])));
  return people;
}
const standingOf = async ({ url }, name) => (await get(url, `/api/players/${name}`)).standings[0];
const hostOf = (nodes, { client }) => nodes.find(({ url }) => `${url}/` === (client.node?.url ?? `${url}/`));

/** `nodes` are three ways in, which may all be one server. */
function lobbySuite(nodes) {
  test("people see each other, chat, invite and play, and the result is theirs", async () => {
    const [ana, ben, visitor] = await arrive(nodes, "Ana", "Ben", undefined);
    for (const { page } of [ana, ben, visitor])
      await eventually(() => page.whereabouts).toMatchObject({ Ana: "lobby", Ben: "lobby" });
    expect(await ana.ask({ type: "chat", text: "Ready?" })).toBe("done");
    await eventually(() => visitor.page.chat).toMatchObject([{ from: { name: "Ana" }, text: "Ready?" }]);

    const code = await meet(ana, ben);
    await eventually(() => visitor.page.rooms.get(`dash/${code}`)?.phase).toBe("playing");
    await eventually(() => visitor.page.whereabouts).toMatchObject({ Ana: "playing", Ben: "playing" });
    ben.presses = true;
    await eventually(() => [ana.winner, ben.winner]).toEqual(["Ben", "Ben"]);
    await eventually(() => standingOf(nodes[2], "Ben")).toMatchObject({ wins: 1, losses: 0 });
    expect(await standingOf(nodes[2], "Ana")).toMatchObject({ wins: 0, losses: 1 });

    for (const person of [ana, ben]) person.leaveRoom();
    await eventually(() => visitor.page.rooms.size).toBe(0);
    expect((await takeSeats(nodes[2].url, await joinRequest(nodes[2].url, code))).status).toBe(410);
  });

  test("the queue matches those who search, each once", async () => {
    const people = await arrive([...nodes, nodes[0]], "Cy", "Dee", "Eli", "Flo");
    await Promise.all(people.map((person) => person.ask({ type: "search", game: "dash" })));
    // One may be left over. The others hear of their room at different moments, and it waits for them all.
    const entries = new Map();
    await until(() => {
      for (const person of people) {
        const [room] = person.page.sentTo;
        if (room && !entries.has(person)) entries.set(person, person.enter(room.code));
      }
      return entries.size >= 3 && [...entries.keys()].every(({ tick }) => tick > 0);
    });
    await Promise.all(entries.values());
    expect([...entries.keys()].map(({ page }) => page.sentTo.length)).toEqual(Array(entries.size).fill(1));
  });

  test("racing joins open one room, and never overfill it", async () => {
    for (const code of ["RUSH1", "RUSH2", "RUSH3"]) {
      const request = await joinRequest(nodes[0].url, code);
      const racers = process.env.SOAK ? 300 : 30;
      const answers = await Promise.all(
        Array.from({ length: racers }, (_, index) => takeSeats(nodes[index % 3].url, request)),
      );
      const full = `Room ${code} is full: it has 4 seats.`;
      expect(answers.flatMap(({ error }) => error ?? [])).toEqual(Array(racers - 4).fill(full));
      expect(new Set(answers.map(({ node }) => node?.id)).size).toBe(1);
    }
  });
}

describe("one server with no services", () => {
  const nodes = [];
  beforeAll(async () => {
    nodes.push(...Array(3).fill(await startServer({ games, port: 0, logLevel: "error", maxLoad: 1000 })));
  });
  afterAll(() => nodes[0].close());
  lobbySuite(nodes);
});

describeWith(["Redis", "PostgreSQL"], "three nodes", () => {
  const nodes = [];
  let services;
  beforeAll(async () => {
    services = await startServices();
    nodes.push(...(await three(() => services.addServer({ games }))));
  });
  afterAll(() => services.close());
  lobbySuite(nodes);

  test("a ticket works once, and only at its own node", async () => {
    const { ticket, node } = await post(`${nodes[0].url}/api/join`, await joinRequest(nodes[0].url, "ONCE"));
    const other = nodes.find(({ url }) => `${url}/` !== node.url);
    expect((await post(`${other.url}/api/seats`, { ticket })).status).toBe(421);
    const fromAnyPage = { origin: other.url };
    expect(await post(`${node.url}api/seats`, { ticket }, fromAnyPage)).toHaveProperty("token");
    expect((await post(`${node.url}api/seats`, { ticket })).status).toBe(410);
    expect((await post(`${node.url}api/guests`, { name: "Mallory" }, fromAnyPage)).status).toBe(403);
  });

  test("bots that know one node are spread over all, and move to each one's datagrams", async () => {
    const before = await roomCounts(nodes);
    const run = {
      url: nodes[0].url,
      rules: tagGame(),
      version: "0",
      rooms: 9,
      players: 2,
      seats: 2,
      seconds: 2,
    };
    const running = runBots({ ...run, link: "udp", conditions: {}, seed: 1 });
    await eventually(async () =>
      (await roomCounts(nodes)).every((count, index) => count > before[index]),
    ).toBe(true);
    const report = await running;
    expect(report).toMatchObject({ connected: 9, dropped: 0, desyncs: 0 });
    expect(report.upgraded).toBeGreaterThan(3);
  });

  test("a node that differs from the others does not start, and says how", async () => {
    const refusal = (options) => services.addServer({ games, ...options }).catch(({ message }) => message);
    expect(await refusal({ database: undefined })).toMatch(/uses another database/);
    expect(await refusal({ games: games.slice(0, 1) })).toMatch(/hosts tag, which this one lacks/);
    expect(await refusal({ nodeUrl: nodes[0].url })).toMatch(/has the same address as this one/);
    expect(await refusal({ nodeUrl: "node1.example.com" })).toMatch(/^--node-url must be an address/);
    expect(await refusal({ redis: undefined, nodeUrl: nodes[0].url })).toMatch(
      /only for a server with --redis/,
    );
    expect((await services.keys()).nodes).toBe(3);
  });

  test("while Redis is away a match goes on and a page can reload, and the directory heals afterwards", async () => {
    const [gil, hal, ivy] = await arrive(nodes, "Gil", "Hal", "Ivy");
    const code = await meet(gil, hal);
    await services.redis.kill();
    onTestFinished(() => services.redis.start());
    await eventually(() => get(nodes[0].url, "/readyz")).toMatchObject({ reasons: ["Redis is away."] });
    expect(await ivy.ask({ type: "chat", text: "Hello?" })).toMatch(/lost touch/);
    expect((await takeSeats(nodes[0].url, await joinRequest(nodes[0].url, "NEW"))).status).toBe(503);
    const { token: resume, node: formerNode } = hal.client;
    const reloaded = await nodeClient(nodes[2].url, dash, { room: code, resume }, { formerNode });
    const { tick } = gil;
    await until(() => gil.tick > tick + 10 && reloaded.guest.room?.yours.length === 1);
    ivy.goAway();
    const jo = await Person.arrive(nodes[2].url, "Jo");

    await services.redis.start();
    const { page } = await Person.arrive(nodes[1].url);
    const seen = () => ["Gil", "Hal", "Ivy", "Jo"].map((name) => page.whereabouts[name]);
    await settled(nodes);
    await eventually(() => jo.ask({ type: "stopSearch" })).toBe("You are not looking for a match.");
    await eventually(seen).toEqual(["playing", "playing", undefined, "lobby"]);
    await eventually(() => page.rooms.get(`dash/${code}`)?.phase).toBe("playing");
    const watcher = await nodeClient(nodes[1].url, dash, { room: code, names: [], watch: true });
    expect(watcher.node.id).toBe(formerNode.id);
    gil.presses = true;
    await eventually(() => standingOf(nodes[0], "Gil")).toMatchObject({ wins: 1 });
  });

  test("a draining node takes no room, lets its match finish, and writes the result", async () => {
    const [kim, lou] = await arrive(nodes, "Kim", "Lou");
    await meet(kim, lou);
    const host = hostOf(nodes, kim);
    const drained = host.drain();
    await eventually(() => kim.announcements).toEqual([
      "The server is restarting. This room closes after this match, or in 5 minutes.",
    ]);
    expect(await get(host.url, "/readyz")).toMatchObject({
      status: 503,
      reasons: ["The server is draining."],
    });
    for (const code of ["NEW1", "NEW2", "NEW3", "NEW4"]) {
      const { token, node } = await takeSeats(host.url, await joinRequest(host.url, code));
      expect([typeof token, node.url === `${host.url}/`]).toEqual(["string", false]);
    }
    lou.presses = true;
    await drained;
    await eventually(() => [kim.winner, kim.endReason]).toEqual(["Lou", SENT_BACK.restart]);
    nodes[nodes.indexOf(host)] = await services.addServer({ games });
    expect(await standingOf(nodes[0], "Lou")).toMatchObject({ wins: 1 });
  });
});

test("a match that outlasts the drain's deadline counts for nobody", async () => {
  const services = { games, port: 0, logLevel: "error", dataFolder: temporaryFolder() };
  const server = await startServer({ ...services, drainSeconds: 0.3 });
  onTestFinished(() => server.close());
  const [ana, ben] = await arrive([server, server], "Ana", "Ben");
  await meet(ana, ben);
  await server.drain();
  await eventually(() => [ana.endReason, ben.endReason]).toEqual([SENT_BACK.cut, SENT_BACK.cut]);
  const next = await startServer(services);
  onTestFinished(() => next.close());
  for (const name of ["Ana", "Ben"])
    expect(await standingOf(next, name)).toMatchObject({ wins: 0, losses: 0, abandoned: 1 });
});
