import type { Frame, MenuCue, Scene, Speaker, Tune } from "trifulca/client";
import { type Content, clockOf, type Input, Match, stageOf } from "../../rules/index.ts";
import type { Ear } from "./ear.ts";
import { hearEffects } from "./hear-effects.ts";
import { MatchListener } from "./match-listener.ts";
import type { Music } from "./music.ts";
import { MENU } from "./signals.ts";

/** The pan at the screen's edge. Nothing is in one ear alone. */
const WIDEST_PAN = 0.7;
/** A sound of the fight is up to this much higher or lower each time, so that repeats do not grate. */
const PITCH_SPREAD = 0.04;
/** Between the fanfare and the theme. */
const BREATH_SECONDS = 1.5;
/** The music outlasts the fight by this much, so that an end which a rollback takes back does not restart it. */
const DOUBT_TICKS = 15;

/** All that Brawl sounds like. */
export class Soundtrack {
  private readonly ear: Ear;
  private listener: MatchListener;
  private match = 0;
  private resultsSeconds = 0;

  /** `across` says where a point of the play plane is on the screen, from 0 at the left to 1 at the right. */
  constructor(
    private readonly speaker: Pick<Speaker, "play" | "setTune">,
    private readonly music: Music,
    across: (x: number, y: number) => number,
  ) {
    this.ear = {
      at: (x, y, sound, options) =>
        speaker.play(sound, {
          ...options,
          pan: WIDEST_PAN * Math.max(-1, Math.min(1, 2 * across(x, y) - 1)),
          pitch: (options?.pitch ?? 1) * (1 + PITCH_SPREAD * (2 * Math.random() - 1)),
        }),
      call: (sound, options) => speaker.play(sound, options),
    };
    this.listener = new MatchListener(this.ear);
  }

  /** Call it once a frame, after the camera has moved. */
  follow(
    scene: Scene<Input, Content> | undefined,
    frame: Pick<Frame, "match" | "phase" | "deltaSeconds">,
  ): void {
    if (frame.match !== this.match) this.listener = new MatchListener(this.ear);
    this.match = frame.match;
    this.resultsSeconds = frame.phase === "finished" ? this.resultsSeconds + frame.deltaSeconds : 0;
    this.speaker.setTune(this.tuneFor(scene, frame.phase));
    if (!scene || frame.phase !== "playing") return;
    hearEffects(scene, this.ear);
    this.listener.hear(scene);
  }

  menu(cue: MenuCue): void {
    this.speaker.play(MENU[cue]);
  }

  private tuneFor(scene: Scene<Input, Content> | undefined, phase: Frame["phase"]): Tune | undefined {
    const { music } = this;
    if (phase === "title" || phase === "waiting") return music.theme();
    // Asked for during the fight, it is there when the results come.
    const fanfare = music.fanfare();
    if (phase === "finished")
      return this.resultsSeconds < (fanfare?.introSeconds ?? 0) + BREATH_SECONDS ? fanfare : music.theme();
    if (!scene) return undefined;
    const match = scene.get(scene.root, Match);
    const isOver = match.endTick !== 0 && clockOf(match, scene.tick) > match.endTick + DOUBT_TICKS;
    return isOver ? undefined : music.of(stageOf(scene));
  }
}
