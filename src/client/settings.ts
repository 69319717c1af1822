import * as z from "zod/mini";
import { FrameWatch, hasGraphicsCard } from "./auto-quality.ts";
import { keep, kept } from "./storage.ts";

/** `basic` asks for the cheapest picture, for a machine with a weak graphics card or none. */
export type Quality = "basic" | "full";

/** What the player has set. Any of it may change between two frames. */
export interface Settings {
  readonly quality: Quality;
  /** Asks for no shaking, flashing or swooping. */
  readonly reducedMotion: boolean;
  /** From 0 to 1. */
  readonly effectsVolume: number;
  readonly musicVolume: number;
}

export const DEAD_ZONES = { min: 0.05, max: 0.5 };

const between = (min: number, max: number): z.ZodMiniNumber<number> =>
  z.number().check(z.minimum(min), z.maximum(max));

const Saved = z.object({
  version: z.literal(1),
  quality: z.enum(["auto", "basic", "full"]),
  /** Until it is set, the system's preference holds. */
  reducedMotion: z.optional(z.boolean()),
  effectsVolume: between(0, 1),
  musicVolume: between(0, 1),
  deadZone: between(DEAD_ZONES.min, DEAD_ZONES.max),
  fullscreen: z.boolean(),
});
type Saved = z.infer<typeof Saved>;

const DEFAULTS: Saved = {
  version: 1,
  quality: "auto",
  effectsVolume: 0.8,
  musicVolume: 0.6,
  deadZone: 0.2,
  fullscreen: false,
};

/** The settings of every game on this server, as this browser remembers them. */
export class SettingsStore implements Settings {
  private saved: Saved = Saved.safeParse(kept("localStorage", "settings")).data ?? DEFAULTS;
  /** What the address asks for. It holds until the player chooses, and is not remembered. */
  private forcedQuality: Quality | undefined;
  private hasCard: boolean | undefined;
  private readonly watch = new FrameWatch();
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor() {
    this.markPage();
    this.calm.addEventListener("change", () => this.markPage());
    document.addEventListener("fullscreenchange", () =>
      this.set({ fullscreen: document.fullscreenElement !== null }),
    );
    // A page may fill the screen only in answer to a press.
    for (const type of ["click", "keydown"]) {
      addEventListener(type, () => this.saved.fullscreen && this.setFullscreen(true), { once: true });
    }
  }

  get qualityChoice(): Saved["quality"] {
    return this.forcedQuality ?? this.saved.quality;
  }

  get quality(): Quality {
    if (this.qualityChoice !== "auto") return this.qualityChoice;
    // Asked only now, so that a game that never reads the quality never opens WebGL.
    this.hasCard ??= hasGraphicsCard();
    return this.hasCard && !this.watch.isPoor ? "full" : "basic";
  }

  get reducedMotion(): boolean {
    return this.saved.reducedMotion ?? this.calm.matches;
  }

  get effectsVolume(): number {
    return this.saved.effectsVolume;
  }

  get musicVolume(): number {
    return this.saved.musicVolume;
  }

  get deadZone(): number {
    return this.saved.deadZone;
  }

  forceQuality(quality: Quality | undefined): void {
    this.forcedQuality = quality;
  }

  set(change: Partial<Saved>): void {
    if (change.quality) this.forcedQuality = undefined;
    this.saved = { ...this.saved, ...change };
    keep("localStorage", "settings", this.saved);
    this.markPage();
  }

  /** The browser may refuse, which leaves things as they were. */
  setFullscreen(on: boolean): void {
    if (!document.fullscreenEnabled || on === (document.fullscreenElement !== null)) return;
    (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  }

  noteFrame(frameMs: number): void {
    if (this.qualityChoice === "auto") this.watch.add(frameMs);
  }

  private markPage(): void {
    document.documentElement.classList.toggle("tf-calm", this.reducedMotion);
  }
}

/** What a view gets: the same live values, as a plain object that can be spread and cannot be set. */
export function liveSettings(store: Settings): Settings {
  return {
    get quality() {
      return store.quality;
    },
    get reducedMotion() {
      return store.reducedMotion;
    },
    get effectsVolume() {
      return store.effectsVolume;
    },
    get musicVolume() {
      return store.musicVolume;
    },
  };
}
