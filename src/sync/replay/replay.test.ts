import fc from "fast-check";
import { deflateSync } from "fflate";
import { expect, test } from "vitest";
import { tagGame } from "../../../test/tag.fixture.ts";
import { asLoaded } from "../../testing/content.ts";
import { chunk, ReplayError, viewOf } from "./chunks.ts";
import { Playback } from "./playback.ts";
import { forged, forgedJson, record } from "./recording.fixture.ts";
import { Replay } from "./replay.ts";
import { verifyReplay } from "./verify.ts";

const tag = asLoaded(tagGame());
const file = record(tag, { ticks: 1250, bots: 1 });

/** The first thing that is wrong with a file, and how far it plays. */
function open(bytes) {
  try {
    const replay = new Replay(bytes);
    return { problem: replay.damage?.problem, message: replay.damage?.message, lastTick: replay.lastTick };
  } catch (error) {
    expect(error).toBeInstanceOf(ReplayError);
    return { problem: error.problem, message: error.message, lastTick: 0 };
  }
}

test("a replay says what was played, by whom and when, and names no user's id", () => {
  const { header, ending, damage, stretches } = new Replay(file);
  expect(header).toEqual({
    game: "tag",
    version: "1",
    startedAtMs: 1_800_000_000_000,
    seed: [1, 0],
    options: {},
    turnBased: false,
  });
  expect(stretches.map(({ lastTick }) => lastTick)).toEqual([597, 1197, 1250]);
  expect(damage).toBeUndefined();
  expect(ending.players.map(({ name, outcome }) => [name, outcome])).toEqual([["Bot 1", "abandoned"]]);
  expect(file.includes("a-user-id")).toBe(false);
});

test("cut at any length, it is truncated, and plays and verifies up to its last whole stretch", () => {
  const shortest = new Map();
  for (let length = file.length - 1; length > 0; length--) {
    const { problem, lastTick } = open(file.subarray(0, length));
    expect(problem).toBe("truncated");
    shortest.set(lastTick, file.subarray(0, length));
  }
  expect([...shortest.keys()]).toEqual([1250, 1197, 597, 0]);
  shortest.delete(0);
  for (const [ticks, bytes] of shortest) {
    const playback = new Playback(new Replay(bytes), tag);
    expect(playback.frame(60_000).tick).toBe(ticks);
    const found = verifyReplay(playback.replay, tag);
    expect(found).toMatchObject({ ticks, mismatch: undefined, damage: { problem: "truncated" } });
  }
  const headed = new Replay(shortest.get(597).subarray(0, -1));
  expect(() => new Playback(headed, tag)).toThrow("The replay is truncated: it ends before the match does.");
});

test("one changed bit in any byte is noticed, and never taken for a truncation", () => {
  const small = record(tag, { ticks: 60 });
  for (const at of small.keys()) {
    const bytes = Uint8Array.from(small);
    bytes[at] ^= 1 << (at % 8);
    expect(open(bytes).problem).toBe(at < 11 ? "not-a-replay" : at === 11 ? "newer-format" : "corrupt");
  }
});

const withByte = (at, byte) => Uint8Array.from(file).fill(byte, at, at + 1);
const withSchema = (bytes) =>
  forged(file, (chunks) => chunks.with(1, { kind: "D", body: deflateSync(bytes) }));
const withField = (field) =>
  withSchema(
    Buffer.from(`{"seatCount":4,"components":[{"name":"a","legends":[],"fields":[["f",${field}]]}]}`),
  );
