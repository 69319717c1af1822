// "Coded rows" in docs/protocol.md. A row is its `words`, with the `strings` of its text lanes.
import { widthOf } from "./bits.fixture.ts";
import { hashString } from "./hashes.fixture.ts";
import { rangeOf } from "./rows.fixture.ts";

function wrap({ wraps, min, max }, value) {
  return Number(BigInt.asIntN(wraps ? widthOf(max - min) : 32, BigInt(value)));
}

function foresee(lane, a, b, reach) {
  if (b === undefined || a === b) return { a, guess: a, past: b === undefined ? "seen once" : "still" };
  const ahead = a + Math.floor(wrap(lane, a - b) * reach + 0.5);
  const glided = lane.wraps ? wrap(lane, ahead) : Math.min(lane.max, Math.max(lane.min, ahead));
  return { a, guess: lane.change === "glides" ? glided : a, past: a > b ? "rising" : "falling" };
}

function readChoice(stream, key, lane, { guess, past }) {
  const { low, span } = rangeOf(lane);
  const width = widthOf(span);
  if (width === 1) return low + (guess === low ? 1 : 0);
  if (width <= 7) return low + stream.tree(`${key},choice`, width);
  let flips = 0;
  for (let bit = 0; bit < width; bit++) if (stream.yes(key, "flip", bit, flips !== 0)) flips |= 1 << bit;
  return low + ((past === "unseen" ? 0 : guess - low) ^ flips);
}

function readNumber(stream, key, lane, { a, guess, past }, tick) {
  const [mayStop, mayClear] = [guess !== a, guess !== 0 && a !== 0];
  if ((mayStop || mayClear) && stream.yes(key, "special", past))
    return (mayStop && mayClear ? stream.yes(key, "clears") : mayClear) ? 0 : a;
  const isNegative = stream.yes(key, "negative", past);
  const count = stream.count(key, { still: 0, unseen: 2 }[past] ?? 1);
  if (lane.min === 0 && lane.max === 2 ** 31 - 1) return isNegative ? tick - 1 - count : tick + count;
  return wrap(lane, isNegative ? guess - 1 - count : guess + 1 + count);
}

/** `a` and `b` are the baselines' rows, where they have one. */
export function readCodedRow({ stream, strings, recent, tick }, component, lanes, { a, b, reach }) {
  const foreseen = a && lanes.map((lane, index) => foresee(lane, a.words[index], b?.words[index], reach));
  const isOff =
    !a ||
    stream.yes(
      component,
      "row",
      foreseen.some(({ past }) => past !== "still"),
    );
  const row = { words: [], strings: { ...a?.strings } };
  let missed = false;
  for (const [index, lane] of lanes.entries()) {
    const key = `${component},${lane.like}`;
    const last = recent.get(key) ?? 0;
    const history = foreseen?.[index] ?? { a: last, guess: last, past: "unseen" };
    missed = isOff && stream.yes(key, "missed", history.past, missed);
    let word = history.guess;
    if (missed && lane.change === "text") {
      row.strings[index] = strings.shift();
      word = hashString(row.strings[index]);
    } else if (missed) {
      word = (lane.change === "jumps" ? readChoice : readNumber)(stream, key, lane, history, tick);
      if (!a) recent.set(key, word);
    }
    row.words.push(word);
  }
  return row;
}
