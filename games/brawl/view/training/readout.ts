import type { MatchState } from "../../rules/index.ts";
import type { Combo } from "../hud/combo.ts";
import { div, onChange } from "../hud/elements.ts";
import type { Entrant } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";

const KEYS = [
  ["P", "pause"],
  [".", "step"],
  ["H", "capsules"],
] as const;

/** A fighter's state and its tick, counted as its file and its script count them. */
function stateTextOf({ actor }: Pick<Entrant, "actor">): string {
  const { state, fighter, ticks } = actor;
  const length = fighter.untilTick === 0 ? "" : ` / ${fighter.untilTick - fighter.sinceTick}`;
  return `${state.name} ${ticks}${length}${actor.isFrozen ? " · hitlag" : ""}`;
}

/** One fighter's line of the readout. */
export class ReadoutRow {
  private readonly state = div("brawl-readout-state");
  private readonly combo = div("brawl-readout-combo");
  private readonly root: HTMLElement;

  constructor(parent: HTMLElement, { seat, side, actor }: Entrant) {
    this.root = div("brawl-readout-row", div("brawl-readout-name", actor.kind.name), this.state, this.combo);
    this.root.style.setProperty("--seat", seatColour(side));
    this.root.style.order = String(seat);
    parent.append(this.root);
  }

  show(entrant: Entrant, { hits, damage }: Combo): void {
    this.showState(stateTextOf(entrant));
    this.showCombo(hits === 0 ? "" : `took ${damage}% in ${hits} ${hits === 1 ? "hit" : "hits"}`);
  }

  dispose(): void {
    this.root.remove();
  }

  private readonly showState = onChange<string>((text) => {
    this.state.textContent = text;
  });

  private readonly showCombo = onChange<string>((text) => {
    this.combo.textContent = text;
  });
}

/** Training's panel: room for a row for each fighter, the keys, and whether the clock is stopped. */
export class Readout {
  readonly rows = div("brawl-readout-rows");
  private readonly paused = div("brawl-paused", "Paused");
  readonly root = div(
    "brawl-readout",
    this.rows,
    div("brawl-readout-keys", ...KEYS.flatMap(([key, what]) => [div("brawl-key", key), what])),
    this.paused,
  );

  /** No match hides it. */
  show(match: MatchState | undefined): void {
    this.showAs(!match ? "hidden" : match.stopped ? "paused" : "running");
  }

  private readonly showAs = onChange<"hidden" | "paused" | "running">((form) => {
    this.root.hidden = form === "hidden";
    this.paused.hidden = form !== "paused";
  });
}
