/**
 * The raw UDP link's envelope: a ticket's id, a counter, and then a kind byte and a packet under AES-256-GCM.
 * The nonce is the direction and the counter, so none is used twice with a ticket's key.
 */
import { createCipheriv, createDecipheriv } from "node:crypto";

const HEAD_BYTES = 8;
const TAG_BYTES = 12;
export const SEAL_BYTES = HEAD_BYTES + 1 + TAG_BYTES;
const OPTIONS = { authTagLength: TAG_BYTES };

/** A `challenge` from the server is sent back as it came, to prove the client's address. */
export const SEALED = { packet: 0, challenge: 1 } as const;

export function ticketIdOf(datagram: Buffer): number | undefined {
  return datagram.length >= SEAL_BYTES ? datagram.readUInt32LE(0) : undefined;
}

function nonceOf(fromServer: boolean, counter: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUInt32LE(counter, 0);
  nonce[11] = fromServer ? 1 : 0;
  return nonce;
}

/** One end's sealing and opening under one ticket. */
export class Seal {
  private readonly id: number;
  private readonly key: Buffer;
  private readonly isServer: boolean;
  private sent = 0;
  private newest = 0;

  constructor(id: number, key: Buffer, role: "client" | "server") {
    this.id = id;
    this.key = key;
    this.isServer = role === "server";
  }

  /** Undefined once the counter is spent, after two years at 60 a second: the link then times out. */
  close(kind: number, packet: Uint8Array): Buffer | undefined {
    if (this.sent === 0xffffffff) return undefined;
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt32LE(this.id, 0);
    head.writeUInt32LE(++this.sent, 4);
    const cipher = createCipheriv("aes-256-gcm", this.key, nonceOf(this.isServer, this.sent), OPTIONS).setAAD(
      head,
    );
    const body = cipher.update(Buffer.concat([Buffer.of(kind), packet]));
    return Buffer.concat([head, body, cipher.final(), cipher.getAuthTag()]);
  }

  /** Undefined for what is forged, damaged, repeated, or older than the newest. */
  open(datagram: Buffer): { readonly kind: number; readonly packet: Buffer } | undefined {
    if (ticketIdOf(datagram) !== this.id) return undefined;
    const counter = datagram.readUInt32LE(4);
    if (counter <= this.newest) return undefined;
    const decipher = createDecipheriv("aes-256-gcm", this.key, nonceOf(!this.isServer, counter), OPTIONS);
    decipher.setAAD(datagram.subarray(0, HEAD_BYTES)).setAuthTag(datagram.subarray(-TAG_BYTES));
    const body = decipher.update(datagram.subarray(HEAD_BYTES, -TAG_BYTES));
    try {
      decipher.final();
    } catch {
      return undefined;
    }
    this.newest = counter;
    return { kind: body.readUInt8(0), packet: body.subarray(1) };
  }
}
