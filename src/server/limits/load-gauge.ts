import { TICK_MS } from "../../sim/sync-settings.ts";

/** Totals of the process so far, and the share of its memory that it uses now. */
export interface Usage {
  readonly atMs: number;
  /** Time in which the event loop was not waiting for events. It may have been waiting for a core. */
  readonly activeMs: number;
  readonly cpuMs: number;
  readonly memory: number;
}

/** The rooms now. In `playing` and `coming`, a room that is mostly idle counts as part of one. */
export interface Census {
  readonly rooms: number;
  readonly playing: number;
  /** Those that have just opened, and will soon play. */
  readonly coming: number;
}

interface Sample {
  /** The share of a tick's time that all rooms' ticks took, and how many were playing. */
  readonly tick: number;
  readonly playing: number;
  /** The share of all time that went on ticks. It stays low where others have the core. */
  readonly ticking: number;
  readonly loop: number;
  readonly memory: number;
}

export const SAMPLE_EVERY_MS = 500;
/** The shares at which a node is full. Ticks get less than the loop, which must also read what clients send. */
const FULL = { ticking: 0.7, loop: 0.92, memory: 0.85 } as const;
/** Only what lasts is believed: the least of the ticks' last 1.5 s, and the lower quarter of the others' last 10 s. */
const KEPT_SAMPLES = { tick: 3, all: 20 } as const;
/** Once full, a node opens no room until its load is down to this share of the limit. */
const RESUME_AT = 0.85;
/** So many rooms are let in whatever the load, which can hardly be their doing. */
const FEW_ROOMS = 4;
/** With fewer than these, a match that starts or code that is compiled swamps any estimate. Only what has lasted refuses one. */
const ROOMS_TO_ESTIMATE = 24;
/**
 * What a room is taken to cost before any was measured, how many measured rooms that guess weighs as, and the most that
 * ticking is taken to cost apart from its rooms.
 */
const GUESS = { tick: 0.0035, rooms: 20, fixed: 0.12 } as const;
/** Code is slow until it has been compiled. A new process's times count for this share, and in full after so much work. */
const COLD = { share: 0.5, workMs: 15_000 } as const;
/** Waiting for a core counts only on a node with more rooms than this, and at most triples its load. */
const CROWDING = { rooms: 16, most: 3 } as const;

/** A sample's tick share, if `playing` rooms played. Rooms cost less each the more there are, so few predict little. */
function projected(sample: Sample | undefined, playing: number): number {
  if (!sample) return GUESS.tick * playing;
  if (playing < sample.playing) return (sample.tick * playing) / sample.playing;
  const blended = (sample.tick + GUESS.rooms * GUESS.tick) / (sample.playing + GUESS.rooms);
  const each = Math.max(blended, (sample.tick - GUESS.fixed) / Math.max(1, sample.playing));
  return sample.tick + each * (playing - sample.playing);
}

/** Tells how full a node is, from its ticks, its event loop and its memory. Call `sample` every `SAMPLE_EVERY_MS`. */
export class LoadGauge {
  private readonly limit: number;
  /** The newest is first. */
  private readonly samples: Sample[] = [];
  private last: Usage;
  private lastPlaying = 0;
  private tickMs = 0;
  private ticks = 0;
  private workedMs = 0;
  private isFull = false;

  constructor(usage: Usage, limit: number) {
    this.last = usage;
    this.limit = limit;
  }

  /** One tick of all rooms took this long. */
  addTick(durationMs: number): void {
    this.tickMs += durationMs;
    this.ticks++;
  }

  sample(usage: Usage, census: Census): void {
    const { last, tickMs } = this;
    const wallMs = usage.atMs - last.atMs;
    if (wallMs <= 0) return;
    const activeMs = usage.activeMs - last.activeMs;
    const ownMs = Math.min(activeMs, usage.cpuMs - last.cpuMs);
    const crowding = Math.min(CROWDING.most, Math.max(1, census.rooms / CROWDING.rooms));
    const warmth = COLD.share + (1 - COLD.share) * Math.min(1, this.workedMs / COLD.workMs);
    const counted = warmth * (activeMs > 0 ? Math.min(1, (crowding * ownMs) / activeMs) : 1);
    // A node that is behind skips ticks. What matters is the time that they would take.
    const spanMs = tickMs > wallMs / 2 ? Math.min(wallMs, this.ticks * TICK_MS) : wallMs;
    this.samples.unshift({
      tick: (counted * tickMs) / spanMs,
      playing: (this.lastPlaying + census.playing) / 2,
      ticking: (counted * tickMs) / wallMs,
      loop: (counted * activeMs) / wallMs,
      memory: usage.memory,
    });
    this.samples.splice(KEPT_SAMPLES.all);
    this.workedMs += ownMs;
    this.last = usage;
    this.lastPlaying = census.playing;
    this.tickMs = this.ticks = 0;
    this.hasSpace(census);
  }

  /** 0 when idle, and 1 at the limit. It rises as soon as a room opens. */
  load({ rooms, playing, coming }: Census): number {
    const ticks = Array.from({ length: KEPT_SAMPLES.tick }, (_, age) =>
      projected(this.samples[age], playing + coming),
    );
    const estimate = Math.min(...ticks) / FULL.ticking;
    const mostEstimated = rooms < ROOMS_TO_ESTIMATE ? (this.limit * rooms) / ROOMS_TO_ESTIMATE / 2 : estimate;
    const tick = Math.min(estimate, Math.max(mostEstimated, this.lasting("ticking")));
    return Math.max(tick, this.lasting("loop"), this.lasting("memory")) / this.limit;
  }

  hasSpace(census: Census): boolean {
    this.isFull = this.load(census) >= (this.isFull ? RESUME_AT : 1);
    return !this.isFull || census.rooms < FEW_ROOMS;
  }

  private lasting(key: keyof typeof FULL): number {
    const falling = this.samples.map((sample) => sample[key]).sort((a, b) => b - a);
    return (falling[KEPT_SAMPLES.all * 0.75] ?? 0) / FULL[key];
  }
}
