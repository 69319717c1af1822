import type { Member } from "../../room/member.ts";
import type { HostedGame } from "../hosted-game.ts";
import type { Room } from "../room.ts";
import type { AddressRooms } from "./address-rooms.ts";
import { type Census, LoadGauge, SAMPLE_EVERY_MS, type Usage } from "./load-gauge.ts";
import { overLimit } from "./refusals.ts";

/** A room that has waited longer than this for its match may wait for good. */
const COMING_MS = 15_000;
/** What a turn-based room counts for, beside one that runs every tick. */
const TURNS_WEIGHT = 0.05;

/** Decides whether a node takes another room, and whether an address may join one more. */
export class RoomGate {
  private readonly rooms = new Map<Room, { readonly weight: number; readonly openedAtMs: number }>();
  private readonly byAddress: AddressRooms;
  private readonly gauge: LoadGauge;
  private readonly timer: NodeJS.Timeout;

  constructor(readUsage: () => Usage, mostLoad: number, byAddress: AddressRooms) {
    this.byAddress = byAddress;
    this.gauge = new LoadGauge(readUsage(), mostLoad);
    this.timer = setInterval(() => {
      this.gauge.sample(readUsage(), this.census());
      byAddress.sweep();
    }, SAMPLE_EVERY_MS).unref();
  }

  get load(): number {
    return this.gauge.load(this.census());
  }

  get hasSpace(): boolean {
    return this.gauge.hasSpace(this.census());
  }

  checkSpace(): void {
    if (!this.hasSpace)
      throw overLimit("overload", 503, "The server is too busy to open another room. Try again in a moment.");
  }

  checkJoin(address: string | undefined, roomKey: string): void {
    if (address) this.byAddress.check(address, roomKey);
  }

  joined(address: string | undefined, roomKey: string, member: Member | undefined): void {
    if (address && member) this.byAddress.add(address, roomKey, member);
  }

  opened(room: Room, { loaded }: HostedGame): void {
    this.rooms.set(room, {
      weight: loaded.game.sync.turns ? TURNS_WEIGHT : 1,
      openedAtMs: performance.now(),
    });
  }

  closed(room: Room): void {
    this.rooms.delete(room);
  }

  ticked(durationMs: number): void {
    this.gauge.addTick(durationMs);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private census(): Census {
    const census = { rooms: this.rooms.size, playing: 0, coming: 0 };
    const nowMs = performance.now();
    for (const [{ host }, { weight, openedAtMs }] of this.rooms) {
      if (host.phase === "playing") census.playing += weight;
      else if (nowMs - openedAtMs < COMING_MS) census.coming += weight;
    }
    return census;
  }
}
