// What nodes share, in memory and in Redis: the same tests for both.
import { pino } from "pino";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openShared } from "../../src/server/cluster/local-node.ts";
import { CHAT_HISTORY } from "../../src/server/lobby/presence.ts";
import { eventually } from "./product.fixture.ts";
import { describeWith, startRedis } from "./services.fixture.ts";

const log = pino({ level: "silent" });
const card = (id) => ({ id, url: `http://${id}/`, state: "ready", load: 0, rooms: 0, clients: 0 });
const listed = ({ nodes }) => nodes.map(({ card }) => card.id).sort();
const state = (id, count = 0) => ({ user: { id, name: `"${id}" 🎲 \n` }, ratings: { count } });
const line = (number) => ({ id: `line ${number}`, text: "mark 1" });

/** `connect` resolves to two nodes' ways to the same, empty, state. */
function suite(connect) {
  test("a write needs every revision that was read, and is whole or nothing", async () => {
    const [{ presence: one }, { presence: other }] = await connect();
    const [ana, ben] = await one.read(["ana", "ben"]);
    expect(ana).toEqual({ id: "ana", revision: 0, state: undefined });
    expect(await other.swap([{ ...ben, state: state("ben") }])).toBe(true);
    expect(await one.swap([ana, ben].map((row) => ({ ...row, state: state(row.id, 1) })))).toBe(false);
    const rows = await one.read(["ana", "ben"]);
    expect(rows.map((row) => row.state)).toEqual([undefined, state("ben")]);
    expect(await one.swap([{ ...rows[1], state: undefined }])).toBe(true);
    expect(await other.read(["ben"])).toEqual([ben]);
  });

  test("racing writers lose no change, and all followers hear one order, wherever they begin", async () => {
    const nodes = await connect();
    const follow = async ({ presence }) => {
      const counts = [];
      const hear = (news) => counts.push((news.users[0]?.state ?? news.users[0])?.ratings.count ?? 0);
      await presence.follow(hear);
      return counts;
    };
    const followers = [await follow(nodes[0])];
    const count = async ({ presence }, index) => {
      for (let done = 0; done < 10; ) {
        const [row] = await presence.read(["ana"]);
        if (!(await presence.swap([{ ...row, state: state("ana", (row.state?.ratings.count ?? 0) + 1) }])))
          continue;
        if (++done === 5) followers.push(await follow(nodes[index % 2]));
      }
    };
    await Promise.all([...nodes, ...nodes].map(count));
    await eventually(() => followers.map((counts) => counts.at(-1))).toEqual(Array(5).fill(40));
    for (const counts of followers) expect(counts).toEqual(counts.map((_, index) => counts[0] + index));
  });

  test("a newcomer gets the directory and the last lines of the chat, but nothing passing", async () => {
    const [{ presence: one }, { presence: other }] = await connect();
    const [a, b] = ["A", "B"].map((code) => ({ game: "dash", code }));
    for (const room of [a, b]) await one.publish({ type: "room", room, entry: { node: "n", listing: room } });
    await one.publish({ type: "room", room: a });
    await one.publish({ type: "typing", from: { id: "ana" } });
    const lines = Array.from({ length: CHAT_HISTORY + 2 }, (_, number) => line(number));
    for (const each of lines) await one.publish({ type: "chat", line: each });
    const heard = [];
    await other.follow((news) => heard.push(news));
    await one.publish({ type: "session", userId: "ana" });
    await eventually(() => heard).toEqual([
      { type: "snapshot", users: [], rooms: [{ node: "n", listing: b }], chat: lines.slice(2) },
      { type: "session", userId: "ana" },
    ]);
  });

  test("a room has one holder, until it lets go or leaves", async () => {
    const [{ hub: one }, { hub: other }] = await connect();
    expect(await one.claim("x", "one")).toBeUndefined();
    await one.enter(card("one"), ["x"]);
    expect(await other.enter(card("other"), ["x", "y"])).toEqual(["x"]);
    const holders = await Promise.all([one.claim("z", "one"), other.claim("z", "other")]);
    expect(holders).toEqual(Array(2).fill(await one.holderOf("z")));
    await other.release("x", "other");
    expect(await other.holderOf("x")).toBe("one");
    await one.release("x", "one");
    expect(await other.claim("x", "other")).toBe("other");
    expect(listed(await one.renew(card("one")))).toEqual(["one", "other"]);
    await other.drop("other");
    expect(listed(await other.renew(card("other")))).toEqual(["one"]);
    expect([await one.holderOf("x"), await one.holderOf("y")]).toEqual([undefined, undefined]);
  });

  test("letters come in order, and their sender learns if nobody listens", async () => {
    const [{ hub: one }, { hub: other }] = await connect();
    const letters = [];
    await one.listen(
      "one",
      (text) => letters.push(text),
      () => {},
    );
    const sent = [other.send("one", "first"), other.send("nobody", "lost"), other.send("one", "second")];
    expect(await Promise.all(sent)).toEqual([true, false, true]);
    await eventually(() => letters).toEqual(["first", "second"]);
  });
}

describe("in memory", () => suite(async () => Array(2).fill(await openShared({}, log))));

describeWith(["Redis"], "in Redis", () => {
  let redis;
  let database = 0;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.close());

  suite(async () => {
    const url = `${redis.url}/${database++}`;
    const nodes = await Promise.all([0, 1].map(() => openShared({ redis: url }, log)));
    onTestFinished(() => {
      for (const node of nodes) node.close();
    });
    return nodes;
  });

  test("an address that cannot be used is refused with the cause, and never with its password", async () => {
    const refusal = (url) => openShared({ redis: url }, log).catch(({ message }) => message);
    for (const url of ["localhost:6379", "http://:hunter2@localhost", "redis://:hunter2#x@localhost/1"])
      expect(await refusal(url)).toMatch(/^--redis must be an address such as (?!.*hunter2)/);
    expect(await refusal(`redis://ana:hunter2@127.0.0.1:${redis.port}`)).toMatch(
      /^(?!.*hunter2).*Check the user and the password/,
    );
    expect(await refusal(`${redis.url}/99`)).toMatch(/cannot be used: .*out of range/);
    await redis.stop();
    expect(await refusal(redis.url)).toMatch(/ECONNREFUSED.*that Redis is running/);
  });
});
