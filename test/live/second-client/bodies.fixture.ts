// "Bodies" in docs/protocol.md, as a receiver sees them.
import { inflateRawSync } from "node:zlib";
import { Reader } from "./bits.fixture.ts";

const [MORE, COMPRESSED] = [0, 2];

function inflate(data) {
  const reader = new Reader(data);
  const length = reader.ue(8);
  const message = inflateRawSync(reader.bytes());
  if (message.length !== length) throw new Error("a compressed message has the wrong length");
  return message;
}

export class Bodies {
  nextId = 0;
  early = new Map();
  parts = [];
  fragments = [];

  constructor(reliable, onMessage, onPayload) {
    this.reliable = reliable;
    this.onMessage = onMessage;
    this.onPayload = onPayload;
  }

  read(reader, packetNumber) {
    while (reader.flag()) this.takeChunk(reader.u(16), reader.u(2), reader.bytes());
    // Unreliable messages are skipped: Brawl has none.
    for (let first = true; reader.flag(); first = false) {
      if (first) reader.u(16);
      reader.bytes();
    }
    if (!reader.flag()) return;
    if (this.reliable || !reader.flag()) this.onPayload(reader);
    else this.takeFragment(packetNumber, reader.u(3), reader.flag(), reader.bytes());
  }

  takeChunk(id, kind, data) {
    if (((id - this.nextId) & 65_535) < 256) this.early.set(id, { kind, data });
    while (this.early.has(this.nextId)) {
      const chunk = this.early.get(this.nextId);
      this.early.delete(this.nextId);
      this.nextId = (this.nextId + 1) & 65_535;
      this.parts.push(chunk.data);
      if (chunk.kind === MORE) continue;
      const joined = Buffer.concat(this.parts.splice(0));
      this.onMessage(chunk.kind === COMPRESSED ? inflate(joined) : joined);
    }
  }

  takeFragment(packetNumber, index, last, data) {
    if (index === 0) {
      this.fragments = [];
      this.firstFragmentIn = packetNumber;
    }
    if (index !== this.fragments.length || packetNumber !== this.firstFragmentIn + index) return;
    this.fragments.push(data);
    if (last) this.onPayload(new Reader(Buffer.concat(this.fragments)));
  }
}
