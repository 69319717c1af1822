/**
 * Guests on real lobby sockets over loopback: how long a chat line takes to reach them all, and what they cost the server.
 * `npm run bench -- lobby [--users N]`. The clients share one process, whose own time is in the figures.
 */
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { LOBBY_PATH } from "../src/protocol/lobby.ts";
import { serve } from "../test/live/product.fixture.ts";

const LINES = 20;
const AT_ONCE = 20;
const IDLE_SECONDS = 20;
const { values } = parseArgs({ options: { users: { type: "string", default: "2000" } } });
const users = Number(values.users);
const data = await mkdtemp(join(tmpdir(), "trifulca-"));
const server = await serve(["--data", data]);
const sockets: WebSocket[] = [];
let onMessage = (_: Buffer): void => {};

async function usage(): Promise<{ megabytes: number; cpuMs: number }> {
  const text = await (await fetch(`${server.url}/metrics`)).text();
  const read = (name: string): number => Number(new RegExp(`^process_${name} (.*)`, "m").exec(text)?.[1]);
  return { megabytes: read("resident_memory_bytes") / 1e6, cpuMs: read("cpu_seconds_total") * 1000 };
}

async function arrive(name: string): Promise<void> {
  const init = { method: "POST", headers: { "content-type": "application/json" } };
  const response = await fetch(`${server.url}/api/guests`, { ...init, body: JSON.stringify({ name }) });
  if (!response.ok) throw new Error(await response.text());
  const cookie = response.headers.getSetCookie()[0]?.split(";")[0];
  const socket = new WebSocket(server.url + LOBBY_PATH, { headers: { cookie } });
  sockets.push(socket.on("message", (message: Buffer) => onMessage(message)));
  await once(socket, "message");
}

/** Resolves to the time until every socket has had a message with `mark` in it, and that message's size. */
function reach(mark: string): Promise<{ ms: number; bytes: number }> {
  const startMs = performance.now();
  let left = sockets.length;
  return new Promise((resolve) => {
    onMessage = (message) => {
      if (message.includes(mark) && --left === 0)
        resolve({ ms: performance.now() - startMs, bytes: message.length });
    };
  });
}

try {
  // An idle process gives back the memory that loading the games took.
  await sleep(2 * IDLE_SECONDS * 1000);
  const empty = await usage();
  for (let count = 0; count < users; count += AT_ONCE) {
    const names = Array.from({ length: Math.min(AT_ONCE, users - count) }, (_, at) => `Guest ${count + at}`);
    await Promise.all(names.map(arrive));
  }
  await sleep(2000);
  const full = await usage();
  await sleep(IDLE_SECONDS * 1000);
  const idle = await usage();

  const times: number[] = [];
  for (let line = 0; line < LINES; line++) {
    const reached = reach(`line ${line}.`);
    sockets[line % users]?.send(JSON.stringify({ type: "chat", id: 1, text: `line ${line}.` }));
    times.push((await reached).ms);
    await sleep(500);
  }
  const chatted = await usage();
  const [{ bytes }] = await Promise.all([reach("Latecomer"), arrive("Latecomer")]);
  times.sort((a, b) => a - b);
  console.table({
    "a line reaches all, median ms": Math.round(times[LINES / 2] ?? 0),
    "a line reaches all, worst ms": Math.round(times.at(-1) ?? 0),
    "server CPU for a line, ms": Math.round((chatted.cpuMs - idle.cpuMs) / LINES),
    "server CPU while idle, ms a second": Math.round((idle.cpuMs - full.cpuMs) / IDLE_SECONDS),
    "bytes to each for one arrival": bytes,
    "server memory when empty, MB": Math.round(empty.megabytes),
    "server memory when full, MB": Math.round(chatted.megabytes),
  });
} finally {
  for (const socket of sockets) socket.terminate();
  await server.stop();
  await rm(data, { recursive: true });
}
