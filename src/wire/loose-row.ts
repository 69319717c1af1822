/** One set of values outside any world, as the fields that are not at rest, with its strings spelt out. */
import type { BitReader } from "./bit-reader.ts";
import type { BitWriter } from "./bit-writer.ts";
import { looseStore } from "./field.ts";
import type { Layout } from "./layout.ts";
import { type Rows, readRow, writeRow } from "./row-codec.ts";

type Loose = Readonly<Record<string, unknown>>;

function rowOf(layout: Layout, values: Loose): ReturnType<typeof looseStore> & Rows {
  const store = looseStore(layout.lanes.length);
  layout.write(store, 0, values);
  return store;
}

export function writeLoose(writer: BitWriter, layout: Layout, values: Loose): void {
  const texts = { write: (to: BitWriter, text: string): void => to.text(text) };
  writeRow(writer, layout.lanes, rowOf(layout, values), 0, rowOf(layout, {}).words, texts);
}

/** A string may come back too long, and a number as zero where its range has none: write them into a store again. */
export function readLoose(reader: BitReader, layout: Layout): Loose {
  const row = rowOf(layout, {});
  readRow(reader, layout.lanes, row, 0, { read: (from) => from.text() });
  return layout.read(row, 0);
}
