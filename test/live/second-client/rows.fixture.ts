// "Rows" in docs/protocol.md. A row is its `words`, with the `strings` of its text lanes.
import { widthOf } from "./bits.fixture.ts";
import { hashString } from "./hashes.fixture.ts";

const MOST_FLAGGED_LANES = 12;

function rangeOf({ min, max }) {
  const low = Math.min(min, 0);
  return { low, span: Math.max(max, 0) - low };
}

function readWord(reader, lane, guess) {
  if (lane.change === "jumps") {
    const { low, span } = rangeOf(lane);
    return span === 1 ? low + (guess === low ? 1 : 0) : low + reader.u(widthOf(span));
  }
  const residual = reader.se(2);
  return (guess + residual + (residual >= 0 ? 1 : 0)) | 0;
}

function* changedLanes(reader, count) {
  if (count <= MOST_FLAGGED_LANES) {
    for (let index = 0; index < count; index++) if (reader.flag()) yield index;
    return;
  }
  let index = -1;
  for (let step = reader.ue(1); step > 0; step = reader.ue(1)) {
    index += step;
    yield index;
  }
}

/** `stringIds` is the match's table of strings, which this adds to. */
export function readRow(reader, lanes, guess, stringIds) {
  const words = [...guess.words];
  const strings = { ...guess.strings };
  for (const index of changedLanes(reader, lanes.length)) {
    if (lanes[index].change !== "text") {
      words[index] = readWord(reader, lanes[index], words[index]);
      continue;
    }
    const id = reader.u(8);
    if (reader.flag()) stringIds.set(id, reader.text());
    if (!stringIds.has(id)) throw new Error(`string ${id} was never defined`);
    strings[index] = stringIds.get(id);
    words[index] = hashString(strings[index]);
  }
  return { words, strings };
}

/** Writes only what Brawl's input needs: a short row of lanes that jump. */
export function writeRow(writer, lanes, guess, words) {
  const masked = lanes.length <= 12;
  let next = 0;
  for (const [index, lane] of lanes.entries()) {
    const differs = words[index] !== guess[index];
    const { low, span } = rangeOf(lane);
    if (masked) writer.flag(differs);
    if (!differs) continue;
    if (!masked) writer.ue(1, index - next + 1);
    next = index + 1;
    if (span > 1) writer.u(widthOf(span), words[index] - low);
  }
  if (!masked) writer.ue(1, 0);
}
