import type { Entrant } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";
import { Combo } from "./combo.ts";
import { div, flourish, onChange } from "./elements.ts";
import { heatColour } from "./heat.ts";

/** More lives than this are given as a number. */
const MOST_PIPS = 5;

/** What a card counts: lives, the points of a timed match, or in training nothing. */
export type Tally = { readonly lives: number } | { readonly points: number } | undefined;

/** One fighter's portrait, name, damage, and lives or points, and the combo that it is caught in. */
export class Card {
  readonly combo = new Combo();
  private readonly root: HTMLElement;
  private readonly figure = div("brawl-damage");
  private readonly tally = div("brawl-tally");
  private readonly comboText = div("brawl-combo");
  private readonly portrait: HTMLElement;

  constructor(parent: HTMLElement, { seat, side, name, local }: Entrant, role: string, face: HTMLElement) {
    this.portrait = div("brawl-portrait", face);
    const plate = div("brawl-plate", div("brawl-role", role), div("brawl-name", name));
    this.root = div("brawl-card", this.portrait, this.figure, plate, this.tally, this.comboText);
    this.root.classList.toggle("brawl-local", local > 0);
    this.root.style.setProperty("--seat", seatColour(side));
    // Teammates sit together.
    this.root.style.order = String(side * 8 + seat);
    this.tally.role = "img";
    parent.append(this.root);
  }

  show({ actor }: Entrant, tally: Tally): void {
    const { fighter, score, tick } = actor;
    const { combo } = this;
    combo.follow(fighter, tick);
    this.showDamage(!actor.is("out") ? fighter.damage : score.lives === 0 ? "OUT" : "KO");
    this.showCombo(combo.isFresh(tick) ? `${combo.hits} hits` : "");
    if (tally && "lives" in tally) this.showLives(tally.lives);
    else if (tally) this.showPoints(tally.points);
  }

  dispose(): void {
    this.root.remove();
  }

  private readonly showDamage = onChange<number | string>((damage, before) => {
    const { figure } = this;
    figure.textContent = String(damage);
    figure.classList.toggle("brawl-percent", typeof damage === "number");
    figure.classList.toggle("brawl-long", String(damage).length > 2);
    figure.style.color = typeof damage === "string" ? "" : heatColour(damage);
    this.root.classList.toggle("brawl-eliminated", damage === "OUT");
    if (typeof before !== "number") return;
    const blow = typeof damage === "string" ? 20 : Math.min(20, damage - before);
    if (blow <= 0) return;
    const jolt = 0.03 + blow * 0.004;
    flourish(
      figure,
      [
        { scale: 1.06 + blow * 0.005, color: "#fff", translate: `${jolt}em 0` },
        { translate: `${-jolt / 2}em ${jolt}em` },
        { translate: `${jolt / 2}em 0` },
        {},
      ],
      260,
    );
    flourish(this.portrait, [{ translate: "-0.3em 0.1em" }, { translate: "0.2em -0.1em" }, {}], 180);
  });

  private readonly showCombo = onChange<string>((text) => {
    this.comboText.textContent = text;
    if (text) flourish(this.comboText, [{ scale: 1.35 }, {}], 160);
  });

  private readonly showLives = onChange<number>((lives) => {
    const pips = Array.from({ length: lives > MOST_PIPS ? 1 : lives }, () => div("brawl-life"));
    this.tally.replaceChildren(...pips, lives > MOST_PIPS ? `×${lives}` : "");
    this.tally.ariaLabel = lives === 1 ? "1 life" : `${lives} lives`;
  });

  private readonly showPoints = onChange<number>((points, before) => {
    this.tally.replaceChildren(
      div("brawl-points", points > 0 ? `+${points}` : String(points).replace("-", "−")),
    );
    this.tally.ariaLabel = `${points} points`;
    if (before !== undefined) flourish(this.tally, [{ scale: 1.4 }, {}], 400);
  });
}
