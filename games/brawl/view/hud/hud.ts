import { clockOf, Match, pointsOf, Rules, type Stage } from "../../rules/index.ts";
import type { Picture } from "../camera/picture.ts";
import type { Faces } from "../fighters/faces.ts";
import { type BrawlScene, type Entrant, Roster } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";
import { Readout, ReadoutRow } from "../training/readout.ts";
import { bannerOf, clockTextOf, faultTextOf, noteOf, roleOf, tagTextOf } from "./announcements.ts";
import { Card, type Tally } from "./card.ts";
import { Curtain } from "./curtain.ts";
import { div, flourish, onChange } from "./elements.ts";
import { KeyHelp } from "./key-help.ts";
import { Tag } from "./tag.ts";
import { placeTag } from "./tag-place.ts";
import "./hud.css";
import "./cards.css";
import "../training/readout.css";

/** Outside training, a notice of broken content leaves after this long. */
const NOTICE_TICKS = 720;

export interface HudOptions {
  /** Reduced motion. */
  readonly calm: boolean;
  /** Why some of the art is missing. */
  readonly problems: readonly string[];
  /** The stage, while a curtain should stand in for it. */
  readonly awaited: Stage | undefined;
}

/** Everything over the picture during a match. */
export class Hud {
  /** How many pixels of the screen the cards take: at its foot, or at its head when there are touch controls. */
  private readonly underCards = { top: 0, bottom: 0 };
  private readonly keyHelp = new KeyHelp();
  private readonly curtain = new Curtain();
  private readonly edges = div("brawl-flash");
  private readonly tagLayer = div("brawl-tags");
  private readonly cardRow = div("brawl-cards");
  private readonly banner = div("brawl-banner");
  private readonly note = div("brawl-note");
  private readonly clock = div("brawl-clock");
  private readonly notice = div("brawl-notice");
  private readonly readout = new Readout();
  private readonly root = div(
    "brawl-hud",
    this.edges,
    this.tagLayer,
    this.curtain.root,
    div("brawl-head", this.clock, this.notice, this.readout.root),
    this.note,
    this.cardRow,
    this.banner,
  );
  private readonly cards: Roster<Card>;
  private readonly tags: Roster<Tag>;
  private readonly rows = new Roster((entrant) => new ReadoutRow(this.readout.rows, entrant));
  private isShared = false;
  private notices = { count: 0, untilTick: 0 };

  constructor(container: HTMLElement, faces: Faces) {
    const { cardRow, tagLayer, underCards } = this;
    const faceOf = ({ actor, side }: Entrant): HTMLElement => faces.of(actor.kind, seatColour(side));
    this.cards = new Roster(
      (entrant) => new Card(cardRow, entrant, roleOf(entrant, this.isShared), faceOf(entrant)),
    );
    this.tags = new Roster(
      (entrant) => new Tag(tagLayer, entrant, tagTextOf(entrant, this.isShared), faceOf(entrant)),
    );
    tagLayer.ariaHidden = "true";
    for (const spoken of [this.banner, this.note, this.notice]) spoken.role = "status";
    container.append(this.root);
    this.clear();
    // Measuring in a frame would force a layout. The row's padding changes when it moves, so that is seen too.
    new ResizeObserver(() => {
      const isAbove = cardRow.offsetTop === 0;
      underCards.top = isAbove ? cardRow.offsetHeight : 0;
      underCards.bottom = isAbove ? 0 : cardRow.offsetHeight;
    }).observe(cardRow);
  }

  /** How many pixels of the screen a fight should keep clear of. */
  get covered(): { readonly top: number; readonly bottom: number } {
    const { top, bottom } = this.underCards;
    return { top: Math.max(top, this.keyHelp.bottom), bottom };
  }

  show(
    scene: BrawlScene,
    entrants: readonly Entrant[],
    picture: Picture,
    { calm, problems, awaited }: HudOptions,
  ): void {
    const match = scene.get(scene.root, Match);
    const rules = scene.get(scene.root, Rules);
    const tick = clockOf(match, scene.tick);
    const trains = rules.mode === "training";
    const actors = entrants.map(({ actor }) => actor);
    const tallyOf = ({ actor, side }: Entrant): Tally =>
      rules.mode === "stock"
        ? { lives: actor.score.lives }
        : trains
          ? undefined
          : { points: pointsOf(actors, side) };
    this.isShared = scene.localSeats.length > 1;
    this.showCalm(calm);
    this.keyHelp.follow();
    this.curtain.show(awaited);
    this.keepOnly(entrants);
    for (const entrant of entrants) {
      const { seat, actor } = entrant;
      const { body, kind } = actor;
      const card = this.cards.of(entrant);
      const tagged = !actor.is("out") && match.endTick === 0;
      card.show(entrant, tallyOf(entrant));
      this.tags
        .of(entrant)
        .show(tagged ? placeTag(picture, seat, body.x, body.y, kind.body.height) : undefined);
      if (trains) this.rows.of(entrant).show(entrant, card.combo);
    }
    this.readout.show(trains ? match : undefined);
    this.showBanner(bannerOf(match, rules, tick));
    this.showClock(clockTextOf(match, rules, tick));
    this.showNote(noteOf(match, entrants, scene.localSeats.length > 0));

    const notices = [...problems, ...scene.content.scripts.faults(scene).map(faultTextOf)];
    if (notices.length !== this.notices.count)
      this.notices = { count: notices.length, untilTick: tick + NOTICE_TICKS };
    this.showNotice(trains || tick < this.notices.untilTick ? notices.slice(-3).join("\n") : "");
  }

  /** Lights up the edges of the screen for a moment. */
  flash(colour: string): void {
    this.edges.style.color = colour;
    flourish(this.edges, [{ opacity: 0.6, visibility: "visible" }, { visibility: "visible" }], 450);
  }

  clear(): void {
    this.keepOnly([]);
    this.readout.show(undefined);
    this.curtain.show(undefined);
    this.notices = { count: 0, untilTick: 0 };
    for (const show of [this.showBanner, this.showNote, this.showClock, this.showNotice]) show("");
  }

  private keepOnly(entrants: readonly Entrant[]): void {
    for (const roster of [this.cards, this.tags, this.rows]) roster.keepOnly(entrants);
    this.showCount(entrants.length);
  }

  private readonly showCalm = onChange<boolean>((calm) => {
    this.root.classList.toggle("brawl-calm", calm);
  });

  private readonly showCount = onChange<number>((count) => {
    this.root.classList.toggle("brawl-crowded", count > 4);
    this.root.style.setProperty("--count", String(Math.max(1, count)));
  });

  private readonly showBanner = onChange<string>((text) => {
    const { banner } = this;
    banner.textContent = text;
    banner.dataset.kind = text.endsWith("!")
      ? "shout"
      : text.length > 1
        ? "long"
        : this.clock.textContent?.startsWith("0:")
          ? "faint"
          : "count";
    if (text) flourish(banner, [{ scale: 1.9, opacity: 0.2 }, { scale: 0.94, offset: 0.6 }, {}], 220);
  });

  private readonly showClock = onChange<string>((text) => {
    this.clock.textContent = text;
    this.clock.classList.toggle("brawl-urgent", !/^(0:[1-5]|[1-9])/.test(text));
  });

  private readonly showNote = onChange<string>((text) => {
    this.note.textContent = text;
  });

  private readonly showNotice = onChange<string>((text) => {
    this.notice.textContent = text;
  });
}
