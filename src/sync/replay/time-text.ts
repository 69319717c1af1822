import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";

/** A tick as a clock shows it: `2:05`, or `1:02:05`. */
export function timeText(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  const minutes = Math.floor(seconds / 60);
  const two = (count: number): string => String(count % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}

/** Ticks as a stopwatch shows them: `0:41.20`. No two counts of ticks read the same. */
export function stopwatchText(ticks: number): string {
  const hundredths = Math.floor(((ticks % TICKS_PER_SECOND) * 100) / TICKS_PER_SECOND);
  return `${timeText(ticks)}.${String(hundredths).padStart(2, "0")}`;
}
