import { Match } from "../../rules/index.ts";
import type { Picture } from "../camera/picture.ts";
import { type BrawlScene, type Entrant, Roster } from "../roster.ts";
import { bannerOf, noteOf } from "./announcements.ts";
import { Card } from "./card.ts";
import { div, flourish, onChange } from "./elements.ts";
import { Tag } from "./tag.ts";
import { placeTag } from "./tag-place.ts";
import "./hud.css";

/** Everything over the picture during a match. */
export class Hud {
  /** How many pixels at the foot of the screen the cards take. */
  coveredPixels = 0;
  private readonly tagLayer = div("brawl-tags");
  private readonly cardRow = div("brawl-cards");
  private readonly banner = div("brawl-banner");
  private readonly note = div("brawl-note");
  private readonly root = div(
    "brawl-hud",
    this.tagLayer,
    div("brawl-foot", this.note, this.cardRow),
    this.banner,
  );
  private readonly cards = new Roster((entrant) => new Card(this.cardRow, entrant));
  private readonly tags = new Roster((entrant) => new Tag(this.tagLayer, entrant));

  constructor(container: HTMLElement) {
    this.tagLayer.ariaHidden = "true";
    this.banner.role = "status";
    this.note.role = "status";
    container.append(this.root);
    // Measuring in a frame would force a layout.
    new ResizeObserver(() => {
      this.coveredPixels = this.cardRow.offsetHeight;
    }).observe(this.cardRow);
  }

  show(scene: BrawlScene, entrants: readonly Entrant[], picture: Picture): void {
    const match = scene.get(scene.root, Match);
    this.keepOnly(entrants);
    for (const entrant of entrants) {
      const { body, fighter, kind } = entrant;
      const tagged = fighter.action !== "out" && match.endTick === 0;
      this.cards.of(entrant).show(entrant);
      this.tags
        .of(entrant)
        .show(tagged ? placeTag(picture, entrant.seat, body.x, body.y, kind.body.height) : undefined);
    }
    this.showBanner(bannerOf(match, scene.tick));
    this.showNote(noteOf(match, entrants, scene.localSeats.length > 0));
  }

  clear(): void {
    this.keepOnly([]);
    this.showBanner("");
    this.showNote("");
  }

  private keepOnly(entrants: readonly Entrant[]): void {
    this.cards.keepOnly(entrants);
    this.tags.keepOnly(entrants);
    this.showCrowded(entrants.length > 4);
  }

  private readonly showCrowded = onChange<boolean>((crowded) => {
    this.root.classList.toggle("brawl-crowded", crowded);
  });

  private readonly showBanner = onChange<string>((text) => {
    this.banner.textContent = text;
    this.banner.classList.toggle("brawl-shout", text.endsWith("!"));
    if (text)
      flourish(
        this.banner,
        [{ scale: 1.9, opacity: 0.2 }, { scale: 0.94, opacity: 1, offset: 0.6 }, {}],
        220,
      );
  });

  private readonly showNote = onChange<string>((text) => {
    this.note.textContent = text;
  });
}
