import fc from "fast-check";
import { expect, test } from "vitest";
import { Playhead } from "./playhead.ts";
import { readTune } from "./tune.ts";

const BEEP = [{ wave: "sine", gain: 0.2, seconds: 0.1 }];

/** At this tempo a bar is four seconds, and a step of four is one. */
const tuneOf = (pattern, track = {}, more = {}) =>
  readTune(
    {
      tempo: 60,
      parts: { A: "C | Am" },
      loop: "A",
      tracks: { beep: { steps: 4, play: { A: pattern }, ...track } },
      ...more,
    },
    "music.json",
    { beep: BEEP },
  );
const notesOf = (...given) =>
  tuneOf(...given).notes.map(({ atSeconds, seconds, pitches }) => [atSeconds, seconds, ...pitches]);

test("notes are held across bars, joined, and parted by rests", () => {
  expect(notesOf("a4 . c#5+eb5 - | - bb3 . .")).toEqual([
    [0, 1, 69],
    [2, 3, 73, 75],
    [5, 1, 58],
  ]);
});

test("a short pattern repeats, and its degrees follow the chords", () => {
  expect(notesOf("1358").map((note) => note[2])).toEqual([60, 64, 67, 72, 69, 72, 76, 81]);
  expect(notesOf("1358 | %")).toEqual(notesOf("1358"));
});

test("chords share their bar, and are voiced in the octave above the track's low note", () => {
  expect(notesOf("*-*-", { low: "g3" }, { parts: { A: "C G7" } })).toEqual([
    [0, 2, 60, 64, 55],
    [2, 2, 55, 59, 62, 65],
  ]);
});

test("drums have three strengths and no pitch", () => {
  const { notes } = tuneOf("Xxo. | ....");
  expect(notes.map(({ volume, pitches }) => [volume, ...pitches])).toEqual([[1], [0.7], [0.4]]);
});

test("a tune's own instrument takes the place of the game's", () => {
  const own = [{ wave: "square", gain: 0.1, seconds: 1 }];
  expect(tuneOf("1...", {}, { instruments: { beep: own } }).notes[0].track.sound).toEqual(own);
});

test.each([
  [["1... | 1.."], "tracks.beep, part A, bar 2 has 3 steps, not 4"],
  [["1.h."], 'tracks.beep, part A, bar 1, step 3: "h" is not a note'],
  [["-..."], 'tracks.beep, part A, bar 1, step 1: "-" has no note to hold'],
  [["% | 1..."], 'tracks.beep, part A, bar 1: "%" has no bar before it'],
  [["1...|1...|1..."], "tracks.beep, part A has 3 bars, which do not fill the part's 2 evenly"],
  [["*+*..."], "tracks.beep, part A, bar 1, step 1 has over 4 notes at once"],
  [["1...", { instrument: "bep" }], 'tracks.beep: there is no instrument "bep"; did you mean "beep"?'],
  [["1...", { instrument: "constructor" }], 'tracks.beep: there is no instrument "constructor"'],
  [["1...", { volme: 1 }], 'tracks.beep has the unknown key "volme"; did you mean "volume"?'],
  [["1...", { low: "c" }], 'tracks.beep.low must be a note such as f#4, not "c"'],
  [["1...", {}, { parts: { A: "C | H" } }], 'parts.A, bar 2: "H" is not a chord'],
  [["1...", {}, { loop: "A B" }], 'loop: there is no part "B"'],
  [["1...", {}, { tempo: "fast" }], "tempo must be a number from 30 to 300"],
  [["1...", {}, { format: 2 }], "format must be 1"],
  [["1...", {}, { parts: { A: "C|".repeat(1e5) } }], "parts.A has more than 64 bars"],
  [
    ["x".repeat(48), { steps: 48 }, { parts: { A: Array(64).fill("C").join("|") }, loop: "A ".repeat(32) }],
    "tracks.beep: the tune has over 50000 notes",
  ],
  [
    ["*".repeat(48), { steps: 48 }, { tempo: 300, beats: 1 }],
    "tracks.beep, part A: the tune starts over 400 layers a second",
  ],
])("mistake %# is refused with its file and place", (given, message) => {
  expect(() => tuneOf(...given)).toThrow(`music.json: ${message}`);
});

test("any pattern is either read into notes within the tune, or refused by name", () => {
  const sign = fc.constantFrom(..."1357*Xo-.+%|#bé", "a4", "f#2");
  fc.assert(
    fc.property(fc.array(sign, { minLength: 3, maxLength: 9 }), (signs) => {
      let notes = [];
      try {
        notes = notesOf(signs.join(""));
      } catch (error) {
        expect(error.message).toMatch(/^music\.json: tracks\.beep, part A/);
      }
      for (const [at, seconds] of notes) expect(at + seconds).toBeLessThanOrEqual(8);
    }),
    { numRuns: 200 },
  );
});

function played(tune, spans) {
  const playhead = new Playhead(tune);
  const times = [];
  for (const [from, until] of spans) playhead.advance(from, until, (_, at) => times.push(at));
  return times;
}

test("the intro plays once and the loop for ever, each note once though the spans overlap", () => {
  const form = { parts: { I: "C", A: "C" }, intro: "I" };
  const tune = tuneOf("", { play: { I: ".1..", A: "1..1" } }, form);
  const spans = Array.from({ length: 15 }, (_, second) => [second, second + 2]);
  expect(played(tune, spans)).toEqual([1, 4, 7, 8, 11, 12, 15]);
});

test("after a stall the missed notes are passed over, and a tune with no loop ends", () => {
  expect(
    played(tuneOf("1..."), [
      [0, 1],
      [99, 105],
    ]),
  ).toEqual([0, 100, 104]);
  expect(played(tuneOf("1...", {}, { intro: "A", loop: "" }), [[0, 100]])).toEqual([0, 4]);
});
