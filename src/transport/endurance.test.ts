import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Random } from "../sim/random.ts";
import { sessionPair } from "./pair.fixture.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function heldBytes() {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Message `number`: usually a few bytes, and now and then several packets long. */
function messageOf(number) {
  const random = new Random(number);
  const bytes = Uint8Array.from(
    { length: random.chance(0.02) ? random.int(1000, 6000) : random.int(4, 60) },
    () => random.int(0, 255),
  );
  new DataView(bytes.buffer).setUint32(0, number);
  return bytes;
}

test("an hour at 1 s delay each way, 25% loss and 25% duplicates, across the sequence wrap", {
  timeout: 300_000,
}, () => {
  const start = 2 ** 32 - 20_000;
  const pair = sessionPair({
    start,
    conditions: { rttMs: 2000, jitterMs: 20, loss: 0.25, duplicates: 0.25 },
  });
  const ends = [pair.client, pair.server].map((session) => ({ session, read: 0, wrong: 0, newest: -1 }));
  let [step, sent] = [0, 0];
  const play = (minutes, talks) =>
    pair.run(
      minutes * 60_000,
      () => {
        const message = talks && ++step % 3 === 0 ? messageOf(sent++) : undefined;
        for (const end of ends) {
          if (message) end.session.sendMessage(message);
          pair.post(end.session, Math.round(pair.nowMs));
          for (const bytes of end.session.messages.splice(0))
            end.wrong += Buffer.compare(bytes, messageOf(end.read++)) ** 2;
          for (const stamp of end.session.payloads.splice(0)) {
            if (stamp <= end.newest) end.wrong++;
            end.newest = stamp;
          }
        }
      },
      1000 / 60,
    );

  play(10, true);
  const early = heldBytes();
  play(50, true);
  const grownBytes = heldBytes() - early;
  play(1, false);

  if (process.env.SOAK) console.log({ sent, packets: pair.server.active.flight.sent, grownBytes });
  expect(sent).toBeGreaterThan(2 ** 16);
  expect(start + pair.server.active.flight.sent).toBeGreaterThan(2 ** 32);
  for (const { session, read, wrong } of ends)
    expect([session.ending, read, wrong]).toEqual([undefined, sent, 0]);
  // Keeping so much as a number for each packet would take over two megabytes.
  expect(grownBytes).toBeLessThan(1 << 20);
});
