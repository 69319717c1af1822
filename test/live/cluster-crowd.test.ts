// Many users and many rooms on three nodes. The long version runs each node in a process of its own.
import { once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { LOBBY_PATH } from "../../src/protocol/lobby.ts";
import { IDLE_KEYS, inBatches, roomCounts, startServices, three } from "./cluster.fixture.ts";
import { Person, post, until } from "./person.fixture.ts";
import { eventually } from "./product.fixture.ts";
import { describeWith } from "./services.fixture.ts";

const { SOAK } = process.env;
const LONG = { timeout: SOAK ? 3_600_000 : 180_000 };

/** A lobby page that keeps little, since each of thousands hears of all the others. */
async function lightPage(url, index, count) {
  const { cookie } = await post(`${url}/api/guests`, { name: `Fan ${index}` });
  const socket = new WebSocket(url + LOBBY_PATH, { headers: { cookie } });
  const page = { socket, known: new Uint8Array(count), bytes: 0, lines: [] };
  socket.on("message", (text) => {
    const { people = [], lines = [] } = JSON.parse(text);
    page.bytes += text.length;
    for (const { name } of people) if (name.startsWith("Fan ")) page.known[name.slice(4)] = 1;
    page.lines.push(...lines.map((line) => line.text));
  });
  await once(socket, "message");
  return page;
}

describeWith(["Redis", "PostgreSQL"], "a crowd on three nodes", () => {
  let services;
  let nodes;
  beforeAll(async () => {
    services = await startServices();
    nodes = await three(() =>
      SOAK ? services.addProcess(["--game", "test/games/dash"]) : services.addServer(),
    );
  }, 180_000);
  afterAll(() => services.close());

  const rooms = SOAK ? 5000 : 30;
  test(`Redis holds what it did before, after ${rooms} rooms have opened and closed`, LONG, async () => {
    expect(await services.keys()).toEqual(IDLE_KEYS);
    const hosts = {};
    // Each opens as many from the lobby as they may at once, and as many again by their address.
    await inBatches(rooms / 10, 8, async (index) => {
      const person = await Person.arrive(nodes[index % 3].url, `Opener ${index}`);
      for (let turn = 0; turn < 10; turn++) {
        const isListed = turn % 2 === 0;
        if (isListed) expect(await person.ask({ type: "createRoom", game: "dash" })).toBe("done");
        const { code } = isListed
          ? await until(() => person.page.sentTo[turn / 2])
          : { code: `R${index}-${turn}` };
        await person.enter(code);
        await until(() => person.client.guest.room && person.page.yours.room?.code === code);
        hosts[person.client.node.url] = (hosts[person.client.node.url] ?? 0) + 1;
        person.leaveRoom();
        await until(() => !person.page.yours.room);
      }
      person.goAway();
      person.page = undefined;
    });
    await eventually(() => roomCounts(nodes)).toEqual([0, 0, 0]);
    await eventually(services.keys).toEqual(IDLE_KEYS);
    if (SOAK) console.log({ hosts });
  });

  const users = SOAK ? 2000 : 45;
  test(`${users} users in the lobby all see each other, and hear a line once`, LONG, async () => {
    const pages = await inBatches(users, 16, (index) => lightPage(nodes[index % 3].url, index, users));
    const leave = () => {
      for (const { socket } of pages) socket.terminate();
    };
    onTestFinished(leave);
    await eventually(() => pages.filter(({ known }) => known.includes(0)).length, 120_000).toBe(0);
    pages[1].socket.send(JSON.stringify({ type: "chat", id: 1, text: "Hello, all" }));
    await eventually(() => pages.filter(({ lines }) => lines.join() === "Hello, all").length).toBe(users);
    expect(pages.filter(({ socket }) => socket.readyState !== WebSocket.OPEN)).toEqual([]);
    expect((await services.keys()).users).toBe(users);
    if (!SOAK) return;
    console.log({ bytesForEachPage: Math.round(pages.reduce((sum, { bytes }) => sum + bytes, 0) / users) });
    leave();
    await eventually(services.keys, 60_000).toEqual({ ...IDLE_KEYS, chat: 1 });
  });
});
