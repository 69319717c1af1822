// Throwaway Redis and PostgreSQL servers on loopback, each with a folder and a port of its own.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import pg from "pg";
import { describe } from "vitest";
import { findNginx, findPostgres, findRedis } from "../../scripts/services.js";

const run = promisify(execFile);
const PROGRAMS = { Redis: findRedis(), PostgreSQL: findPostgres(), nginx: findNginx() };
const CACHE = fileURLToPath(new URL("../../node_modules/.cache/trifulca", import.meta.url));
export const POSTGRES_PASSWORD = "only-for-tests-4711";

export const lacks = (service) => process.env.CI !== "true" && !PROGRAMS[service];

/** `describeWith(["Redis", "PostgreSQL"], name, body)` is skipped by name where one is missing, unless CI=true. */
export function describeWith(services, name, body) {
  describe.skipIf(services.some(lacks))(`${name} (needs ${services.join(" and ")})`, body);
}

export function programOf(service) {
  if (!PROGRAMS[service]) throw new Error(`${service} is not installed.`);
  return PROGRAMS[service];
}

/** It is below the ports that the system hands out, so that nothing takes it while its server is down. */
export async function freePort() {
  for (;;) {
    const port = 20_000 + (crypto.getRandomValues(new Uint16Array(1))[0] % 12_000);
    const probe = createServer().listen(port, "127.0.0.1");
    if (!(await once(probe, "listening").catch(() => false))) continue;
    await once(probe.close(), "close");
    return port;
  }
}

async function service({ program, args, folder, user, ready, stopSignal, killSignal }) {
  let running;
  const frozen = [];
  const thaw = () => {
    for (const pid of frozen.splice(0).reverse()) process.kill(pid, "SIGCONT");
  };
  const end = async (signal) => {
    const was = running;
    running = undefined;
    thaw();
    was?.child.kill(signal);
    await was?.exited;
  };
  const atExit = () => {
    thaw();
    running?.child.kill(killSignal);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on("exit", atExit);
  const handle = {
    /** Starts it again on the same port and data. */
    async start() {
      if (running) return;
      const child = spawn(program, args, { cwd: folder, env: { LC_ALL: "C" }, ...user });
      const exited = once(child, "exit");
      running = { child, exited };
      let log = "";
      await new Promise((resolve, reject) => {
        const hear = (text) => {
          log = (log + text).slice(-4000);
          if (ready.test(log)) resolve();
        };
        child.stdout.on("data", hear);
        child.stderr.on("data", hear);
        exited.then(() => reject(new Error(`${program} did not start: ${log}`)), reject);
      });
    },
    /** An orderly shutdown. */
    stop: () => end(stopSignal),
    /** A crash. */
    kill: () => end(killSignal),
    /** A hang: connections stay open, and nothing answers until `thaw`. */
    freeze(pid = running.child.pid) {
      process.kill(pid, "SIGSTOP");
      frozen.push(pid);
    },
    thaw,
    /** Ends it for good and deletes its folder. Every test must come to this. */
    async close() {
      await end(killSignal);
      process.off("exit", atExit);
      await rm(folder, { recursive: true, force: true });
    },
  };
  await handle.start();
  return handle;
}

/** Resolves to `{ url, port, start, stop, kill, close }`. It keeps nothing on disk, so a restart loses everything. */
export async function startRedis() {
  const port = await freePort();
  const handle = await service({
    program: programOf("Redis"),
    args: ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--appendonly", "no"],
    folder: mkdtempSync(join(tmpdir(), "trifulca-redis-")),
    ready: /Ready to accept connections/,
    stopSignal: "SIGTERM",
    killSignal: "SIGKILL",
  });
  return { ...handle, port, url: `redis://127.0.0.1:${port}` };
}

/** PostgreSQL refuses to run as root. */
function postgresUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Fills `data` from a cluster that is made once and kept, since `initdb` takes seconds. */
async function fillCluster(programs, data, user) {
  const { stdout } = await run(join(programs, "postgres"), ["--version"]);
  const kept = join(CACHE, stdout.replace(/[^\w.]+/g, "-"));
  if (existsSync(kept)) {
    await run("cp", ["-Rp", kept, data]);
    if (user) await run("chown", ["-R", `${user.uid}:${user.gid}`, data]);
    return;
  }
  const flags = ["--username=trifulca", "--auth=password", "--encoding=UTF8", "--locale=C", "--no-sync"];
  const script = `echo ${POSTGRES_PASSWORD} > password && exec "$@" --pwfile=password --wal-segsize=1`;
  await run("sh", ["-c", script, "sh", join(programs, "initdb"), ...flags, data], {
    cwd: join(data, ".."),
    ...user,
  });
  mkdirSync(CACHE, { recursive: true });
  const copy = `${kept}.${process.pid}`;
  await run("cp", ["-Rp", data, copy]);
  try {
    renameSync(copy, kept);
  } catch {
    // Another test was first.
    await rm(copy, { recursive: true });
  }
}

/**
 * Resolves to `{ url, port, database, start, stop, kill, freeze, thaw, close }`. `url` is an empty database, and each
 * `await database()` is the URL of another. What was committed outlasts `kill`.
 */
export async function startPostgres() {
  const programs = programOf("PostgreSQL");
  const user = postgresUser();
  const folder = mkdtempSync(join(tmpdir(), "trifulca-postgres-"));
  if (user) chownSync(folder, user.uid, user.gid);
  await fillCluster(programs, join(folder, "data"), user);
  const port = await freePort();
  const settings = [
    `port=${port}`,
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "fsync=off",
    "shared_buffers=16MB",
    "dynamic_shared_memory_type=mmap",
  ];
  const handle = await service({
    program: join(programs, "postgres"),
    args: ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])],
    folder,
    user,
    ready: /ready to accept connections/,
    stopSignal: "SIGINT",
    // Every process ends at once, and the next start recovers from the log. SIGKILL would leave children behind.
    killSignal: "SIGQUIT",
  });
  const urlOf = (name) => `postgres://trifulca:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${name}`;
  let count = 0;
  /** `settings` are those of `create database`. */
  async function database(settings = "") {
    const name = `test_${++count}`;
    const client = new pg.Client(urlOf("postgres"));
    await client.connect();
    await client.query(`create database ${name} template template0 ${settings}`).finally(() => client.end());
    return urlOf(name);
  }
  /** Each connection has a process. The parent goes first, so that it starts no more. */
  async function freeze() {
    const client = await new pg.Client(urlOf("postgres")).connect();
    handle.freeze();
    const others = "select pid from pg_stat_activity where datname is not null and pid <> pg_backend_pid()";
    const { rows } = await client.query(others).finally(() => client.end());
    for (const { pid } of rows) handle.freeze(pid);
  }
  return { ...handle, port, url: urlOf("postgres"), database, freeze };
}
