import type { Random } from "../sim/random.ts";

/** A network to imitate. Each direction gets half of the round trip, and all of the rest. */
export interface LinkConditions {
  readonly rttMs?: number;
  /** Each packet is up to this much later or earlier, but does not overtake. */
  readonly jitterMs?: number;
  /** The share of packets that vanish, from 0 to 1. On a reliable link they stall it instead. */
  readonly loss?: number;
  /** The share of datagrams that arrive twice. */
  readonly duplicates?: number;
  /** The share of datagrams that are held back, so that later ones overtake them. */
  readonly reordering?: number;
  /** Past this rate packets queue up. */
  readonly bytesPerSecond?: number;
}

const HELD_BACK_MS = 60;
/** TCP notices a loss from the packets that follow it, so a repeat takes a round trip and a little more. */
const RETRANSMIT_EXTRA_MS = 20;
/** A router's buffer: datagrams that would wait longer are dropped. */
const LONGEST_QUEUE_MS = 2000;

/** Delays, drops, repeats and reorders the packets of one direction of a link. */
export class Conditioner<Packet extends { readonly length: number } = Uint8Array<ArrayBuffer>> {
  conditions: LinkConditions;
  private readonly reliable: boolean;
  private readonly random: Random;
  /** Earliest first. */
  private readonly queue: { readonly atMs: number; readonly packet: Packet }[] = [];
  private lastInOrderMs = Number.NEGATIVE_INFINITY;
  private busyUntilMs = Number.NEGATIVE_INFINITY;

  constructor(conditions: LinkConditions, reliable: boolean, random: Random) {
    this.conditions = conditions;
    this.reliable = reliable;
    this.random = random;
  }

  push(packet: Packet, nowMs: number): void {
    const {
      rttMs = 0,
      jitterMs = 0,
      loss = 0,
      duplicates = 0,
      reordering = 0,
      bytesPerSecond,
    } = this.conditions;
    const { random, reliable } = this;
    let leavesMs = nowMs;
    if (bytesPerSecond) {
      if (!reliable && this.busyUntilMs - nowMs > LONGEST_QUEUE_MS) return;
      this.busyUntilMs = Math.max(this.busyUntilMs, nowMs) + (packet.length * 1000) / bytesPerSecond;
      leavesMs = this.busyUntilMs;
    }
    let atMs = leavesMs + Math.max(0, rttMs / 2 + random.between(-jitterMs, jitterMs));
    for (let tries = 0; tries < 5 && random.chance(loss); tries++) {
      if (!reliable) return;
      atMs += rttMs + RETRANSMIT_EXTRA_MS;
    }
    if (!reliable && random.chance(reordering)) atMs += random.between(0, HELD_BACK_MS);
    else atMs = this.lastInOrderMs = Math.max(atMs, this.lastInOrderMs);
    this.insert(packet, atMs);
    if (!reliable && random.chance(duplicates)) this.insert(packet, atMs + random.between(0, HELD_BACK_MS));
  }

  /** Hands over every packet that is due, with the time at which it was. */
  drain(nowMs: number, deliver: (packet: Packet, atMs: number) => void): void {
    while (this.queue[0] !== undefined && this.queue[0].atMs <= nowMs) {
      const { packet, atMs } = this.queue[0];
      this.queue.shift();
      deliver(packet, atMs);
    }
  }

  private insert(packet: Packet, atMs: number): void {
    this.queue.splice(this.queue.findLastIndex((entry) => entry.atMs <= atMs) + 1, 0, { atMs, packet });
  }
}
