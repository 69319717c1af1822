/** The strongest shake, as a share of the shot's height. */
const MOST_SHAKE = 0.02;
const SHAKE_FADE_PER_SECOND = 2.6;
/** A punch-in takes this share off the shot's height at its peak, and is all but over at six times the peak. */
const PUNCH = 0.3;
const PUNCH_PEAK_SECONDS = 0.09;

/** What a blow does to the camera: a shake, and a punch-in. */
export class Jolt {
  /** The shake, in shares of the shot's height. */
  x = 0;
  y = 0;
  /** The punch-in: the share of the shot's height to take off. */
  zoom = 0;
  private shaking = 0;
  private seconds = 0;
  private punchPeaks = Infinity;

  /** `strength` is from 0 to 1. Shakes do not add up, or eight fighters would never let the picture rest. */
  shake(strength: number): void {
    this.shaking = Math.max(this.shaking, Math.min(1, strength));
  }

  /** Returns false, and does nothing, while the last one lasts: starting again would be a jump. */
  punch(): boolean {
    if (this.punchPeaks < 8) return false;
    this.punchPeaks = 0;
    return true;
  }

  stop(): void {
    this.shaking = 0;
    this.punchPeaks = Infinity;
  }

  advance(deltaSeconds: number): void {
    this.seconds += deltaSeconds;
    const reach = this.shaking * this.shaking * MOST_SHAKE;
    this.shaking = Math.max(0, this.shaking - SHAKE_FADE_PER_SECOND * deltaSeconds);
    this.x = reach * Math.sin(this.seconds * 83);
    this.y = reach * Math.sin(this.seconds * 107);
    this.punchPeaks += deltaSeconds / PUNCH_PEAK_SECONDS;
    this.zoom = this.punchPeaks < 11 ? PUNCH * this.punchPeaks * Math.exp(1 - this.punchPeaks) : 0;
  }
}
