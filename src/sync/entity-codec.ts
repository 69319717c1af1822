/** Writes one entity as its differences from where two earlier snapshots say it should be by now. */
import { CLEARANCE, META } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";
import type { BitReader } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import type { Lane } from "../wire/field.ts";
import { readRow, type TextReader, type TextWriter, writeRow } from "../wire/row-codec.ts";
import type { ByteMeter } from "./byte-meter.ts";

/** States that both ends hold. With only `newer` nothing is extrapolated; with neither the guess is zero. */
export interface Baselines {
  readonly newer: State | undefined;
  readonly older: State | undefined;
}

let guess = new Int32Array(64);
const veiled = { words: new Int32Array(0), texts: [] };

function clearGuess(length: number): void {
  if (guess.length < length) guess = new Int32Array(length);
  else for (let lane = 0; lane < length; lane++) guess[lane] = 0;
}

function guessMeta(state: State, slot: number, newer: State | undefined, clearance: number): void {
  const { stride } = state.meta;
  clearGuess(stride);
  if (newer?.isAlive(slot))
    for (let word = 0; word < stride; word++) guess[word] = newer.veiledMeta(slot, word, clearance);
  else guess[META.born] = state.tick;
}

function guessRow(
  state: State,
  slot: number,
  component: number,
  lanes: readonly Lane[],
  from: Baselines,
): void {
  const { newer, older } = from;
  clearGuess(lanes.length);
  if (!newer?.has(slot, component)) return;
  const at = slot * lanes.length;
  const newerWords = newer.table(component).words;
  const glides = older?.has(slot, component) && older.bornTick(slot) === state.bornTick(slot);
  const olderWords = older && glides ? older.table(component).words : newerWords;
  const reach = older ? (state.tick - newer.tick) / (newer.tick - older.tick) : 0;
  for (let index = 0; index < lanes.length; index++) {
    const last = newerWords[at + index] ?? 0;
    const moved = last - (olderWords[at + index] ?? 0);
    const lane = lanes[index];
    guess[index] =
      moved !== 0 && lane?.change === "glides"
        ? Math.max(lane.min, Math.min(lane.max, last + Math.round(moved * reach)))
        : last;
  }
}

function matchesGuess(words: Int32Array, at: number, length: number): boolean {
  for (let lane = 0; lane < length; lane++) if (words[at + lane] !== guess[lane]) return false;
  return true;
}

/** Writes that a slot is empty, against no baseline. */
export function writeAbsence(writer: BitWriter): void {
  writer.flag(false);
}

/** Writes as much of an entity as `clearance` shows, and returns false if that is just as guessed. */
export function writeEntity(
  writer: BitWriter,
  state: State,
  slot: number,
  from: Baselines,
  strings: TextWriter,
  clearance: number = CLEARANCE.owner,
): boolean {
  const { schema, meta } = state;
  const alive = state.isAlive(slot);
  const reshaped = from.newer ? !state.sameMeta(slot, from.newer, clearance) : alive;
  let differs = reshaped;
  if (writer.flag(reshaped) && writer.flag(alive)) {
    guessMeta(state, slot, from.newer, clearance);
    if (veiled.words.length < meta.stride) veiled.words = new Int32Array(meta.stride);
    for (let word = 0; word < meta.stride; word++)
      veiled.words[word] = state.veiledMeta(slot, word, clearance);
    writeRow(writer, schema.metaLanes, veiled, 0, guess);
  }
  for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1)) {
    const lanes = schema.components[index]?.layout.lanes;
    if (!lanes?.length || !schema.tells(index, clearance)) continue;
    const table = state.table(index);
    const at = slot * lanes.length;
    guessRow(state, slot, index, lanes, from);
    if (writer.flag(!matchesGuess(table.words, at, lanes.length))) {
      writeRow(writer, lanes, table, at, guess, strings);
      differs = true;
    }
  }
  return differs;
}

/** Replaces a slot of `state`, whose tick must already be the snapshot's. With no reader it takes the guess. */
export function readEntity(
  reader: BitReader | undefined,
  state: State,
  slot: number,
  from: Baselines,
  strings: TextReader,
  meter?: ByteMeter,
): void {
  const { schema, meta } = state;
  state.clearSlot(slot);
  const reshaped = reader?.flag();
  if (reshaped ? !reader?.flag() : !from.newer?.isAlive(slot)) return;
  guessMeta(state, slot, from.newer, CLEARANCE.owner);
  const metaAt = state.reach(slot);
  meta.words.set(guess.subarray(0, meta.stride), metaAt);
  if (reader && reshaped) readRow(reader, schema.metaLanes, meta, metaAt);

  for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1)) {
    const component = schema.components[index];
    if (!component?.layout.lanes.length) continue;
    const { layout } = component;
    const table = state.table(index);
    const at = table.reach(slot);
    if (!schema.replicated[index]) {
      layout.write(table, at, {});
      continue;
    }
    if (layout.hasText && from.newer?.has(slot, index)) table.copyRow(slot, from.newer.table(index));
    guessRow(state, slot, index, layout.lanes, from);
    for (let lane = 0; lane < table.stride; lane++) table.words[at + lane] = guess[lane] ?? 0;
    if (!reader) continue;
    const { bitsLeft } = reader;
    if (reader.flag())
      readRow(reader, layout.lanes, table, at, strings, meter?.addLane.bind(meter, component));
    meter?.add(component.name, bitsLeft - reader.bitsLeft);
  }
}
