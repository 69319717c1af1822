import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { Rooms } from "./rooms.ts";

/** Prometheus metrics. The tick loop only adds to plain numbers, which are read when someone asks. */
export function roomMetrics(rooms: Rooms): Registry {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number): void => {
    const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
  };
  const counter = (name: string, help: string, total: keyof Rooms["totals"]): void => {
    const collect = (): void => {
      metric.reset();
      metric.inc(rooms.totals[total]);
    };
    const metric: Counter = new Counter({ name, help, registers, collect });
  };
  gauge("trifulca_rooms", "Open rooms.", () => rooms.count);
  gauge("trifulca_clients", "Clients that hold seats.", () => rooms.clientCount);
  counter("trifulca_ticks_total", "Ticks run, summed over rooms.", "ticks");
  counter("trifulca_late_ticks_total", "Ticks begun over a tick late, summed over rooms.", "lateTicks");
  counter("trifulca_room_failures_total", "Rooms closed by an exception in a game.", "failures");
  counter("trifulca_sent_bytes_total", "Payload bytes sent to clients.", "sentBytes");
  counter("trifulca_received_bytes_total", "Payload bytes received from clients.", "receivedBytes");
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return registry;
}
