import type { Random, Values } from "trifulca";
import type { Button, Input } from "../input.ts";
import type { BrawlPlayer } from "../world.ts";
import type { Gesture } from "./gesture.ts";

const TAP_TICKS = 2;
/** A press that has not shown after this long was lost, and says nothing about the lag. */
const LONGEST_LAG_TICKS = 20;
const WOBBLE_TICKS = 6;

/** Turns gestures into held input, and learns how late that input takes effect. */
export class Hands {
  /** From returning a press to the tick before it acts: 0 in a bare test, more on a host or a client. */
  lagTicks = 0;
  private readonly random: Random;
  private aim = { x: 0, y: 0 };
  private wobble = 0;
  private heldTick: number | undefined;
  private press: Button | undefined;
  private pressTick = Number.NEGATIVE_INFINITY;
  private holdTicks = 0;

  constructor(random: Random) {
    this.random = random;
  }

  /** Whether the last press has had time to show. Pressing sooner would do a thing twice. */
  isReady(tick: number): boolean {
    return tick > this.pressTick + this.lagTicks + TAP_TICKS;
  }

  /** A press of the button that is still held lets it go instead, so that the next can count. */
  make({ x, y = 0, press, holdTicks = TAP_TICKS }: Gesture, tick: number): void {
    // The stick stays for the press that it aims.
    if (tick > this.pressTick + TAP_TICKS) this.aim = { x, y };
    if (!press || !this.isReady(tick)) return;
    if (press === this.press && tick <= this.pressTick + this.holdTicks) {
      if (press !== "shield") this.holdTicks = 0;
      return;
    }
    this.press = press;
    this.pressTick = tick;
    this.holdTicks = holdTicks;
  }

  /** What to hold in this tick. */
  hold(player: BrawlPlayer, tick: number): Partial<Values<Input>> {
    const { press, aim } = this;
    const age = tick - this.pressTick;
    if (press && player.pressed(press) && age > 0 && age <= LONGEST_LAG_TICKS) this.lagTicks = age - 1;
    // A thumb is never still, so a bot loads the network as a gamepad does. It is too slight to change a move.
    // A client that does not predict asks several times at each snapshot's tick, and never at those between.
    const isDue = Math.floor(tick / WOBBLE_TICKS) !== Math.floor((this.heldTick ?? tick - 1) / WOBBLE_TICKS);
    if (isDue) this.wobble = (this.wobble + this.random.int(1, 2)) % 3;
    this.heldTick = tick;
    const move = { x: aim.x + ((aim.x > 0 ? -1 : 1) * this.wobble) / 16, y: aim.y };
    return press && age < this.holdTicks ? { move, [press]: true } : { move };
  }
}
