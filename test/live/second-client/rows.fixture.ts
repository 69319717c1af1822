// "Rows" in docs/protocol.md.
import { widthOf } from "./bits.fixture.ts";

const MOST_FLAGGED_LANES = 12;

export function rangeOf({ min, max }) {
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

/** Reads a row that has no strings. */
export function readRow(reader, lanes, guess) {
  const words = [...guess];
  for (const index of changedLanes(reader, lanes.length))
    words[index] = readWord(reader, lanes[index], words[index]);
  return words;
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
