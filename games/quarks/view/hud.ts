import { buttonElement, element, type Frame, setText } from "trifulca/client";
import { EMOTES, SEATS } from "../rules/components.ts";
import { CellGrid } from "./cell-grid.ts";
import { EMOTE_WORDS, type EmoteName } from "./emotes.ts";
import { helpDialog } from "./help.ts";
import { colourOf } from "./palette.ts";
import { Plate } from "./plate.ts";
import type { Showing } from "./showing.ts";
import type { SteeringActions } from "./steering.ts";
import { announcement, headline, remark } from "./wording.ts";

const NOTICE_MS = 2500;
/** For so long, a second press of Resign means it. */
const CONFIRM_MS = 3000;

export interface HudActions extends SteeringActions {
  resign(): void;
}

/** All of the page that is not painted. */
export class Hud {
  readonly root: HTMLElement;
  readonly grid: CellGrid;
  readonly plates = SEATS.map((seat) => new Plate(seat));
  readonly help = helpDialog();
  private readonly headline = element("h2", "q-headline");
  private readonly remark = element("p", "q-remark");
  private readonly refusal = Object.assign(element("p", "q-refusal"), { role: "alert" });
  private readonly spoken = Object.assign(element("p", "q-spoken"), { role: "status" });
  private readonly spokenEmote = Object.assign(element("p", "q-spoken"), { ariaLive: "polite" });
  private readonly emotes: HTMLElement;
  private readonly resign: HTMLButtonElement;
  private readonly table: HTMLElement;
  private refusedAtMs = Number.NEGATIVE_INFINITY;
  private askedAtMs = Number.NEGATIVE_INFINITY;

  constructor(actions: HudActions) {
    this.grid = new CellGrid(actions.play);
    const emoteButton = (emote: EmoteName, index: number): HTMLElement =>
      Object.assign(
        buttonElement(EMOTE_WORDS[emote], () => actions.emote(emote)),
        { title: `Key ${index + 1}` },
      );
    this.emotes = Object.assign(element("div", "q-emotes", ...EMOTES.map(emoteButton)), {
      role: "group",
      ariaLabel: "Emotes",
    });
    this.resign = buttonElement("Resign", () => {
      if (performance.now() - this.askedAtMs < CONFIRM_MS) actions.resign();
      else this.askedAtMs = performance.now();
    });
    this.table = element(
      "div",
      "q-table",
      ...this.plates.map(({ root }) => root),
      element("header", "q-status", this.headline, this.remark, this.refusal),
      element("div", "q-well", this.grid.root),
      this.emotes,
    );
    const tools = element(
      "div",
      "q-tools",
      this.resign,
      buttonElement("How to play", () => this.help.showModal()),
    );
    this.root = element("main", "q-hud", this.table, tools, this.help, this.spoken, this.spokenEmote);
    // The engine takes these two keys for its menus, which would keep them from pressing our buttons.
    for (const type of ["keydown", "keyup"] as const) {
      this.root.addEventListener(type, (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.stopPropagation();
        if (event.repeat) event.preventDefault();
      });
    }
  }

  refuse(reason: string): void {
    this.refusedAtMs = performance.now();
    this.refusal.textContent = reason;
  }

  update(showing: Showing | undefined, { uncovered, phase }: Frame): void {
    const nowMs = performance.now();
    const plays = showing?.own !== undefined && phase === "playing";
    this.root.style.width = `${uncovered.width}px`;
    this.root.style.height = `${uncovered.height}px`;
    this.root.classList.toggle("q-watching", !plays);
    this.root.classList.toggle("q-finished", phase === "finished");
    this.table.hidden = !showing;
    this.resign.hidden = !plays || showing.ending !== undefined;
    if (!showing) return;

    const { sides, own, ending, active, moment } = showing;
    for (const side of sides) this.plates[side.seat]?.update(side, showing);
    this.grid.update(showing);
    this.table.style.setProperty("--seat", colourOf(ending?.winner ?? active));
    this.emotes.classList.toggle("q-resting", own !== undefined && sides[own]?.emote !== undefined);
    const title = headline(showing);
    // "It is not your turn" must not outlast the turn.
    if (title !== this.headline.textContent && active === own) setText(this.refusal, "");
    setText(this.headline, title);
    setText(this.remark, remark(showing));
    setText(this.resign, nowMs - this.askedAtMs < CONFIRM_MS ? "Really resign?" : "Resign");
    if (nowMs - this.refusedAtMs > NOTICE_MS) setText(this.refusal, "");
    if (moment.settled) setText(this.spoken, announcement(showing));
    const said = sides.flatMap(({ name, emote }) => (emote ? `${name}: ${EMOTE_WORDS[emote]}` : []));
    setText(this.spokenEmote, said.join(" "));
  }
}
