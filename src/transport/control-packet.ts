import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";

const PROTOCOL_VERSION = 1;

const TYPES = ["connect", "accept", "ack", "close", "reset", "sync", "syncAck"] as const;
const LONGEST_REASON = 200;

/** Every packet but `data`. Its first bit is 0, and it carries whole 32-bit sequence numbers. */
export interface ControlPacket {
  readonly type: (typeof TYPES)[number];
  readonly sequence: number;
  readonly ack: number;
  /** Only `close` and `reset` carry one. */
  readonly reason?: string;
}

export function writeControl({ type, sequence, ack, reason = "" }: ControlPacket): Uint8Array<ArrayBuffer> {
  const writer = new BitWriter();
  writer.flag(false);
  writer.bits(TYPES.indexOf(type), 3);
  writer.bits(PROTOCOL_VERSION, 4);
  writer.bits(sequence, 32);
  writer.bits(ack, 32);
  if (type === "close" || type === "reset") writer.text(reason.slice(0, LONGEST_REASON));
  return writer.toBytes();
}

/** Reads what follows the first bit. */
export function readControl(reader: BitReader): ControlPacket {
  const type = TYPES[reader.bits(3)];
  const version = reader.bits(4);
  if (version !== PROTOCOL_VERSION) {
    throw new WireError(`the packet is of protocol version ${version}, not ${PROTOCOL_VERSION}`);
  }
  if (type === undefined) throw new WireError("the packet is of no known type");
  const sequence = reader.bits(32);
  const ack = reader.bits(32);
  const reason = type === "close" || type === "reset" ? reader.text().slice(0, LONGEST_REASON) : undefined;
  return { type, sequence, ack, reason };
}
