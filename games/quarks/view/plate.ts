import { element, setText } from "trifulca/client";
import { colourOf } from "./palette.ts";
import type { Showing, Side } from "./showing.ts";

export const HURRY_SECONDS = 5;

/** One player's name, score and clock. */
export class Plate {
  /** Where their ghost rests. */
  readonly perch = element("div", "q-perch");
  readonly root: HTMLElement;
  private readonly name = element("bdi", "q-name");
  private readonly score = element("b", "");
  private readonly target = element("span", "");
  private readonly bar = Object.assign(element("progress", ""), { ariaHidden: "true" });
  private readonly clock = Object.assign(element("div", "q-clock"), { role: "timer" });

  constructor(seat: number) {
    const score = element("div", "q-score", this.score, this.target);
    this.root = element(
      "section",
      `q-plate q-seat-${seat}`,
      this.perch,
      this.name,
      score,
      this.bar,
      this.clock,
    );
    this.root.style.setProperty("--seat", colourOf(seat));
  }

  update({ seat, name, score }: Side, { rules, active, ending, secondsLeft }: Showing): void {
    const isActive = ending ? ending.cause !== "draw" && ending.winner === seat : active === seat;
    const seconds = isActive ? secondsLeft : undefined;
    setText(this.name, name);
    setText(this.score, String(score));
    setText(this.target, ` / ${rules.target}`);
    setText(this.clock, seconds === undefined ? "" : `${Math.ceil(seconds)} s`);
    if (this.bar.max !== rules.target) this.bar.max = rules.target;
    if (this.bar.value !== Math.min(score, rules.target)) this.bar.value = score;
    this.root.classList.toggle("q-active", isActive);
    this.clock.classList.toggle("q-hurry", seconds !== undefined && seconds <= HURRY_SECONDS);
  }
}
