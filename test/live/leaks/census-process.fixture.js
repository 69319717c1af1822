// Loaded into a server before its own code. On SIGUSR2 it collects the garbage, and prints what is left. See `serveCounted`.
import { EventEmitter } from "node:events";
import { readdirSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { getHeapSpaceStatistics, writeHeapSnapshot } from "node:v8";
import { isMainThread } from "node:worker_threads";

/** Every object on the heap that has this prototype. */
async function instancesOf(session, prototype) {
  const objectGroup = "census";
  globalThis.censusSlot = prototype;
  const { result } = await session.post("Runtime.evaluate", { expression: "censusSlot", objectGroup });
  const { objects } = await session.post("Runtime.queryObjects", {
    prototypeObjectId: result.objectId,
    objectGroup,
  });
  await session.post("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { globalThis.censusSlot = this; }",
  });
  await session.post("Runtime.releaseObjectGroup", { objectGroup });
  const found = globalThis.censusSlot;
  globalThis.censusSlot = undefined;
  return found;
}

const sum = (list, count) => list.reduce((total, each) => total + count(each), 0);

async function countObjects(session) {
  const timer = setTimeout(() => {});
  clearTimeout(timer);
  const counts = { timers: 0, listeners: 0, wasmBytes: [], classes: {} };
  for (const object of await instancesOf(session, Object.prototype)) {
    const prototype = Object.getPrototypeOf(object);
    const name = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value?.name || "Object";
    counts.classes[name] = (counts.classes[name] ?? 0) + 1;
    if (prototype === Object.getPrototypeOf(timer) && !object._destroyed) counts.timers++;
    if (prototype === WebAssembly.Memory.prototype) counts.wasmBytes.push(object.buffer.byteLength);
    if (object instanceof EventEmitter && Object.hasOwn(object, "_events") && object._events)
      counts.listeners += sum(Object.values(object._events), (each) => [each ?? []].flat().length);
  }
  counts.wasmBytes.sort((a, b) => a - b);
  return counts;
}

async function census() {
  const session = new Session();
  session.connect();
  // What a finaliser holds goes only with the collection after it.
  await session.post("HeapProfiler.collectGarbage");
  await sleep(20);
  await session.post("HeapProfiler.collectGarbage");
  const spaces = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith("code"));
  const { rss, arrayBuffers } = process.memoryUsage();
  const memory = {
    heapBytes: sum(spaces, (space) => space.space_used_size),
    bufferBytes: arrayBuffers,
    rssBytes: rss,
  };
  if (process.env.HEAP_SNAPSHOTS)
    writeHeapSnapshot(`${process.env.HEAP_SNAPSHOTS}/${Date.now()}.heapsnapshot`);
  const counts = await countObjects(session);
  session.disconnect();
  console.log(`census ${JSON.stringify({ ...memory, ...counts, files: readdirSync("/dev/fd").length })}`);
}

if (isMainThread) process.on("SIGUSR2", census);
