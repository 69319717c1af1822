import type { Frame, Sides, Speaker } from "trifulca/client";
import { Clock, Progress } from "../rules/components.ts";
import type { Level } from "../rules/level/level.ts";
import { Bearings } from "./bearings.ts";
import { type Actor, actorsIn, Cast } from "./cast.ts";
import { Following } from "./following.ts";
import { changingFittings, fixedFittings } from "./furniture.ts";
import { Happenings } from "./happenings.ts";
import { Hud } from "./hud.ts";
import { paintMarkers } from "./paint/markers.ts";
import type { Painter } from "./paint/painter.ts";
import type { BlocksScene } from "./sight.ts";
import { SOUNDS } from "./sounds.ts";
import type { Stage } from "./stage.ts";

/** In units: how far a view may look past a level's sides, and over its top, where one can still jump. */
const MARGIN = 1;
const TOP_MARGIN = 4;
const HUD_PIXELS = 48;
/** Held upright, a phone has its touch controls across the whole foot of the picture. */
const THUMBS_PIXELS = 170;

function litCheckpoints(scene: BlocksScene, actors: readonly Actor[]): Map<number, string> {
  const lit = new Map<number, string>();
  for (const { seat, colour, isLocal } of actors) {
    const player = scene.player(seat);
    const progress = player && scene.find(player.entity, Progress);
    if (progress && (isLocal || scene.localSeats.length === 0)) lit.set(progress.checkpoint, colour);
  }
  return lit;
}

function coveredIn({ width, height, uncovered }: Frame): Sides {
  const hasThumbs = height > width && document.documentElement.classList.contains("tf-touching");
  const bottom = Math.max(height - uncovered.height, hasThumbs ? THUMBS_PIXELS : 0);
  return { left: 0, top: 0, right: width - uncovered.width, bottom };
}

/** One match on the screen. */
export class Playing {
  readonly hud: Hud;
  private readonly level: Level;
  private readonly stage: Stage;
  private readonly speaker: Speaker;
  private readonly cast = new Cast();
  private readonly following = new Following();
  private readonly bearings = new Bearings();
  private readonly happenings: Happenings;
  private seconds = 0;
  private hasFollowed = false;
  private wasOver: boolean | undefined;

  constructor(level: Level, stage: Stage, speaker: Speaker) {
    this.level = level;
    this.stage = stage;
    this.speaker = speaker;
    this.hud = new Hud(level);
    this.happenings = new Happenings(speaker, this.cast);
  }

  draw(painter: Painter, scene: BlocksScene, frame: Frame): void {
    const { level, stage, cast, happenings } = this;
    const isCalm = frame.settings.reducedMotion;
    const seconds = frame.paused ? 0 : frame.deltaSeconds;
    if (!isCalm) this.seconds += seconds;
    const actors = actorsIn(scene);
    const eyes = actors.filter(({ isLocal }) => isLocal);
    // Only in tag does the host stop telling of what is far away.
    const sighted = level.mode === "tag" ? eyes : [];
    const followed = this.following.update(actors, seconds, isCalm);
    if (!this.hasFollowed) painter.screen.cut();
    this.hasFollowed ||= followed.length > 0;
    const mean = (axis: "x" | "y"): number =>
      followed.reduce((sum, each) => sum + each[axis] / followed.length, 0);
    happenings.update(scene, actors, { x: mean("x"), y: mean("y") }, seconds, isCalm);

    const picture = {
      seconds: this.seconds,
      fittings: [
        ...fixedFittings(level, litCheckpoints(scene, actors), happenings.recoilAt),
        ...changingFittings(scene, level, sighted),
      ],
      figures: cast.figures(actors, sighted, seconds, isCalm),
      balls: cast.balls(scene, sighted, seconds),
    };
    const { left, right, top, bottom } = level.bounds;
    const bounds = {
      left: left - MARGIN,
      right: right + MARGIN,
      top: top + TOP_MARGIN,
      bottom: Math.min(bottom, ...level.starts.map(({ y }) => y - 2 * MARGIN)),
    };
    const covered = coveredIn(frame);
    const { particles, flashes } = happenings;
    const regions = painter.paint({ stage, picture, particles, flashes }, followed, {
      ...frame,
      bounds,
      covered,
    });
    const free = {
      left: 0,
      top: HUD_PIXELS,
      right: frame.width - covered.right,
      bottom: frame.height - covered.bottom,
    };
    paintMarkers(painter.screen.pen, regions, this.bearings.marks(scene, level, actors, eyes), free);
    this.hud.update(scene, actors);

    const isOver = Boolean(scene.find(scene.root, Clock)?.endTick);
    if (isOver && this.wasOver === false) this.speaker.play(SOUNDS.finish, { duck: 0.7 });
    this.wasOver = isOver;
  }
}
