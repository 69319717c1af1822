import { Color, Scene } from "three";
import { TICKS_PER_SECOND } from "trifulca";
import { type Frame, type MenuCue, type Renderer, Speaker, type ViewContext } from "trifulca/client";
import {
  arenaOf,
  type Content,
  clockOf,
  type Input,
  Match,
  placesOf,
  Rules,
  Score,
  type Stage,
  stageOf,
} from "../rules/index.ts";
import type { Viewport } from "./camera/framing.ts";
import { Lens } from "./camera/lens.ts";
import { acrossOf, shownNear } from "./camera/picture.ts";
import { castOf, includeBreaks, includeWarnings, layoutOf, victoryBox } from "./cast.ts";
import { Effects } from "./effects/effects.ts";
import { seatTint } from "./effects/tints.ts";
import { Faces } from "./fighters/faces.ts";
import { fightingLook } from "./fighters/look.ts";
import { StandingFigure } from "./fighters/standing-figure.ts";
import { summaryOf } from "./hud/announcements.ts";
import { Hud } from "./hud/hud.ts";
import type { Library } from "./library.ts";
import { Ground } from "./match/ground.ts";
import { Podium, titleBox, titleLook } from "./match/line-up.ts";
import { Things } from "./match/things.ts";
import { Gallery } from "./menus/gallery.ts";
import { logo } from "./menus/logo.ts";
import type { Room } from "./menus/room.ts";
import { setupScreen } from "./menus/setup-screen.ts";
import { type BrawlScene, type Entrant, entrantsOf, Roster } from "./roster.ts";
import type { Screen } from "./screen/screen.ts";
import { Music } from "./sound/music.ts";
import { Soundtrack } from "./sound/soundtrack.ts";
import { Capsules } from "./training/capsules.ts";

/** The three things that can be on screen. The camera cuts between them. */
type Act = "title" | "fight" | "results";

const MOST_TITLE_FIGHTERS = 4;
/** A link straight into a match is seldom kept waiting this long, and so fetches no stage but its own. */
const BACKDROP_WAIT_SECONDS = 1;
/** The other stages are fetched once a fight is this old, so that the next match need not wait. */
const PREFETCH_SECONDS = 15;
/** A curtain hides a stage whose art is on its way until this long before the fight, or briefly for a late joiner. */
const CURTAIN_LEAD_TICKS = 40;
const LATE_CURTAIN_SECONDS = 0.5;
const LONGEST_STEP_SECONDS = 0.1;

function viewportOf({ width, height }: Frame, right = 0, bottom = 0, top = 0): Viewport {
  return { width, height, covered: { left: 0, right, bottom, top } };
}

/** Draws each frame: fighters idling on a stage until there is a match, then the fight, then its line-up. */
export class BrawlRenderer implements Renderer<Input, Content> {
  private readonly world = new Scene();
  private readonly lens = new Lens();
  private content: Content;
  private readonly ground: Ground;
  private readonly figures: Roster<StandingFigure>;
  private idlers: StandingFigure[];
  private readonly effects: Effects;
  private readonly things: Things;
  private readonly capsules: Capsules;
  private readonly faces: Faces;
  private readonly music: Music;
  private readonly hud: Hud;
  private readonly soundtrack: Soundtrack;
  private gallery: Gallery;
  /** That of the last match, which the title goes on showing. */
  private stage: Stage | undefined;
  /** Until it aborts, the set-up screen covers the picture, and none is drawn. */
  private setupSignal = AbortSignal.abort();
  private act: Act = "title";
  private match = 0;
  /** The match's clock in the last frame. */
  private time = 0;
  /** These two stand still when the match is paused. */
  private seconds = 0;
  private actSeconds = 0;

  constructor(
    private readonly context: ViewContext<Content>,
    private readonly screen: Screen,
    private readonly library: Library,
  ) {
    const { container, content, assets, settings } = context;
    const { world } = this;
    this.content = content;
    world.background = new Color(0x12142b);
    this.ground = new Ground(world, library);
    this.figures = new Roster(
      ({ actor, side }) => new StandingFigure(world, library, actor.kind, seatTint(side)),
    );
    this.idlers = this.newIdlers();
    this.faces = new Faces(library, [...content.fighters.values()]);
    this.music = new Music(assets, (problem) => library.problems.push(problem));
    this.hud = new Hud(container, this.faces);
    this.effects = new Effects(world, this.lens, (colour) => this.hud.flash(colour));
    this.things = new Things(world, library, this.effects);
    this.capsules = new Capsules(world);
    this.gallery = new Gallery(content, assets, this.faces);
    this.soundtrack = new Soundtrack(new Speaker(settings), this.music, (x, y) =>
      acrossOf(this.lens.picture, x, y),
    );
  }