const nested = (depth, maxLength) =>
  `${`{"kind":"array","maxLength":${maxLength},"item":`.repeat(depth)}{"kind":"bool"}${"}".repeat(depth)}`;
const withWord = (index, word) =>
  forged(file, (chunks) => viewOf(chunks[2].body).setUint32(index * 4, word, true));

test.each([
  ["an empty file", new Uint8Array(), "This file is empty."],
  ["a web page", Buffer.from("<!doctype html>"), "This file is not a replay."],
  ["a replay saved as UTF-8", Buffer.from(file.toString()), "saved or sent as text"],
  ["a replay with a byte-order mark", Buffer.concat([Buffer.from("\ufeff"), file]), "saved or sent as text"],
  ["a replay with Unix line endings", file.filter((byte) => byte !== 13), "saved or sent as text"],
  ["a huge file", new Uint8Array((32 << 20) + 1), "none is over 32 MB"],
  ["format 2", withByte(11, 2), "is in format 2, and this version of Trifulca reads up to format 1"],
  ["format 0", withByte(11, 0), "there is no format 0"],
  ["no header", forged(file, (chunks) => chunks.slice(1)), "does not start with a header"],
  ["a path for a game", forgedJson(file, "H", (header) => (header.game = "../x")), "header makes no sense"],
  [
    "escapes in the version",
    forgedJson(file, "H", (header) => (header.version = "\x1b[2J")),
    "header makes no",
  ],
  [
    "a huge header",
    forgedJson(file, "H", (header) => (header.pad = " ".repeat(1 << 20))),
    "header is over 1 MB",
  ],
  [
    "a schema that inflates to 20 MB",
    withSchema(new Uint8Array(20 << 20)),
    "does not inflate to 1 MB or less",
  ],
  ["a schema of billions of words", withField(nested(3, 4096)), "its components have over 262144 words"],
  ["a schema nested deeply", withField(nested(20_000, 1)), "its schema makes no sense"],
  [
    "a stretch left out",
    forged(file, (chunks) => chunks.toSpliced(3, 1)),
    "what follows tick 597 is missing",
  ],
  ["the last stretch left out", forged(file, (chunks) => chunks.toSpliced(4, 1)), "what follows tick 1197"],
  [
    "a stretch with no head",
    forged(file, (chunks) => chunks.with(2, { kind: "S", body: new Uint8Array(23) })),
    "no head",
  ],
  ["a stretch that starts at once", withWord(1, 0), "a stretch's head makes no sense"],
  ["a stretch that starts after its end", withWord(1, 598), "a stretch's head makes no sense"],
  ["a stretch of no frames", withWord(3, 0), "a stretch's head makes no sense"],
  ["a stretch of too many frames", withWord(3, 257), "a stretch's head makes no sense"],
  ["a stretch that skips ticks", withWord(4, 596), "what follows tick 0 is missing"],
  ["a stretch with more frames than bytes", withWord(5, 1e6), "a stretch's head makes no sense"],
  ["two replays end to end", Buffer.concat([file, file]), "it goes on after its ending"],
  ["a chunk after the ending", Buffer.concat([file, chunk("x")]), "it goes on after its ending"],
  [
    "an unknown chunk",
    forged(file, (chunks) => chunks.toSpliced(3, 0, { kind: "X", body: [] })),
    "unknown chunk",
  ],
])("%s is refused", (_, bytes, message) => {
  expect(open(bytes).message).toContain(message);
});

test("a chunk with a lower-case kind is passed over", () => {
  const bytes = forged(file, (chunks) => chunks.toSpliced(3, 0, { kind: "x", body: [1, 2] }));
  expect(open(bytes)).toEqual({ lastTick: 1250 });
});

test("a stretch that claims days of ticks is refused before any is run", () => {
  const bytes = forged(file, ([, , { body }]) => {
    for (const at of [8, 16]) viewOf(body).setUint32(at, 864_001, true);
  });
  expect(open(bytes).message).toContain("it has over 864000 ticks");
});

test.each([
  [1, 2],
  [3, 199],
])("frames that disagree with word %d of their stretch's head are refused", (index, word) => {
  expect(() => [...new Replay(withWord(index, word)).frames()]).toThrow(
    /frames after tick \d+ are out of order/,
  );
});

test("records that disagree with their stretch's head are refused", () => {
  const turns = forgedJson(withWord(4, 596), "H", (header) => (header.turnBased = true));
  expect(() => [...new Replay(turns).steps()]).toThrow("the records after tick 595 are out of order");
});

test("files that pass their checks but hold anything else give only a ReplayError", () => {
  const small = record(tag, { ticks: 150 });
  const edit = fc.record({
    index: fc.nat(3),
    at: fc.nat(),
    bytes: fc.uint8Array({ minLength: 1, maxLength: 9 }),
  });
  const overwritten = fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    forged(small, (chunks) => {
      for (const { index, at, bytes } of edits) {
        const { body } = chunks[index % 2 ? 2 : index + (at % 2)];
        body.set(bytes.subarray(0, body.length - (at % body.length)), at % body.length);
      }
    }),
  );
  const swap = fc.tuple(fc.nat(), fc.constantFrom("0", "1", "24", "4096", "1e-300", "-1", "1e300"));
  const schema = JSON.stringify(new Replay(small).schema);
  const tokens = /\d+|"(bool|string)"/g;
  const misdescribed = fc.array(swap, { minLength: 1, maxLength: 3 }).map((swaps) => {
    const count = schema.match(tokens).length;
    let index = 0;
    const text = schema.replace(tokens, (token) => {
      const chosen = swaps.find(([at]) => at % count === index)?.[1];
      index++;
      return chosen === undefined ? token : token.startsWith('"') ? '"entity"' : chosen;
    });
    return forged(small, (chunks) => chunks.with(1, { kind: "D", body: deflateSync(Buffer.from(text)) }));
  });
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.oneof(overwritten, misdescribed), (bytes) => {
      try {
        const replay = new Replay(bytes);
        outcomes.add(verifyReplay(replay, tag).mismatch?.in);
        const playback = new Playback(replay, tag);
        while (!playback.paused) playback.frame(200).players.map(({ name, input }) => [name, input.move]);
      } catch (error) {
        if (!(error instanceof ReplayError)) throw error;
        outcomes.add(error.problem);
      }
    }),
    { numRuns: process.env.SOAK ? 30_000 : 400 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(["corrupt", "state"]));
});
