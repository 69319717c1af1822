import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeResult, encodeResult } from "./result-file.ts";
import { endedMatch } from "./store/store.fixture.ts";

const MATCH = endedMatch([{ id: "u1", name: "Zoë\n" }, "Bo"], {
  id: "m1",
  endedAtMs: 1_767_225_600_000,
  together: false,
  time: { board: "park", ticks: 290, players: 2, withBots: false },
  options: { laps: 3, stage: "a", items: true },
});

test("a file of format 1 still reads", () => {
  const file = readFileSync(new URL("./format-1.fixture.result", import.meta.url));
  expect(decodeResult(file)).toEqual({ status: "whole", match: MATCH });
});

test("a file that is cut anywhere, or has any byte changed, never passes for whole or gives another result", () => {
  const file = Buffer.from(encodeResult(MATCH));
  expect(decodeResult(file)).toEqual({ status: "whole", match: MATCH });
  for (let at = 0; at < file.length; at++) {
    const isInReplay = at >= file.length - MATCH.replay.length;
    const expected = isInReplay
      ? { status: "replay lost", match: { ...MATCH, replay: undefined } }
      : { status: "damaged" };
    expect(decodeResult(file.subarray(0, at))).toEqual(expected);
    expect(decodeResult(Buffer.from(file).fill(file[at] ^ 0x40, at, at + 1))).toEqual(expected);
  }
});
