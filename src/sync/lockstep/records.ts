/** Host records on the wire. Commands and inputs are packed, and the rare kinds go as JSON. */
import * as z from "zod/mini";
import { chosenValues } from "../../protocol/join.ts";
import { decodeMessage } from "../../protocol/room-messages.ts";
import { Command, commandNamed } from "../../sim/command.ts";
import type { Game } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";
import { type BitReader, WireError } from "../../wire/bit-reader.ts";
import { type BitWriter, bitsFor } from "../../wire/bit-writer.ts";
import { readLoose, writeLoose } from "../../wire/loose-row.ts";
import { FrameCodec } from "../input-change.ts";

const KIND = { end: 0, command: 1, input: 2, json: 3 } as const;
const KIND_BITS = 2;

const seat = z.int().check(z.minimum(0));
const RareRecord = z.union([
  z.object({
    type: z.literal("join"),
    seat,
    name: z.string(),
    bot: z.boolean(),
    picks: z.optional(chosenValues("")),
  }),
  z.object({ type: z.literal("leave"), seat }),
  z.object({ type: z.literal("game"), name: z.string(), values: z.record(z.string(), z.unknown()) }),
]);

/** @internal */
export function writeCommand(
  writer: BitWriter,
  game: Game,
  { name, values }: Pick<Command, "name" | "values">,
): void {
  const { type, index } = commandNamed(game, name);
  writer.unsigned(index);
  writeLoose(writer, type.layout, values);
}

export function readCommand(reader: BitReader, { commands = [] }: Game): Command {
  const type = commands[reader.unsigned()];
  if (!type) throw new WireError("a command is of no kind that the game has");
  return new Command(type, readLoose(reader, type.layout));
}

/** Writes and reads the records of one tick. */
export class RecordCodec {
  private readonly game: Game;
  private readonly frames: FrameCodec;
  private readonly seatBits: number;

  constructor(game: Game) {
    this.game = game;
    this.frames = new FrameCodec(game.schema);
    this.seatBits = bitsFor(game.players.max - 1);
  }

  write(writer: BitWriter, records: readonly HostRecord[]): void {
    for (const record of records) {
      if (record.type !== "command" && record.type !== "input") {
        writer.bits(KIND.json, KIND_BITS);
        writer.bytes(new TextEncoder().encode(JSON.stringify(record)));
        continue;
      }
      writer.bits(KIND[record.type], KIND_BITS);
      writer.bits(record.seat, this.seatBits);
      if (record.type === "input") this.frames.write(writer, record.words);
      else writeCommand(writer, this.game, record);
    }
    writer.bits(KIND.end, KIND_BITS);
  }

  read(reader: BitReader): HostRecord[] {
    const records: HostRecord[] = [];
    for (let kind = reader.bits(KIND_BITS); kind !== KIND.end; kind = reader.bits(KIND_BITS)) {
      const record =
        kind === KIND.json ? decodeMessage(reader.bytes(), RareRecord) : this.readPacked(reader, kind);
      if ("seat" in record && record.seat >= this.game.players.max)
        throw new WireError(`there is no seat ${record.seat}`);
      records.push(record);
    }
    return records;
  }

  private readPacked(reader: BitReader, kind: number): HostRecord {
    const seat = reader.bits(this.seatBits);
    if (kind === KIND.input) return { type: "input", seat, words: this.frames.read(reader) };
    const { name, values } = readCommand(reader, this.game);
    return { type: "command", seat, name, values };
  }
}