  draw(scene: BrawlScene | undefined, frame: Frame): void {
    if (!this.setupSignal.aborted) this.soundtrack.follow(scene, frame);
    if (!this.setupSignal.aborted || frame.width === 0 || frame.height === 0) return;
    const { quality, reducedMotion } = frame.settings;
    const decided = scene !== undefined && scene.get(scene.root, Match).endTick !== 0;
    this.enter(!scene ? "title" : decided && frame.phase === "finished" ? "results" : "fight", frame.match);
    const deltaSeconds = this.advance(scene, frame);
    this.lens.reducedMotion = reducedMotion;
    this.library.shading.quality = quality;

    const entrants = scene ? entrantsOf(scene) : [];
    this.figures.keepOnly(entrants);
    if (!scene) this.drawTitle(frame);
    else if (this.act === "fight") this.drawFight(scene, entrants, frame, deltaSeconds);
    else this.drawResults(scene, entrants, frame);
    this.soundtrack.follow(scene, frame);
    this.ground.animate(this.seconds, reducedMotion);
    this.effects.draw(deltaSeconds, frame.settings);
    this.screen.render(this.world, this.lens.picture, quality);
  }

  /** A fighter or a stage that comes or goes reloads the page, as does a file that goes. */
  async refresh(paths: readonly string[]): Promise<boolean> {
    const { content, assets } = this.context;
    const names = ({ fighters, stages }: Content): string =>
      [...fighters.keys(), "", ...stages.keys()].join("/");
    if (names(content) !== names(this.content) || !paths.every((path) => assets.paths.includes(path)))
      return false;
    const art = paths.filter((path) => !/\.lua$|\/(fighter|music)\.json$/.test(path));
    const folders = [...new Set(art.map((path) => path.split("/", 2).join("/")))];
    await this.library.refresh(folders, content);
    this.music.forget(paths);
    this.faces.take([...content.fighters.values()].filter(({ folder }) => folders.includes(folder)));
    if (folders.length > 0) this.figures.keepOnly([]);
    for (const idler of this.idlers) idler.dispose();
    this.content = content;
    this.stage = [...content.stages.values()].find(({ folder }) => folder === this.stage?.folder);
    this.idlers = this.newIdlers();
    this.gallery = new Gallery(content, assets, this.faces);
    return true;
  }

  logo(): HTMLElement {
    return logo();
  }

  setup(room: Room): HTMLElement {
    this.setupSignal = room.signal;
    // The chosen stage's art is fetched while people pick, so that the countdown needs no curtain.
    room.onChange(() => {
      const stage = this.content.stages.get(room.options.stage);
      if (stage) this.library.scenery(stage);
    });
    return setupScreen(room, this.gallery, (cue) => this.onMenu(cue));
  }

  onMenu(cue: MenuCue): void {
    this.soundtrack.menu(cue);
  }

  summary(scene: BrawlScene, seat: number): string {
    const player = scene.player(seat);
    const score = player && scene.find(player.entity, Score);
    return score ? summaryOf(score) : "";
  }

  private newIdlers(): StandingFigure[] {
    return [...this.content.fighters.values()]
      .slice(0, MOST_TITLE_FIGHTERS)
      .map((kind, index) => new StandingFigure(this.world, this.library, kind, seatTint(index)));
  }

  private enter(act: Act, match: number): void {
    if (act === this.act && match === this.match) return;
    this.act = act;
    this.match = match;
    this.actSeconds = 0;
    this.lens.cut();
    for (const part of [this.effects, this.things, this.capsules, this.hud]) part.clear();
    this.ground.clearProps();
    for (const idler of this.idlers) idler.show(undefined, 0);
  }

  /** How far the picture moves on in this frame. While training is stopped, that is by its single steps. */
  private advance(scene: BrawlScene | undefined, frame: Frame): number {
    const match = scene?.get(scene.root, Match);
    const time = scene && match ? clockOf(match, scene.time) : 0;
    const stepped = Math.max(0, Math.min(LONGEST_STEP_SECONDS, (time - this.time) / TICKS_PER_SECOND));
    const deltaSeconds = frame.paused ? 0 : match?.stopped ? stepped : frame.deltaSeconds;
    this.time = time;
    this.seconds += deltaSeconds;
    this.actSeconds += deltaSeconds;
    return deltaSeconds;
  }

