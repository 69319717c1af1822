import * as z from "zod/mini";
import type { Pad } from "./gamepad.ts";

export const MOST_PAGE_SEATS = 4;

/** `right` is the whole keyboard, until someone has `left`. A number is a gamepad's index. */
export type Device = "right" | "left" | "touch" | number;

const Hold = z.object({
  device: z.optional(z.union([z.enum(["right", "left", "touch"]), z.int()])),
  padId: z.optional(z.string()),
  /** Whether its player has pressed it. Until then it is only a guess, and another device may take the seat. */
  proven: z.boolean(),
});
type Hold = z.infer<typeof Hold>;

/** Which device plays each of a page's seats. */
export class LocalSeats {
  /** Goes up with every change. */
  revision = 0;
  private readonly holds = new Map<number, Hold>();
  /** Devices that have asked for a seat, and wait for the host to give one. */
  private waiting: Hold[] = [];
  private pads: readonly Pick<Pad, "index" | "id">[] = [];
  private lastUsed: Hold | undefined;
  private readonly builtIn: () => readonly Device[];

  /** `builtIn` lists the devices other than gamepads, with the likeliest for a first player first. */
  constructor(builtIn: () => readonly Device[]) {
    this.builtIn = builtIn;
  }

  get count(): number {
    return this.holds.size;
  }

  /** Undefined for a seat that has none, or whose gamepad is unplugged. */
  deviceOf(seat: number): Device | undefined {
    const hold = this.holds.get(seat);
    return hold && this.isPresent(hold) ? hold.device : undefined;
  }

  seatOf(device: Device): number | undefined {
    return [...this.holds.keys()].find((seat) => this.deviceOf(seat) === device);
  }

  /** Starts afresh in a room. `saved` is what `toJSON` gave before the page was reloaded. */
  enter(saved?: unknown): void {
    this.holds.clear();
    this.waiting = z.array(Hold).safeParse(saved).data ?? (this.lastUsed ? [this.lastUsed] : []);
  }

  /** Follows the host's word. Once every request is `answered`, devices that got no seat stop waiting. */
  follow(yours: readonly number[], answered: boolean): void {
    for (const seat of this.holds.keys()) if (!yours.includes(seat)) this.holds.delete(seat);
    for (const seat of yours) {
      if (!this.holds.has(seat)) this.holds.set(seat, this.waiting.shift() ?? this.guess());
    }
    if (answered) this.waiting = [];
    const [only, another] = this.holds.values();
    if (answered && !another && only?.device === "left") only.device = "right";
    this.revision++;
  }

  /** A gamepad that comes back gets its seat again, even under another index. */
  setPads(pads: readonly Pick<Pad, "index" | "id">[]): void {
    const same = pads.length === this.pads.length && pads.every(({ index, id }) => this.idOf(index) === id);
    if (same) return;
    this.pads = pads;
    for (const { index, id } of pads) {
      if (this.seatOf(index) !== undefined) continue;
      const lost = [...this.holds.values()].find((hold) => hold.padId === id && !this.isPresent(hold));
      if (lost) lost.device = index;
    }
    this.revision++;
  }

  /** Notes a press outside set-up. A lone player may change devices at will. */
  use(device: Device): void {
    const whole = device === "left" ? "right" : device;
    this.lastUsed = this.holdOf(whole, true);
    const [seat] = this.holds.keys();
    if (this.holds.size === 1 && seat !== undefined) this.give(seat, whole);
    else this.claim(device);
  }

  /** Returns the seat of a device that was pressed. One with none takes a seat that lacks a sure device. */
  claim(device: Device): number | undefined {
    const holds = [...this.holds];
    // Whoever presses the left half means to sit beside the player on the right.
    const mayReplace = (hold: Hold): boolean =>
      !hold.proven && !(device === "left" && hold.device === "right");
    const seat =
      this.seatOf(device) ??
      holds.find(([, hold]) => !this.isPresent(hold))?.[0] ??
      holds.findLast(([, hold]) => mayReplace(hold))?.[0];
    if (seat !== undefined) this.give(seat, device);
    return seat;
  }

  /** Returns whether to ask the host for another seat, which then goes to `device`, or to any that is free. */
  expect(device?: Device): boolean {
    if (this.holds.size + this.waiting.length >= MOST_PAGE_SEATS) return false;
    if (device !== undefined && this.waiting.some((hold) => hold.device === device)) return false;
    this.waiting.push(device === undefined ? this.guess() : this.holdOf(device, true));
    const right = this.seatOf("right");
    if (device === "left" && right !== undefined) this.give(right, "right");
    return true;
  }

  toJSON(): Hold[] {
    return [...this.holds.values()];
  }

  private give(seat: number, device: Device): void {
    if (this.deviceOf(seat) === device && this.holds.get(seat)?.proven) return;
    this.holds.set(seat, this.holdOf(device, true));
    this.revision++;
  }

  private guess(): Hold {
    const [first, ...others] = this.builtIn();
    const taken = [...this.holds.values(), ...this.waiting].map(({ device }) => device);
    const devices = [first, ...this.pads.map(({ index }) => index), ...others];
    return this.holdOf(
      devices.find((device) => !taken.includes(device)),
      false,
    );
  }

  private holdOf(device: Device | undefined, proven: boolean): Hold {
    return { device, proven, padId: typeof device === "number" ? this.idOf(device) : undefined };
  }

  private idOf(padIndex: number): string | undefined {
    return this.pads.find(({ index }) => index === padIndex)?.id;
  }

  private isPresent({ device, padId }: Hold): boolean {
    return typeof device === "number"
      ? padId !== undefined && this.idOf(device) === padId
      : device !== undefined;
  }
}
