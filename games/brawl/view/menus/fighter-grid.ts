import { buttonElement, element } from "trifulca/client";
import type { Content } from "../../rules/index.ts";
import { onChange } from "../hud/elements.ts";
import { seatColour } from "../seat-colours.ts";
import type { Gallery } from "./gallery.ts";
import { MOST_PIPS, ratingsOf } from "./ratings.ts";
import { listOf, type Room, type Seat, tagOf } from "./room.ts";

const TILES_IN_A_ROW = 7;

function dossierOf({ fighters }: Content, id: string): HTMLElement[] {
  const kind = fighters.get(id);
  const bars = ratingsOf(kind, [...fighters.values()]).map(([label, pips]) => {
    const bar = element("span", "brawl-bar");
    bar.style.setProperty("--share", String(pips / MOST_PIPS));
    bar.style.setProperty("--pips", String(MOST_PIPS));
    Object.assign(bar, { role: "img", ariaLabel: kind ? `${pips} of ${MOST_PIPS}` : "unknown" });
    return element("li", "", label, bar);
  });
  return [
    element("h2", "brawl-shout", kind?.name ?? "Random"),
    element("p", "", kind?.description ?? "Leave it to chance. You meet your fighter when the match begins."),
    element("ul", "", ...bars),
  ];
}

function tokenOf(seat: Seat): HTMLElement {
  const token = element("span", "brawl-token", tagOf(seat));
  token.style.setProperty("--seat", seat.colour);
  return token;
}

/** The fighters to choose among, with each seat's token on its pick, and the facts about one of them. */
export class FighterGrid {
  readonly root: HTMLElement;
  private readonly tiles = new Map<string, { readonly tile: HTMLElement; readonly tokens: HTMLElement }>();
  private readonly dossier = element("aside", "brawl-dossier");
  private readonly describe: (id: string) => void;

  constructor(
    private readonly room: Room,
    gallery: Gallery,
    choose: (id: string) => void,
  ) {
    const grid = Object.assign(element("div", "brawl-grid"), { role: "group", ariaLabel: "Fighters" });
    for (const [index, { value, label }] of listOf(room.pickLists, "fighter").values.entries()) {
      const id = String(value);
      const tile = buttonElement("", () => choose(id), "brawl-tile");
      const tokens = element("span", "brawl-tokens");
      const colour = seatColour(Math.max(0, index - 1));
      const face = element("span", "brawl-face", gallery.fighter(id, colour));
      tile.ariaLabel = label;
      if (gallery.content.fighters.has(id)) tile.style.setProperty("--tint", colour);
      tile.append(face, element("span", "brawl-caption", label), tokens);
      grid.append(tile);
      this.tiles.set(id, { tile, tokens });
    }
    const rows = Math.ceil(this.tiles.size / TILES_IN_A_ROW);
    grid.style.setProperty("--across", String(Math.ceil(this.tiles.size / rows)));
    this.describe = onChange((id) => this.dossier.replaceChildren(...dossierOf(gallery.content, id)));
    this.root = element("div", "brawl-choice", grid, this.dossier);
  }

  get hasFocus(): boolean {
    return this.root.contains(document.activeElement);
  }

  focus(): void {
    for (const { tile } of this.tiles.values()) if (tile.autofocus) tile.focus();
  }

  /** A click chooses for `held`, and the facts are about the pick of `latest`. */
  show(held: Seat | undefined, latest: Seat | undefined): void {
    const { seats } = this.room;
    const { hasFocus } = this;
    for (const [id, { tile, tokens }] of this.tiles) {
      const here = seats.filter(({ picks }) => picks.fighter === id);
      const isHeld = held?.picks.fighter === id;
      const cursor = isHeld ? held : here.find(({ local }) => local);
      tokens.replaceChildren(...here.map(tokenOf));
      tile.style.setProperty("--cursor", cursor?.colour ?? null);
      // With one stop in the grid, the focus passes through it without changing a pick.
      Object.assign(tile, { tabIndex: isHeld ? 0 : -1, autofocus: isHeld, ariaPressed: String(isHeld) });
    }
    if (hasFocus) this.focus();
    this.describe(latest?.picks.fighter ?? "");
    this.dossier.style.setProperty("--seat", latest?.colour ?? null);
  }
}
