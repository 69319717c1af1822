// Finds the Redis, PostgreSQL and nginx programs that tests start for themselves.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

/** Debian keeps each release's server here, off the PATH. */
const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const START_POLICY = "/usr/sbin/policy-rc.d";

const folders = () => (process.env.PATH ?? "").split(delimiter);
const firstIn = (places, name) => places.map((place) => join(place, name)).find((path) => existsSync(path));

export const findRedis = () => firstIn(folders(), "redis-server");
export const findNginx = () => firstIn([...folders(), "/usr/sbin"], "nginx");

/** The folder that holds `initdb` and `postgres`. */
export function findPostgres() {
  const releases = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const debian = releases.sort((a, b) => b - a).map((release) => join(DEBIAN_POSTGRES, release, "bin"));
  const initdb = firstIn([...folders(), ...debian], "initdb");
  return initdb && dirname(realpathSync(initdb));
}

const missing = () => [
  ...(findRedis() ? [] : [{ name: "Redis", debian: "redis-server" }]),
  ...(findPostgres() ? [] : [{ name: "PostgreSQL", debian: "postgresql" }]),
  ...(findNginx() ? [] : [{ name: "nginx", debian: "nginx-light" }]),
];

/** Debian starts a service on installing it, unless the start policy forbids that. */
function installWithoutStarting(packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const apt = (...args) => spawnSync("apt-get", args, { env, stdio: ["ignore", 2, 2] });
  const ours = !existsSync(START_POLICY);
  apt("update", "-qq");
  if (ours) writeFileSync(START_POLICY, "#!/bin/sh\nexit 101\n", { mode: 0o755 });
  try {
    apt("install", "-y", "-qq", "--no-install-recommends", ...packages);
  } finally {
    if (ours) rmSync(START_POLICY);
  }
}

/** Installs Debian's when run as root. Returns the names of those that cannot be had. */
export function provideServices() {
  const wanted = missing();
  if (wanted.length > 0 && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.error(`Installing ${wanted.map(({ name }) => name).join(" and ")}…`);
    installWithoutStarting(wanted.map(({ debian }) => debian));
  }
  return missing().map(({ name }) => name);
}
