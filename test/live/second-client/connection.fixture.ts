// "Control packets" and "Data packets" in docs/protocol.md. Packet numbers here do not wrap.
import { randomInt } from "node:crypto";
import { Reader, Writer, widen } from "./bits.fixture.ts";

const VERSION = 1;
const [CONNECT, ACCEPT, ACK, CLOSE, RESET, SYNC, SYNC_ACK] = [0, 1, 2, 3, 4, 5, 6];
const MOST_GAPS = 8;

export class Connection {
  start = randomInt(2 ** 32);
  sent = this.start;
  settled = this.start;
  open = false;
  connectAt = 0;
  connectWaitMs = 150;
  /** Newest first: `{ from, to, reportedIn }`. */
  gaps = [];

  constructor(link, readBody, counts) {
    this.link = link;
    this.readBody = readBody;
    this.counts = counts;
  }

  connect() {
    if (performance.now() < this.connectAt) return;
    this.connectAt = performance.now() + this.connectWaitMs;
    this.connectWaitMs *= 2;
    this.sendControl(CONNECT, this.start);
  }

  sendControl(type, sequence) {
    const writer = new Writer().flag(false).u(3, type).u(4, VERSION);
    writer.u(32, sequence).u(32, this.peerStart ?? 0);
    this.link.send(writer.finish());
  }

  receive(packet) {
    const reader = new Reader(packet);
    if (!reader.flag()) this.receiveControl(reader);
    else if (this.open) this.receiveData(reader);
  }

  receiveControl(reader) {
    const [type, version, sequence, ack] = [3, 4, 32, 32].map((count) => reader.u(count));
    if (version !== VERSION || ack !== this.start) return;
    if (type === CLOSE || type === RESET) throw new Error(`the host ended the session: ${reader.text()}`);
    if (type === ACCEPT) {
      if (!this.open) {
        this.open = true;
        this.peerStart = sequence;
        this.newest = sequence;
        this.newestAt = performance.now();
      }
      this.sendControl(ACK, this.start);
    } else if (type === SYNC && this.open) {
      const ahead = (sequence - this.newest) | 0;
      if (ahead > 0) this.markReceived(this.newest + ahead);
      this.sendControl(SYNC_ACK, sequence);
    }
  }

  receiveData(reader) {
    const { reliable } = this.link;
    const ahead = reliable ? 1 : (reader.u(12) - this.newest) & 4095;
    if (ahead < 1 || ahead > 2047) return;
    if (!reliable || reader.flag()) {
      const reported = widen(reader.u(12), this.settled);
      reader.u(6);
      // This client reports in every packet, as though it were always watched.
      if (reliable) reader.flag();
      if (reported < this.settled || reported > this.sent) return;
      this.settle(reported, reliable ? [] : readGaps(reader, reported));
    }
    this.markReceived(this.newest + ahead);
    if (reader.left >= 3) this.readBody(reader, this.newest);
  }

  markReceived(number) {
    if (number > this.newest + 1) {
      this.gaps.unshift({ from: this.newest + 1, to: number - 1, reportedIn: [] });
      this.counts.gaps++;
    }
    if (this.gaps.length > MOST_GAPS) {
      const [newer, older] = this.gaps.splice(-2);
      this.gaps.push({ from: older.from, to: newer.to, reportedIn: [] });
    }
    this.newest = number;
    this.newestAt = performance.now();
  }

  settle(reported, lost) {
    const arrived = (number) =>
      number > this.settled &&
      number <= reported &&
      !lost.some(({ from, to }) => from <= number && number <= to);
    this.gaps = this.gaps.filter((gap) => !gap.reportedIn.some(arrived));
    this.settled = reported;
  }

  /** `writeBody` may write nothing. */
  send(writeBody) {
    const writer = new Writer().flag(true);
    this.sent++;
    if (this.link.reliable) writer.flag(true);
    else writer.u(12, this.sent);
    writer.u(12, this.newest).u(6, Math.min(63, Math.floor((performance.now() - this.newestAt) / 2)));
    if (this.link.reliable) writer.flag(false);
    else this.writeGaps(writer);
    writeBody(writer);
    this.link.send(writer.finish());
  }

  writeGaps(writer) {
    writer.flag(this.gaps.length > 0);
    if (this.gaps.length > 0) writer.u(3, this.gaps.length - 1);
    let top = this.newest;
    for (const { from, to, reportedIn } of this.gaps) {
      writer.ue(1, top - to - 1).ue(0, to - from);
      reportedIn.push(this.sent);
      top = from - 1;
    }
  }
}

function readGaps(reader, reported) {
  let top = reported;
  return Array.from({ length: reader.flag() ? reader.u(3) + 1 : 0 }, () => {
    const to = top - reader.ue(1) - 1;
    const from = to - reader.ue(0);
    top = from - 1;
    return { from, to };
  });
}
