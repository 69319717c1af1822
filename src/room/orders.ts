/** What a client sends reliably for one of its own seats: a command, or in lockstep a change of input. */
import type { Command } from "../sim/command.ts";
import type { Game } from "../sim/game.ts";
import type { InputFrame } from "../sim/host-record.ts";
import { FrameCodec } from "../sync/input-change.ts";
import { readCommand, writeCommand } from "../sync/lockstep/records.ts";
import { BitReader, WireError } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import { isOfMatch, matchMessage, ORDER_MESSAGE } from "./payload-header.ts";

export interface Order {
  /** Counts the client's own seats from 0, so that it has no way to name another's. */
  readonly index: number;
  /** False if it was meant for an earlier match. */
  readonly isCurrent: boolean;
  readonly what: Command | InputFrame;
}

function begin(match: number, index: number, isCommand: boolean): BitWriter {
  const writer = matchMessage(ORDER_MESSAGE, match);
  writer.unsigned(index);
  writer.flag(isCommand);
  return writer;
}

export function commandMessage(game: Game, match: number, index: number, command: Command): Uint8Array {
  const writer = begin(match, index, true);
  writeCommand(writer, game, command);
  return writer.toBytes();
}

export function inputMessage(codec: FrameCodec, match: number, index: number, frame: InputFrame): Uint8Array {
  const writer = begin(match, index, false);
  codec.write(writer, frame);
  return writer.toBytes();
}

export function readOrder(game: Game, match: number, bytes: Uint8Array): Order {
  const reader = new BitReader(bytes.subarray(1));
  const isCurrent = isOfMatch(reader, match);
  const index = reader.unsigned();
  if (reader.flag()) return { index, isCurrent, what: readCommand(reader, game) };
  if (!game.sync.lockstep) throw new WireError("only a lockstep game takes input as a message");
  return { index, isCurrent, what: new FrameCodec(game.schema).read(reader) };
}
