/** A game's own messages on the wire: a marker byte, the kind's number, and the fields that are not at rest. */
import type { Game } from "../sim/game.ts";
import { Message } from "../sim/message.ts";
import type { Session } from "../transport/session.ts";
import { BitReader, WireError } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { readLoose, writeLoose } from "../wire/loose-row.ts";
import { GAME_MESSAGE } from "./payload-header.ts";

/** Encodes a message once, and returns a function that sends it on a session. */
export function messageSender({ messages = [] }: Game, { type, store }: Message): (session: Session) => void {
  const index = messages.indexOf(type);
  if (index < 0)
    throw new Error(`"${type.messageName}" is not among the game's messages; add it in defineGame`);
  const writer = new BitWriter();
  writer.bits(GAME_MESSAGE, 8);
  writer.unsigned(index);
  writeLoose(writer, type.layout, type.layout.read(store, 0));
  const bytes = writer.toBytes();
  return (session) => (type.reliable ? session.sendMessage(bytes) : session.sendNewest(bytes));
}

export function readGameMessage({ messages = [] }: Game, bytes: Uint8Array): Message {
  const reader = new BitReader(bytes.subarray(1));
  const type = messages[reader.unsigned()];
  if (!type) throw new WireError("a message is of no kind that the game has");
  return new Message(type, readLoose(reader, type.layout));
}
