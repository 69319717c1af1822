import { HISTORY_SECONDS, type Sample } from "../../protocol/operator.ts";
import type { Rooms } from "../rooms.ts";

const SAMPLE_EVERY_MS = 1000;

type Totals = Record<
  "atMs" | "cpuMs" | "sent" | "received" | "datagrams" | "lost" | "ticks" | "tickMs",
  number
>;

const ratio = (part: number, whole: number): number =>
  whole > 0 ? Math.round((part / whole) * 1000) / 1000 : 0;

/** Keeps the last few minutes of this process's figures, so that the graphs are full when a page opens. */
export class Sampler {
  private readonly rooms: Rooms;
  private readonly samples: Sample[] = [];
  private readonly timer = setInterval(() => this.sample(), SAMPLE_EVERY_MS).unref();
  private ticks = 0;
  private tickMs = 0;
  private before: Totals;

  constructor(rooms: Rooms) {
    this.rooms = rooms;
    this.before = this.totals();
    rooms.tickListeners.push((durationMs) => {
      this.ticks++;
      this.tickMs += durationMs;
    });
  }

  latest(seconds: number): Sample[] {
    return this.samples.slice(Math.max(0, this.samples.length - Math.ceil(seconds)));
  }

  close(): void {
    clearInterval(this.timer);
  }

  private totals(): Totals {
    const { traffic } = this.rooms;
    const { user, system } = process.cpuUsage();
    return {
      atMs: performance.now(),
      cpuMs: (user + system) / 1000,
      sent: traffic.total("sentBytes"),
      received: traffic.total("receivedBytes"),
      datagrams: traffic.of.rtc.sentPackets + traffic.of.udp.sentPackets,
      lost: traffic.total("lostPackets"),
      ticks: this.ticks,
      tickMs: this.tickMs,
    };
  }

  private sample(): void {
    const [before, now] = [this.before, this.totals()];
    const grown = (key: keyof Totals): number => now[key] - before[key];
    this.before = now;
    this.samples.push({
      atMs: Date.now(),
      cpu: ratio(grown("cpuMs"), grown("atMs")),
      memoryBytes: process.memoryUsage.rss(),
      sentBytesPerSecond: Math.round(ratio(1000 * grown("sent"), grown("atMs"))),
      receivedBytesPerSecond: Math.round(ratio(1000 * grown("received"), grown("atMs"))),
      // A loss is reported a round trip after the packet left, which may be in the next sample.
      loss: Math.min(1, ratio(grown("lost"), grown("datagrams"))),
      tickMs: ratio(grown("tickMs"), grown("ticks")),
      clients: this.rooms.clientCount,
    });
    if (this.samples.length > HISTORY_SECONDS) this.samples.shift();
  }
}
