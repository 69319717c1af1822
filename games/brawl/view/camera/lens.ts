import { PerspectiveCamera } from "three";
import { type Box, frameBox, type Shot, type Viewport } from "./framing.ts";
import { Spring } from "./spring.ts";

/** The eye's distance, as a multiple of the side of a square with the shot's area. */
const DISTANCE = 1.3;
/** The eye's height over the middle of its subject, as a share of its distance. It opens up the floor. */
const RISE = 0.17;
const NEAR = 1;
const FAR = 300;
/** Rates of `Spring`. Pulling back is urgent, since someone is leaving the picture; closing in is not. */
const PAN_RATE = 7.5;
const WIDEN_RATE = 9;
const CLOSE_RATE = 3;
/** The strongest shake, as a share of the shot's height. */
const MOST_SHAKE = 0.016;
const SHAKE_FADE_PER_SECOND = 2.6;

/**
 * A camera that glides from shot to shot. It looks down by shifting its frustum and never turns, so the
 * play plane is drawn undistorted, and `pixelX` and `pixelY` are exact.
 */
export class Lens {
  readonly camera = new PerspectiveCamera();
  /** What is shown now, shake aside. */
  readonly shot: Shot = { x: 0, y: 0, height: 1 };
  private readonly x = new Spring();
  private readonly y = new Spring();
  private readonly height = new Spring();
  /** The middle of the subject, which a HUD or a panel pushes off that of the shot. */
  private readonly focusX = new Spring();
  private readonly focusY = new Spring();
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private cutting = true;
  private shaking = 0;
  private seconds = 0;

  /** Makes the next `follow` jump to its target. */
  cut(): void {
    this.cutting = true;
  }

  /** `strength` is from 0 to 1. Shakes do not add up, or eight fighters would never let the picture rest. */
  shake(strength: number): void {
    if (!this.reducedMotion.matches) this.shaking = Math.max(this.shaking, Math.min(1, strength));
  }

  follow(subject: Readonly<Box>, viewport: Viewport, deltaSeconds: number): void {
    const { shot } = this;
    const target = frameBox(subject, viewport);
    const focusX = (subject.left + subject.right) / 2;
    const focusY = (subject.bottom + subject.top) / 2;
    if (this.cutting) {
      this.x.jumpTo(target.x);
      this.y.jumpTo(target.y);
      this.height.jumpTo(target.height);
      this.focusX.jumpTo(focusX);
      this.focusY.jumpTo(focusY);
      this.cutting = false;
    }
    const zoomRate = target.height > shot.height ? WIDEN_RATE : CLOSE_RATE;
    shot.x = this.x.glide(target.x, PAN_RATE, deltaSeconds);
    shot.y = this.y.glide(target.y, PAN_RATE, deltaSeconds);
    shot.height = this.height.glide(target.height, zoomRate, deltaSeconds);
    this.focusX.glide(focusX, PAN_RATE, deltaSeconds);
    this.focusY.glide(focusY, PAN_RATE, deltaSeconds);

    this.seconds += deltaSeconds;
    const reach = this.shaking * this.shaking * MOST_SHAKE * shot.height;
    this.shaking = Math.max(0, this.shaking - SHAKE_FADE_PER_SECOND * deltaSeconds);
    const x = shot.x + reach * Math.sin(this.seconds * 83);
    const y = shot.y + reach * Math.sin(this.seconds * 107);
    this.project(x, y, (shot.height * viewport.width) / viewport.height, shot.height);
  }

  private project(x: number, y: number, width: number, height: number): void {
    const { camera } = this;
    const distance = DISTANCE * Math.sqrt(width * height);
    const eyeX = this.focusX.value - this.shot.x;
    const eyeY = this.focusY.value - this.shot.y + RISE * distance;
    const scale = NEAR / distance;
    const left = (-width / 2 - eyeX) * scale;
    const top = (height / 2 - eyeY) * scale;
    camera.position.set(x + eyeX, y + eyeY, distance);
    camera.projectionMatrix.makePerspective(left, left + width * scale, top, top - height * scale, NEAR, FAR);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  }
}