  private drawTitle(frame: Frame): void {
    const { stages } = this.content;
    if (frame.phase === "title" || this.actSeconds > BACKDROP_WAIT_SECONDS) {
      this.stage ??= stages.get("skyruin") ?? [...stages.values()][0];
    }
    const { stage } = this;
    if (!stage || !this.library.scenery(stage)) {
      this.ground.hide();
      this.lens.follow({ left: -1, right: 1, bottom: -1, top: 1 }, viewportOf(frame), 0);
      this.lens.cut();
      return;
    }
    const layout = layoutOf(stage);
    const time = this.seconds * TICKS_PER_SECOND;
    const calm = frame.settings.reducedMotion;
    this.ground.show(stage, stage.terrain.uncut, calm ? 0 : time);
    for (const [index, idler] of this.idlers.entries()) {
      idler.show(titleLook(layout, idler.kind, index, time), frame.deltaSeconds);
    }
    this.lens.follow(titleBox(layout, calm ? 0 : this.seconds), viewportOf(frame), frame.deltaSeconds);
  }

  private drawFight(
    scene: BrawlScene,
    entrants: readonly Entrant[],
    frame: Frame,
    deltaSeconds: number,
  ): void {
    const { time, hud, library } = this;
    const { stage, terrain, solids } = arenaOf(scene);
    const calm = frame.settings.reducedMotion;
    this.stage = stage;
    const match = scene.get(scene.root, Match);
    const closeUp = calm ? undefined : victoryBox(match, entrants, time);
    const { box, locals } = closeUp ? { box: closeUp, locals: [] } : castOf(layoutOf(stage), entrants);
    if (!closeUp) for (const widen of [includeWarnings, includeBreaks]) widen(box, scene);
    const viewport = viewportOf(frame, 0, hud.covered.bottom, hud.covered.top);
    // The countdown shows everyone where they stand, in one view.
    const picture = this.lens.follow(box, viewport, deltaSeconds, time < match.startTick ? [] : locals);

    const mayWait = time < match.startTick - CURTAIN_LEAD_TICKS || this.actSeconds < LATE_CURTAIN_SECONDS;
    const awaited = !library.scenery(stage) && library.isComing(stage) && mayWait ? stage : undefined;
    if (awaited) this.ground.hide();
    else this.ground.show(stage, terrain, time);
    this.ground.showProps(scene, stage, time);
    library.things(stage);
    for (const entrant of entrants) {
      const { actor } = entrant;
      library.things(actor.kind);
      this.figures
        .of(entrant)
        .show(fightingLook(actor, time, calm), deltaSeconds, solids, this.ground.mayHide(actor));
    }
    this.effects.follow(scene, entrants, time, calm);
    this.things.show(scene, time);
    if (scene.get(scene.root, Rules).mode === "training") this.capsules.show(scene, entrants);
    hud.show(scene, entrants, picture, { calm, problems: library.problems, awaited });
    if (this.actSeconds > PREFETCH_SECONDS)
      for (const other of this.content.stages.values()) library.scenery(other);
  }

  private drawResults(scene: BrawlScene, entrants: readonly Entrant[], frame: Frame): void {
    const { deltaSeconds, width, height, uncovered } = frame;
    const stage = stageOf(scene);
    const layout = layoutOf(stage);
    const places = placesOf(scene)
      .map((seats) => seats.filter((seat) => entrants.some((entrant) => entrant.seat === seat)))
      .filter((seats, index) => index === 0 || seats.length > 0);
    const lineUp = places.flat().flatMap((seat) => entrants.filter((entrant) => entrant.seat === seat));
    const winners = places[0]?.length ?? 0;
    const time = this.actSeconds * TICKS_PER_SECOND;
    this.ground.show(stage, stage.terrain.uncut, 0);
    const podium = new Podium(
      layout,
      lineUp.map(({ actor }) => actor.kind),
      winners,
    );
    for (const entrant of entrants) {
      this.figures.of(entrant).show(podium.look(lineUp.indexOf(entrant), time), deltaSeconds);
    }
    const { box } = podium;
    const viewport = viewportOf(frame, width - uncovered.width, height - uncovered.height);
    const picture = this.lens.follow(box, viewport, deltaSeconds);
    if (winners > 0 && !frame.settings.reducedMotion) {
      this.effects.celebrate(shownNear(picture, box.left, box.top), deltaSeconds);
    }
  }
}
