import type { Entrant } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";
import { div, onChange } from "./elements.ts";
import type { TagPlace } from "./tag-place.ts";

/** The name over a fighter's head. It turns into a marker at the edge while the fighter is out of the picture. */
export class Tag {
  private readonly root: HTMLElement;
  private readonly arrow = div("brawl-arrow");

  constructor(parent: HTMLElement, { side, local }: Entrant, text: string, face: HTMLElement) {
    const marker = div("brawl-marker", this.arrow, div("brawl-badge", face));
    this.root = div("brawl-tag", div("brawl-label", div("brawl-label-text", text)), marker);
    this.root.classList.toggle("brawl-local", local > 0);
    this.root.style.setProperty("--seat", seatColour(side));
    parent.append(this.root);
  }

  /** No place hides the tag. */
  show(place: TagPlace | undefined): void {
    this.showAs(!place ? "nothing" : place.pointing === undefined ? "label" : "marker");
    if (!place) return;
    this.moveTo(`${place.x}px ${place.y}px`);
    if (place.pointing !== undefined) this.point(place.pointing);
  }

  dispose(): void {
    this.root.remove();
  }

  private readonly showAs = onChange<"nothing" | "label" | "marker">((form) => {
    this.root.dataset.shows = form;
  });

  private readonly moveTo = onChange<string>((position) => {
    this.root.style.translate = position;
  });

  private readonly point = onChange<number>((degrees) => {
    this.arrow.style.rotate = `${degrees}deg`;
  });
}
