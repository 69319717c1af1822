/** One set of values outside any world, as the fields that are not at rest, with its strings spelt out. */
import type { BitReader } from "./bit-reader.ts";
import type { BitWriter } from "./bit-writer.ts";
import type { Layout } from "./layout.ts";
import { readRow, writeRow } from "./row-codec.ts";

type Loose = Readonly<Record<string, unknown>>;

export function writeLoose(writer: BitWriter, layout: Layout, values: Loose): void {
  const texts = { write: (to: BitWriter, text: string): void => to.text(text) };
  writeRow(writer, layout.lanes, layout.loose(values), 0, layout.loose().words, texts);
}

/** A string may come back too long, and a number as zero where its range has none: write them into a store again. */
export function readLoose(reader: BitReader, layout: Layout): Loose {
  const row = layout.loose();
  readRow(reader, layout.lanes, row, 0, { read: (from) => from.text() });
  return layout.read(row, 0);
}
