// Several nodes on a Redis and a PostgreSQL of their own, in this process or each in its own.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import pg from "pg";
import { startServer } from "../../src/server/server.ts";
import dash from "../games/dash/rules.ts";
import { until } from "./person.fixture.ts";
import { listening } from "./product.fixture.ts";
import { freePort, startPostgres, startRedis } from "./services.fixture.ts";

/** What three nodes keep while nobody is there. */
export const IDLE_KEYS = { nodes: 3, renewals: 3 };

/** Resolves to `{ redis, postgres, keys, users, query, addServer, addProcess, close }`, with no node yet. */
export async function startServices() {
  const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
  const folder = mkdtempSync(join(tmpdir(), "trifulca-cluster-"));
  const stops = [];

  /** Each key without its prefix, and how many things it holds. */
  async function keys() {
    const client = new Redis(redis.url);
    const counts = { hash: "hlen", zset: "zcard", set: "scard", list: "llen" };
    const found = {};
    try {
      for (const key of (await client.keys("*")).sort()) {
        const count = counts[await client.type(key)];
        if (count) found[key.replace("trifulca:1:", "")] = await client[count](key);
        else if (await client.exists(key)) found[key] = 1;
      }
      return found;
    } finally {
      client.disconnect();
    }
  }

  async function users() {
    const client = new Redis(redis.url);
    return client.hvals("trifulca:1:users").finally(() => client.disconnect());
  }

  async function query(sql) {
    const client = await new pg.Client(postgres.url).connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  async function addServer(options = {}) {
    const shared = { redis: redis.url, database: postgres.url, logLevel: "silent", maxLoad: 1000 };
    const server = await startServer({ games: [{ rules: dash }], port: 0, ...shared, ...options });
    stops.push(() => server.close());
    return server;
  }

  /** A `trifulca serve` that can be started again, on the same port and data folder. */
  async function addProcess(flags = []) {
    const port = await freePort();
    const shared = ["--redis", redis.url, "--database", postgres.url, "--max-load", 1000];
    const args = ["serve", "--port", port, "--data", join(folder, String(port)), ...shared, ...flags];
    const outputs = [];
    let running;
    const node = {
      url: `http://localhost:${port}`,
      isUp: false,
      async start() {
        running = await listening(args);
        outputs.push(running.output);
        node.isUp = true;
      },
      stop(signal) {
        node.isUp = false;
        return running.stop(signal);
      },
      signal: (name) => running.signal(name),
      /** The lines of its logs, from every start. */
      logged: () =>
        outputs.flatMap(({ stderr }) => stderr.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)),
    };
    await node.start();
    stops.push(() => node.stop("SIGKILL"));
    return node;
  }

  async function close() {
    await Promise.all(stops.map((stop) => stop()));
    await Promise.all([redis.close(), postgres.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
  return { redis, postgres, keys, users, query, addServer, addProcess, close };
}

export const three = (add) => Promise.all([add(), add(), add()]);

export async function get(url, path) {
  const response = await fetch(url + path);
  return { status: response.status, ...(await response.json()) };
}

/** Resolves once each node has heard from all the others since Redis came back, and so opens rooms again. */
export const settled = (nodes) =>
  Promise.all(nodes.map(({ url }) => until(async () => (await get(url, "/api/nodes/none")).status === 200)));

export const roomCounts = (nodes) =>
  Promise.all(nodes.map(async ({ url }) => (await get(url, "/healthz")).rooms));

/** Runs `work(index)` for each index below `count`, `width` at a time. */
export async function inBatches(count, width, work) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}
