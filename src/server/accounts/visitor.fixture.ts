// A server in this process, and browsers that keep their cookie.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { tagGame } from "../../../test/tag.fixture.ts";
import { startServer } from "../server.ts";
import { backend } from "../store/store.fixture.ts";

export const PASSWORD = "correct horse";

export async function tempFolder() {
  const folder = await mkdtemp(join(tmpdir(), "trifulca-store-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function testServer(options = {}) {
  const server = await startServer({
    games: [{ rules: tagGame() }],
    port: 0,
    logLevel: "silent",
    database: await backend.urlFor(options.dataFolder),
    ...options,
  });
  onTestFinished(() => server.close());
  return server;
}

/** Moves the date on, and leaves timers alone. */
export function passTime(ms) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => vi.useRealTimers());
}

/** Calls resolve to the status and headers, with the fields of the answer. */
export function visitor({ url }, cookie = "") {
  const self = {
    cookie,
    async call(method, path, body, headers = {}) {
      const response = await fetch(url + path, {
        method,
        headers: { cookie: self.cookie, ...(body && { "content-type": "application/json" }), ...headers },
        body: body && JSON.stringify(body),
      });
      self.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? self.cookie;
      return { status: response.status, headers: response.headers, ...(await response.json()) };
    },
    get: (path) => self.call("GET", path),
    me: async () => (await self.get("/api/me")).user,
    guest: (name) => self.call("POST", "/api/guests", { name }),
    register: (name, password = PASSWORD) => self.call("POST", "/api/accounts", { name, password }),
    signIn: (name, password = PASSWORD) => self.call("POST", "/api/sessions", { name, password }),
  };
  return self;
}
