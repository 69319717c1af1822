/** Guests on real lobby sockets over loopback. The clients share one process, whose own time is in the delays. */
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { LOBBY_PATH } from "../../src/protocol/lobby.ts";
import type { Child } from "../harness/child.ts";
import { withServer } from "../harness/served.ts";
import { median } from "../harness/statistics.ts";

const AT_ONCE = 20;
const LINE_EVERY_MS = 500;
const MB = 1e6;

class Guests {
  readonly sockets: WebSocket[] = [];
  private readonly url: string;
  private onMessage = (_: Buffer): void => {};

  constructor(url: string) {
    this.url = url;
  }

  async arrive(name: string): Promise<void> {
    const init = { method: "POST", headers: { "content-type": "application/json" } };
    const response = await fetch(`${this.url}/api/guests`, { ...init, body: JSON.stringify({ name }) });
    if (!response.ok) throw new Error(await response.text());
    const cookie = response.headers.getSetCookie()[0]?.split(";")[0];
    const socket = new WebSocket(this.url + LOBBY_PATH, { headers: { cookie } });
    this.sockets.push(socket.on("message", (message: Buffer) => this.onMessage(message)));
    await once(socket, "message");
  }

  /** Resolves to the time until every socket has had a message with `mark` in it, and that message's size. */
  reach(mark: string): Promise<{ ms: number; bytes: number }> {
    const startMs = performance.now();
    let left = this.sockets.length;
    return new Promise((resolve) => {
      this.onMessage = (message) => {
        if (message.includes(mark) && --left === 0)
          resolve({ ms: performance.now() - startMs, bytes: message.length });
      };
    });
  }
}

async function measure(server: Child, guests: Guests, users: number, seconds: number) {
  // An idle process gives back the memory that loading the games took.
  await sleep(2 * seconds * 1000);
  const empty = await server.ask("memory");
  for (let count = 0; count < users; count += AT_ONCE) {
    const length = Math.min(AT_ONCE, users - count);
    await Promise.all(Array.from({ length }, (_, at) => guests.arrive(`Guest ${count + at}`)));
  }
  await sleep(2000);
  const full = await server.ask("usage");
  await sleep(seconds * 1000);
  const idle = await server.ask("usage");

  const times: number[] = [];
  for (let line = 0; line < seconds; line++) {
    const reached = guests.reach(`line ${line}.`);
    guests.sockets[line % users]?.send(JSON.stringify({ type: "chat", id: 1, text: `line ${line}.` }));
    times.push((await reached).ms);
    await sleep(LINE_EVERY_MS);
  }
  const chatted = await server.ask("usage");
  const [{ bytes }] = await Promise.all([guests.reach("Latecomer"), guests.arrive("Latecomer")]);
  const filled = await server.ask("memory");
  return {
    medianReachMs: median(times),
    worstReachMs: Math.max(...times),
    lineCpuMs: (chatted.cpuMs - idle.cpuMs) / times.length,
    idleCpuMsPerSecond: (idle.cpuMs - full.cpuMs) / seconds,
    arrivalBytes: bytes,
    emptyMegabytes: empty.rss / MB,
    fullMegabytes: filled.rss / MB,
    guestsHeapMegabytes: (filled.heapUsed + filled.external - empty.heapUsed - empty.external) / MB,
  };
}

export type LobbyFigures = Awaited<ReturnType<typeof measure>>;

/** The full lobby idles for `seconds`, and then as many lines of chat are written. */
export function crowdedLobby(users: number, seconds: number): Promise<LobbyFigures> {
  return withServer([], {}, async (server, url) => {
    const guests = new Guests(url);
    try {
      return await measure(server, guests, users, seconds);
    } finally {
      for (const socket of guests.sockets) socket.terminate();
    }
  });
}
