// A client for one seat, written from docs/protocol.md and sharing no code with the engine.
// This file is "Messages" and "Payloads".
import { Reader, widen, widthOf } from "./bits.fixture.ts";
import { Bodies } from "./bodies.fixture.ts";
import { Connection } from "./connection.fixture.ts";
import { ask } from "./links.fixture.ts";
import { readRow, writeRow } from "./rows.fixture.ts";
import { Snapshots } from "./snapshots.fixture.ts";

const SEND_EVERY_MS = 33;
const LEAD_TICKS = 8;

export class Client {
  counts = { matched: 0, differed: 0, gaps: 0, timingReports: 0, relayedInputs: 0 };
  errors = [];
  through = 0;

  async join(url, request, openLink) {
    const { version } = await ask(`${url}/api/games/${request.game}`);
    this.wire = await ask(`${url}/api/games/${request.game}/wire`);
    const { token } = await ask(`${url}/api/join`, { version, ...request });
    this.link = await openLink(url, token, (packet) => {
      try {
        this.connection.receive(packet);
      } catch (error) {
        this.errors.push(error);
      }
    });
    const bodies = new Bodies(this.link.reliable, this.readMessage.bind(this), this.readPayload.bind(this));
    this.connection = new Connection(this.link, bodies.read.bind(bodies), this.counts);
    this.timer = setInterval(() => {
      if (this.connection.open) this.connection.send((writer) => this.writeBody(writer));
      else this.connection.connect();
    }, SEND_EVERY_MS);
  }

  leave() {
    clearInterval(this.timer);
    this.link?.close();
  }

  /** Holds the first lane of an input field at `word`, with the rest at rest. */
  hold(fieldName, word) {
    const { rest, fields } = this.wire.input;
    this.change = { words: rest.with(fields.find(({ name }) => name === fieldName).lane, word) };
  }

  /** A field of the player in this client's seat. */
  player(component, field) {
    return this.snapshots?.value(this.room.yours[0] + 1, component, field);
  }

  readMessage(message) {
    if (message[0] === 0) this.readPayload(new Reader(message.subarray(1)));
    if (message[0] !== "{".charCodeAt(0)) return;
    const json = JSON.parse(message.toString("utf8"));
    if (json.type !== "room") return;
    if (json.match !== this.room?.match) {
      this.snapshots = new Snapshots(this.wire, this.counts);
      this.heard = undefined;
      this.change = undefined;
      this.through = 0;
    }
    this.room = json;
  }

  readPayload(reader) {
    if (!this.room || reader.u(2) !== this.room.match % 4) return;
    const tick = reader.flag() ? widen(reader.u(12), this.heard.tick) : reader.ue(8);
    this.heard = { tick, at: performance.now() };
    if (reader.flag()) {
      reader.se(3);
      reader.se(2);
      this.counts.timingReports++;
    }
    const { seatCount, input } = this.wire;
    while (reader.flag()) {
      reader.u(widthOf(seatCount - 1));
      reader.se(1);
      readRow(reader, input.lanes, input.rest);
      this.counts.relayedInputs++;
    }
    if (reader.flag()) {
      if (!(tick <= this.snapshots.newest?.tick)) this.snapshots.read(reader, tick);
    } else if (reader.left >= 8 || reader.u(reader.left) !== 0)
      throw new Error(`tick ${tick} has bits left over`);
  }

  writeBody(writer) {
    if (!this.heard) return;
    const hostTick = this.heard.tick + Math.floor(((performance.now() - this.heard.at) * 60) / 1000);
    this.through = Math.max(this.through + 1, hostTick + LEAD_TICKS);
    writer.flag(false).flag(false).flag(true);
    if (!this.link.reliable) writer.flag(false);
    writer.u(2, this.room.match).u(12, this.through);
    // The host ignores a change that it already has, so the last one is simply sent every time.
    if (this.change) {
      this.change.tick ??= this.through;
      writer.flag(true).ue(0, this.through - this.change.tick);
      writeRow(writer, this.wire.input.lanes, this.wire.input.rest, this.change.words);
    }
    writer.flag(false);
  }
}
