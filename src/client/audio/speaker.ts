import { Mixer, type PlayOptions, type Volumes } from "./mixer.ts";
import type { Sound } from "./sound.ts";
import type { Tune } from "./tune.ts";

const BEAT_MS = 100;
/** Browsers differ in which of these lets a page make sound. */
const PRESSES = ["keydown", "pointerdown", "pointerup", "touchend"];

/**
 * A page's sound. It stays silent until the player first presses something, while the tab is hidden, and for
 * good where there is no audio; its methods can be called all the same.
 */
export class Speaker {
  private readonly volumes: Volumes;
  private readonly closing = new AbortController();
  private timer: ReturnType<typeof setInterval> | undefined;
  private output: { readonly context: AudioContext; readonly mixer: Mixer } | undefined;
  private tune: Tune | undefined;

  /** Give it the view's `settings`, whose volumes it follows. */
  constructor(settings: Volumes) {
    this.volumes = settings;
    if (typeof AudioContext === "undefined") return;
    const listening = { capture: true, signal: this.closing.signal };
    for (const type of PRESSES) addEventListener(type, () => this.wake(true), listening);
    document.addEventListener(
      "visibilitychange",
      () => {
        this.output?.mixer.setMuted(document.hidden);
        this.wake(false);
      },
      listening,
    );
    this.timer = setInterval(() => this.beat(), BEAT_MS);
  }

  /** Plays an effect now, or never: one that cannot be heard is not kept for later. */
  play(sound: Sound, options?: PlayOptions): void {
    if (this.output?.context.state === "running" && !document.hidden) this.output.mixer.play(sound, options);
  }

  /** Cross-fades to a tune, or with none to silence. The one that is playing goes on, so call it every frame. */
  setTune(tune: Tune | undefined, fadeSeconds = 0.6): void {
    this.tune = tune;
    this.output?.mixer.setTune(tune, fadeSeconds);
  }

  /** Falls silent for good. */
  close(): void {
    this.closing.abort();
    clearInterval(this.timer);
    this.output?.context.close().catch(() => {});
    this.output = undefined;
  }

  private beat(): void {
    // A gamepad's press fires no event, and neither does one from before the game had loaded.
    if (!this.output) this.wake(false);
    // By now the mute has faded. The clock stops too, so the tune goes on from where it was.
    else if (document.hidden) this.output.context.suspend().catch(() => {});
    else this.output.mixer.update();
  }

  /** A context that is made before the browser allows sound logs a warning, so this asks first. */
  private wake(isPress: boolean): void {
    if (document.hidden || !(navigator.userActivation?.hasBeenActive ?? (isPress || this.output))) return;
    try {
      if (!this.output) {
        const context = new AudioContext();
        this.output = { context, mixer: new Mixer(context, this.volumes) };
        this.output.mixer.setTune(this.tune, 0);
      }
      if (!isPress || this.output.context.state !== "running") this.output.context.resume().catch(() => {});
    } catch {
      this.close();
    }
  }
}
