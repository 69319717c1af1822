// What nodes share, in memory and on a real Redis: one suite for both.
import { pino } from "pino";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod/mini";
import { Cluster } from "../../src/server/cluster/cluster.ts";
import { MemoryHub } from "../../src/server/cluster/memory-hub.ts";
import { RedisHub } from "../../src/server/cluster/redis-hub.ts";
import { RedisLine } from "../../src/server/cluster/redis-line.ts";
import { Refused } from "../../src/server/refused.ts";
import { eventually } from "./product.fixture.ts";
import { describeWith, startRedis } from "./services.fixture.ts";

const log = pino({ level: "silent" });
const DOUBLE = { name: "double", request: z.number(), answer: z.number() };

async function enter(hub, name) {
  const vitals = { state: "ready", load: 0, rooms: 0, clients: 0 };
  const node = new Cluster(hub, log, () => vitals);
  await node.enter(`http://${name}/`);
  await node.announce();
  onTestFinished(() => node.leave());
  return Object.assign(node, { reading: vitals });
}

const urlsAt = (node) => node.nodes.map(({ url }) => url).sort();

/** `share` makes a place for one test, and resolves to a way to connect to it. */
function sharedSuite(share) {
  async function three() {
    const connect = await share();
    const nodes = [];
    for (const name of "abc") nodes.push(await enter((await connect()).hub, name));
    return nodes;
  }

  test("each node knows the others, how they stand, and that one has left", async () => {
    const [a, b, c] = await three();
    expect(urlsAt(a)).toEqual(["http://a/", "http://b/", "http://c/"]);
    Object.assign(b.reading, { state: "draining", load: 0.5, rooms: 3 });
    await b.announce();
    expect(c.nodes.find(({ id }) => id === b.id)).toMatchObject({ state: "draining", load: 0.5, rooms: 3 });
    await b.leave();
    await eventually(() => urlsAt(c)).toEqual(["http://a/", "http://c/"]);
  });

  test("of those who race for a room one gets it, until its last hold is let go or it leaves", async () => {
    const nodes = await three();
    const holders = await Promise.all([...nodes, ...nodes].map(({ claims }) => claims.take("duel/A")));
    expect(new Set(holders).size).toBe(1);
    const winner = nodes.find(({ id }) => id === holders[0]);
    const other = nodes.find((node) => node !== winner);
    winner.claims.letGo("duel/A");
    await winner.refresh();
    expect(await other.holderOf("duel/A")).toBe(winner.id);
    winner.claims.letGo("duel/A");
    await winner.refresh();
    expect(await other.claims.take("duel/A")).toBe(other.id);
    await other.leave();
    expect(await winner.holderOf("duel/A")).toBeUndefined();
    await expect(other.claims.take("duel/B")).rejects.toThrow("lost touch");
  });

  test("a request gets its answer, its refusal, or word that nobody listens", async () => {
    const [a, b, c] = await three();
    a.mail.answer(DOUBLE, (number) => number * 2);
    b.mail.answer(DOUBLE, () => Promise.reject(new Refused(409, "Not now.")));
    expect(await Promise.all([1, 2, 3].map((number) => c.mail.ask(a.id, DOUBLE, number)))).toEqual([2, 4, 6]);
    await expect(c.mail.ask("nobody", DOUBLE, 1)).rejects.toMatchObject({ wasListening: false });
    const all = await a.askAll(DOUBLE, 21);
    expect(
      Object.fromEntries(all.map(({ node, answer, error }) => [node.url, answer ?? error.statusCode])),
    ).toEqual({
      "http://a/": 42,
      "http://b/": 409,
      "http://c/": 501,
    });
  });

  test("a node that was taken for dead comes back with the rooms that nobody has claimed since", async () => {
    const connect = await share();
    const { hub } = await connect();
    const [a, b] = [await enter((await connect()).hub, "a"), await enter(hub, "b")];
    await Promise.all(["duel/A", "duel/B"].map((room) => a.claims.take(room)));
    const returns = [];
    a.on("return", (lost) => returns.push(lost));
    await Promise.all([hub.drop(a.id), b.claims.take("duel/B")]);
    await a.refresh();
    expect(returns).toEqual([["duel/B"]]);
    expect([await hub.holderOf("duel/A"), await hub.holderOf("duel/B")]).toEqual([a.id, b.id]);
  });
}

describe("in memory", () =>
  sharedSuite(async () => {
    const shared = { hub: new MemoryHub() };
    return async () => shared;
  }));

describeWith(["Redis"], "on Redis", () => {
  let redis;
  let database = 0;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.close());

  async function share() {
    const url = `${redis.url}/${database++}`;
    return async () => {
      const line = await RedisLine.open(url, log);
      onTestFinished(() => line.close());
      return { hub: new RedisHub(line) };
    };
  }
  sharedSuite(share);

  test("when Redis comes back empty, no room is taken for closed before its node has claimed it again", async () => {
    const connect = await share();
    const [a, b] = [await enter((await connect()).hub, "a"), await enter((await connect()).hub, "b")];
    await a.claims.take("duel/A");
    await redis.kill();
    await expect(b.holderOf("duel/A")).rejects.toMatchObject({ statusCode: 503 });
    await eventually(() => b.isAway).toBe(true);
    await redis.start();
    await eventually(() => b.isSettled).toBe(true);
    expect(await b.holderOf("duel/A")).toBe(a.id);
  });
});
