import type { Random, Values } from "trifulca";
import type { Input } from "../input.ts";
import type { BrawlPlayer } from "../world.ts";
import type { Gesture } from "./gesture.ts";

const HOLD_TICKS = { hop: 2, leap: 9, attack: 3, special: 3 } as const;
/** A press that has not shown after this long was lost, and says nothing about the lag. */
const LONGEST_LAG_TICKS = 20;

/** Turns gestures into held input, and learns how late that input takes effect. */
export class Hands {
  /** From returning a press to the tick before it acts: 0 offline, more online. */
  lagTicks = 0;
  private readonly random: Random;
  private move: Values<Input>["move"] = { x: 0, y: 0 };
  private press: Gesture["press"];
  private pressTick = Number.NEGATIVE_INFINITY;

  constructor(random: Random) {
    this.random = random;
  }

  /** Whether the last press is over and has had time to show. Pressing sooner would do a thing twice. */
  isReady(tick: number): boolean {
    return !this.press || tick > this.pressTick + Math.max(HOLD_TICKS[this.press], this.lagTicks + 4);
  }

  make({ x, y = 0, press }: Gesture, tick: number): void {
    this.move = { x: this.wobble(x, this.move.x), y };
    if (!press || !this.isReady(tick)) return;
    this.press = press;
    this.pressTick = tick;
  }

  /** What to hold in this tick. */
  hold(player: BrawlPlayer, tick: number): Values<Input> {
    const { press, move } = this;
    const age = tick - this.pressTick;
    const button = press === "hop" || press === "leap" ? "jump" : press;
    if (button && player.pressed(button) && age > 0 && age <= LONGEST_LAG_TICKS) this.lagTicks = age - 1;
    const held = press && age < HOLD_TICKS[press] ? button : undefined;
    return { move, jump: held === "jump", attack: held === "attack", special: held === "special" };
  }

  /** A thumb is never still, so a bot loads the network as a gamepad does. It is too slight to change a move. */
  private wobble(x: number, last: number): number {
    const step = (x > 0 ? -1 : 1) / 16;
    const wobbled = x + step * this.random.int(0, 2);
    return wobbled === last ? x + step * 3 : wobbled;
  }
}
