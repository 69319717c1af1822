import type { Chosen } from "trifulca";
import {
  type Frame,
  type Renderer,
  type Sequel,
  Speaker,
  stopwatchText,
  type Tune,
  type ViewContext,
} from "trifulca/client";
import { Clock, Progress } from "../rules/components.ts";
import type { input } from "../rules/input.ts";
import type { Content, Level } from "../rules/level/level.ts";
import { levelOf } from "../rules/world.ts";
import { Diorama } from "./menus/diorama.ts";
import { logo } from "./menus/logo.ts";
import type { Room } from "./menus/room.ts";
import { setupScreen } from "./menus/setup-screen.ts";
import { thumbnail } from "./menus/thumbnail.ts";
import { Painter } from "./paint/painter.ts";
import { Playing } from "./playing.ts";
import type { BlocksScene } from "./sight.ts";
import { SOUNDS } from "./sounds.ts";
import { Stage } from "./stage.ts";

export const TUNE = "theme.json";

export class BlocksRenderer implements Renderer<typeof input, Content> {
  readonly logo = logo;
  private readonly context: ViewContext<Content>;
  private readonly speaker: Speaker;
  private readonly painter: Painter;
  private readonly diorama = new Diorama();
  private readonly stages = new Map<Level, Stage>();
  private match: { readonly number: number; readonly playing: Playing } | undefined;

  constructor(context: ViewContext<Content>, tune: Tune | undefined) {
    this.context = context;
    this.painter = new Painter(context.container);
    this.speaker = new Speaker(context.settings);
    this.speaker.setTune(tune);
  }

  draw(scene: BlocksScene | undefined, frame: Frame): void {
    // Between one level and the next there is no scene for a moment, and the last picture stays.
    if (!scene && this.match && frame.phase === "playing") return;
    if (!scene || this.match?.number !== frame.match) {
      this.match?.playing.hud.root.remove();
      this.match = undefined;
    }
    if (!scene) {
      this.diorama.draw(this.painter, frame);
      return;
    }
    if (!this.match) {
      const level = levelOf(scene);
      this.match = { number: frame.match, playing: new Playing(level, this.stageOf(level), this.speaker) };
      this.context.container.append(this.match.playing.hud.root);
    }
    this.match.playing.draw(this.painter, scene, frame);
  }

  /** The tune is read once, so a change to it reloads the page. */
  refresh(paths: readonly string[]): boolean {
    this.stages.clear();
    return !paths.includes(TUNE);
  }

  setup(room: Room): HTMLElement {
    const { content, bestTimes } = this.context;
    const catalogue = {
      levels: content.levels,
      bestTimes,
      thumbnail: (level: Level) => thumbnail(level, this.stageOf(level)),
    };
    return setupScreen(room, catalogue, () => this.onMenu());
  }

  sequel({ level }: Chosen): Sequel | undefined {
    const { levels } = this.context.content;
    const next = levels
      .slice(levels.findIndex(({ name }) => name === level) + 1)
      .find(({ mode }) => mode === "race");
    return next && { label: `Next: ${next.title}`, options: { level: next.name } };
  }

  summary(scene: BlocksScene, seat: number): string {
    const player = scene.player(seat);
    const [progress, clock] = [player && scene.find(player.entity, Progress), scene.find(scene.root, Clock)];
    if (!progress?.homeTick || !clock) return "";
    const { homeTick, deaths } = progress;
    const falls = deaths === 0 ? "no falls" : deaths === 1 ? "1 fall" : `${deaths} falls`;
    return `${stopwatchText(Math.max(1, homeTick - clock.startTick))}, ${falls}`;
  }

  onMenu(): void {
    this.speaker.play(SOUNDS.menu);
  }

  private stageOf(level: Level): Stage {
    const stage = this.stages.get(level) ?? Stage.of(level, this.context.assets);
    this.stages.set(level, stage);
    return stage;
  }
}
