const STIFFNESS = 420;
const DAMPING = 19;
const LONGEST_STEP_SECONDS = 1 / 120;
const MOST = 0.42;

/** A springy change of a block's height, as a share of it. The width makes up for it, so the area stays. */
export class Squash {
  private stretch = 0;
  private speed = 0;

  get tall(): number {
    return 1 + Math.max(-MOST, Math.min(MOST, this.stretch));
  }

  /** Above zero it stretches, as for a jump. Below, it flattens. */
  kick(speed: number): void {
    this.speed = speed;
  }

  /** `rest` is the stretch that it settles at. */
  advance(seconds: number, rest: number): void {
    const steps = Math.ceil(seconds / LONGEST_STEP_SECONDS);
    for (let step = 0; step < steps; step++) {
      this.speed += ((STIFFNESS * (rest - this.stretch) - DAMPING * this.speed) * seconds) / steps;
      this.stretch += (this.speed * seconds) / steps;
    }
  }
}
