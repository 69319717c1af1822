import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Games } from "./api-routes.ts";
import { refusalCounts } from "./limits/refusals.ts";
import type { Room } from "./room.ts";
import type { Rooms } from "./rooms.ts";
import { type LinkTraffic, SERVED_LINKS } from "./traffic.ts";

/** One number, or one for each value of a label. */
type Reading = number | { readonly label: string; readonly values: Iterable<readonly [string, number]> };

/** 0.0167 is a whole tick. */
const TICK_BUCKETS_SECONDS = [0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 0.0167, 0.033, 0.1, 0.5];

/** Prometheus metrics. Hot paths only add to plain numbers, which are read when someone asks. */
export class Metrics {
  readonly registry = new Registry();

  constructor() {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  gauge(name: string, help: string, read: () => Reading): void {
    this.add(Gauge, name, help, read);
  }

  counter(name: string, help: string, read: () => Reading): void {
    this.add(Counter, name, help, read);
  }

  private add(kind: typeof Gauge | typeof Counter, name: string, help: string, read: () => Reading): void {
    const collect = (): void => {
      const reading = read();
      metric.reset();
      if (typeof reading === "number") metric.inc(reading);
      else for (const [key, value] of reading.values) metric.inc({ [reading.label]: key }, value);
    };
    const first = read();
    const labelNames = typeof first === "number" ? [] : [first.label];
    const metric: Gauge | Counter = new kind({ name, help, labelNames, registers: [this.registry], collect });
  }
}

export function roomMetrics(rooms: Rooms, games: Games): Metrics {
  const metrics = new Metrics();
  const { totals, traffic } = rooms;
  const sum = (count: (room: Room) => number): number =>
    rooms.all().reduce((total, room) => total + count(room), 0);
  const byGame = (count: (room: Room) => number) => (): Reading => ({
    label: "game",
    values: [...games.keys()].map((game) => [
      game,
      sum((room) => (room.address.game === game ? count(room) : 0)),
    ]),
  });
  const byLink = (count: (kind: (typeof SERVED_LINKS)[number]) => number) => (): Reading => ({
    label: "kind",
    values: SERVED_LINKS.map((kind) => [kind, count(kind)]),
  });
  const carried = (count: keyof LinkTraffic): (() => Reading) => byLink((kind) => traffic.of[kind][count]);

  metrics.gauge("trifulca_rooms", "Open rooms.", () => rooms.count);
  metrics.gauge("trifulca_clients", "Clients that hold seats.", () => rooms.clientCount);
  metrics.gauge(
    "trifulca_game_rooms",
    "Open rooms of each game.",
    byGame(() => 1),
  );
  metrics.gauge(
    "trifulca_game_clients",
    "Clients in each game's rooms.",
    byGame(({ host }) => host.members.size),
  );
  metrics.counter(
    "trifulca_room_failures_total",
    "Rooms closed by an exception in a game.",
    () => totals.failures,
  );
  metrics.gauge("trifulca_load", "0 when idle, and 1 where new rooms are refused.", () => rooms.load);
  metrics.counter("trifulca_refusals_total", "Times that each limit was passed.", () => ({
    label: "limit",
    values: Object.entries(refusalCounts),
  }));

  metrics.counter("trifulca_ticks_total", "Ticks run, summed over rooms.", () => totals.ticks);
  metrics.counter(
    "trifulca_late_ticks_total",
    "Ticks begun over a tick late, summed over rooms.",
    () => totals.lateTicks,
  );
  const durations = new Histogram({
    name: "trifulca_tick_duration_seconds",
    help: "The time that one tick of all rooms together takes.",
    buckets: TICK_BUCKETS_SECONDS,
    registers: [metrics.registry],
  });
  rooms.tickListeners.push((durationMs) => durations.observe(durationMs / 1000));

  metrics.gauge(
    "trifulca_links",
    "Clients, by the link on which they are sent to.",
    byLink((kind) =>
      sum(({ host }) => [...host.members].filter(({ session }) => session.active?.link.kind === kind).length),
    ),
  );
  metrics.counter("trifulca_link_sent_bytes_total", "Payload bytes sent.", carried("sentBytes"));
  metrics.counter("trifulca_link_received_bytes_total", "Payload bytes received.", carried("receivedBytes"));
  metrics.counter("trifulca_link_sent_packets_total", "Packets sent.", carried("sentPackets"));
  metrics.counter("trifulca_link_received_packets_total", "Packets received.", carried("receivedPackets"));
  metrics.counter(
    "trifulca_link_lost_packets_total",
    "Sent packets that were reported missing.",
    carried("lostPackets"),
  );
  return metrics;
}
