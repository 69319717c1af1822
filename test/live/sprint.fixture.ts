// Users who play a game that ends after a second, on the built server.
import { onTestFinished, vi } from "vitest";
import sprint from "../games/sprint/rules.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { serve } from "./product.fixture.ts";

export const SPRINT = ["--game", "test/games/sprint"];

export async function serveFrom(folder, ...flags) {
  const server = await serve(["--data", folder, ...SPRINT, ...flags]);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

/** Node's fetch keeps no cookies, so the visitor's is added while they join. */
export async function seat(server, who, room) {
  const { name } = await who.me();
  const plain = fetch;
  const spy = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation((url, init) =>
      plain(url, { ...init, headers: { ...init?.headers, cookie: who.cookie } }),
    );
  return nodeClient(server.url, sprint, { room, names: [name] }).finally(() => spy.mockRestore());
}
