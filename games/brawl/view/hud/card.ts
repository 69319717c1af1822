import { LIVES } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";
import { roleOf } from "./announcements.ts";
import { div, flourish, onChange } from "./elements.ts";
import { heatColour } from "./heat.ts";

/** One fighter's name, damage and lives. */
export class Card {
  private readonly root: HTMLElement;
  private readonly figure = div("brawl-damage");
  private readonly pips = Array.from({ length: LIVES }, () => div("brawl-life"));
  private readonly lives = div("brawl-lives", ...this.pips);

  constructor(parent: HTMLElement, { seat, name, local, bot }: Entrant) {
    const plate = div(
      "brawl-plate",
      div("brawl-role", roleOf({ seat, local, bot })),
      div("brawl-name", name),
    );
    this.root = div("brawl-card", this.lives, this.figure, plate);
    this.root.classList.toggle("brawl-local", local);
    this.root.style.setProperty("--seat", seatColour(seat));
    this.root.style.order = String(seat);
    this.lives.role = "img";
    parent.append(this.root);
  }

  show({ fighter, score }: Entrant): void {
    const fallen = score.lives === 0 ? "OUT" : "KO";
    this.showDamage(fighter.action === "out" ? fallen : fighter.damage);
    this.showLives(score.lives);
  }

  dispose(): void {
    this.root.remove();
  }

  private readonly showDamage = onChange<number | string>((damage, before) => {
    const { figure } = this;
    figure.textContent = String(damage);
    figure.classList.toggle("brawl-percent", typeof damage === "number");
    figure.style.color = typeof damage === "string" ? "" : heatColour(damage);
    if (typeof before !== "number") return;
    const blow = typeof damage === "string" ? 20 : Math.min(20, damage - before);
    if (blow > 0) flourish(figure, [{ scale: 1.2 + blow * 0.025, rotate: "-7deg" }, {}], 260);
  });

  private readonly showLives = onChange<number>((lives) => {
    for (const [index, pip] of this.pips.entries()) pip.classList.toggle("brawl-lost", index >= lives);
    this.lives.ariaLabel = lives === 1 ? "1 life" : `${lives} lives`;
    this.root.classList.toggle("brawl-eliminated", lives === 0);
  });
}
