import { TICKS_PER_SECOND } from "trifulca";
import type { Frame, Renderer, ViewContext } from "trifulca/client";
import { type Content, type Input, Match, placesOf, Score, type Stage, stageOf } from "../rules/index.ts";
import type { Box, Viewport } from "./camera/framing.ts";
import { Lens, type LocalPlayer } from "./camera/lens.ts";
import { shownNear, type View } from "./camera/picture.ts";
import { closeUpBox, stageBox } from "./camera/subjects.ts";
import { castOf, KO_LINGER_TICKS } from "./cast.ts";
import { Effects } from "./effects/effects.ts";
import { Figure } from "./fighters/figure.ts";
import { fightingLook, podiumLook, podiumOf, podiumOffset } from "./fighters/look.ts";
import { summaryOf } from "./hud/announcements.ts";
import { Hud } from "./hud/hud.ts";
import type { Models } from "./models.ts";
import type { Quality } from "./quality.ts";
import { type BrawlScene, type Entrant, entrantsOf, Roster } from "./roster.ts";
import { Setting } from "./scenery/setting.ts";
import type { Screen } from "./screen/screen.ts";
import { seatColour } from "./seat-colours.ts";

/** The three things that can be on screen. The camera cuts between them. */
type Act = "stage" | "fight" | "results";

function viewportOf({ width, height }: Pick<Frame, "width" | "height">, right = 0, bottom = 0): Viewport {
  return { width, height, covered: { left: 0, right, bottom, top: 0 } };
}

function besideResults(frame: Frame): Viewport {
  return viewportOf(frame, frame.width - frame.uncovered.width, frame.height - frame.uncovered.height);
}

/** Draws each frame: the empty stage until there is a match, then the fight, then the line-up for its results. */
export class BrawlRenderer implements Renderer<Input, Content> {
  private readonly lens = new Lens();
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly screen: Screen;
  private readonly quality: Quality;
  private readonly setting: Setting;
  private readonly figures: Roster<Figure>;
  private readonly effects: Effects;
  private readonly hud: Hud;
  private stage: Stage;
  private act: Act = "stage";
  private match = 0;
  /** The match's own clock stands still during the results. */
  private actSeconds = 0;

  constructor({ container, content, quality }: ViewContext<Content>, screen: Screen, models: Models) {
    const [stage] = content.stages.values();
    if (!stage) throw new Error("Brawl has no stage to show");
    this.stage = stage;
    this.screen = screen;
    this.quality = quality;
    this.setting = new Setting(models, quality);
    const { world } = this.setting;
    this.figures = new Roster(({ kind, seat }) => new Figure(world, models(kind), seatColour(seat), quality));
    this.effects = new Effects(world, this.lens);
    this.hud = new Hud(container);

    // Drawing each model once compiles its shaders now, and not in the countdown. The stand-ins are hidden
    // and not disposed of, which would let the shaders go again.
    const standIns = [...content.fighters.values()].map(
      (kind) => new Figure(world, models(kind), "#fff", quality),
    );
    this.setting.show(stage);
    for (const standIn of standIns) standIn.show(podiumLook(stage, 0, true, 0), stage, 0);
    this.aim(stageBox(stage), viewportOf({ width: 1, height: 1 }), 0);
    this.effects.draw(0);
    this.render();
    for (const standIn of standIns) standIn.show(undefined, stage, 0);
    this.lens.cut();
  }

  draw(scene: BrawlScene | undefined, frame: Frame): void {
    if (frame.width === 0 || frame.height === 0) return;
    const decided = scene !== undefined && scene.get(scene.root, Match).endTick !== 0;
    this.enter(!scene ? "stage" : decided && frame.phase === "finished" ? "results" : "fight", frame.match);
    this.actSeconds += frame.deltaSeconds;
    this.lens.reducedMotion = this.reducedMotion.matches;
    if (scene) this.stage = stageOf(scene);
    this.setting.show(this.stage);

    const entrants = scene ? entrantsOf(scene) : [];
    this.figures.keepOnly(entrants);
    if (!scene) this.aim(stageBox(this.stage), viewportOf(frame), frame.deltaSeconds);
    else if (this.act === "fight") this.drawFight(scene, entrants, frame);
    else this.drawResults(scene, entrants, frame);
    this.effects.draw(frame.deltaSeconds);
    this.render();
  }

  summary(scene: BrawlScene, seat: number): string {
    const player = scene.player(seat);
    const score = player && scene.find(player.entity, Score);
    return score ? summaryOf(score) : "";
  }

  private enter(act: Act, match: number): void {
    if (act === this.act && match === this.match) return;
    if (act === "results" || this.act === "results") this.lens.cut();
    this.act = act;
    this.match = match;
    this.actSeconds = 0;
    this.effects.clear();
    this.hud.clear();
  }

  private drawFight(scene: BrawlScene, entrants: readonly Entrant[], frame: Frame): void {
    const { stage } = this;
    const { endTick } = scene.get(scene.root, Match);
    const over = endTick !== 0 && scene.time > endTick + KO_LINGER_TICKS;
    const winner = over ? entrants.find(({ score }) => score.lives > 0) : undefined;
    const { box, locals } = winner
      ? { box: closeUpBox(winner.body.x, winner.body.y, 2.5), locals: [] }
      : castOf(stage, entrants, scene.time);
    const viewport = viewportOf(frame, 0, this.hud.coveredPixels);
    this.aim(box, viewport, frame.deltaSeconds, locals);
    for (const entrant of entrants) {
      this.figures.of(entrant).show(fightingLook(entrant, scene.time), stage, frame.deltaSeconds);
    }
    this.effects.follow(scene, entrants);
    this.hud.show(scene, entrants, this.lens.picture);
  }

  private drawResults(scene: BrawlScene, entrants: readonly Entrant[], frame: Frame): void {
    const { stage } = this;
    const { deltaSeconds } = frame;
    const order = placesOf(scene).flat();
    for (const entrant of entrants) {
      const rank = order.indexOf(entrant.seat);
      const won = entrant.score.lives > 0;
      const look = rank < 0 ? undefined : podiumLook(stage, rank, won, this.actSeconds * TICKS_PER_SECOND);
      this.figures.of(entrant).show(look, stage, deltaSeconds);
    }
    const { x, y } = podiumOf(stage);
    const box = closeUpBox(x, y, Math.max(2.6, Math.abs(podiumOffset(order.length - 1)) + 0.6));
    this.aim(box, besideResults(frame), deltaSeconds);
    if (entrants.some(({ score }) => score.lives > 0))
      this.effects.celebrate(x, shownNear(this.lens.picture, x, y).top, deltaSeconds);
  }

  private aim(box: Box, viewport: Viewport, deltaSeconds: number, locals?: readonly LocalPlayer[]): void {
    this.lens.follow(box, viewport, deltaSeconds, locals);
  }

  private render(): void {
    const { setting, quality } = this;
    const { picture } = this.lens;
    const beforeView = (view: View): void => setting.follow(view);
    this.screen.render(setting.world, picture, { quality, beforeView });
  }
}
