import { type AnimationAction, type AnimationClip, AnimationMixer, type Object3D } from "three";
import { type ClipName, clipSeconds, clipWeight } from "./clip-timing.ts";

/** Poses a skeleton. It has no clock of its own, so a rollback or hitlag needs no special care. */
export class Animator {
  private readonly mixer: AnimationMixer;
  private readonly actions: ReadonlyMap<string, AnimationAction>;
  private current: AnimationAction | undefined;
  /** Held in its last pose while `current` fades in. */
  private previous: AnimationAction | undefined;

  constructor(root: Object3D, clips: readonly AnimationClip[]) {
    this.mixer = new AnimationMixer(root);
    this.actions = new Map(clips.map((clip) => [clip.name, this.mixer.clipAction(clip)]));
  }

  /** A model that lacks the clip stands idle. */
  pose(name: ClipName, ticks: number): void {
    const action = this.actions.get(name) ?? this.actions.get("idle");
    if (!action) return;
    if (action !== this.current) {
      this.previous?.stop();
      this.previous = this.current;
      this.current = action.play();
    }
    const { duration, userData } = action.getClip();
    action.time = clipSeconds(ticks, duration, userData.loop === true);
    action.weight = this.previous ? clipWeight(name, ticks) : 1;
    if (this.previous) this.previous.weight = 1 - action.weight;
    if (action.weight === 1) {
      this.previous?.stop();
      this.previous = undefined;
    }
    this.mixer.update(0);
  }
}
