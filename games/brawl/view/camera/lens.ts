import { MathUtils, PerspectiveCamera } from "three";
import { type SplitPlayer, SplitScreen, type SplitView } from "trifulca/client";
import type { Box, Shot, Viewport } from "./framing.ts";
import { Jolt } from "./jolt.ts";
import { type Picture, sightings } from "./picture.ts";

/** In metres. With much less, views would part in the ordinary spacing of a duel; with more, parting gains little. */
const SPLIT = { radius: 2.5, mergeDistance: 7.5 };
/** The eye's distance, as a multiple of the side of a square with the shot's area. */
const DISTANCE = 1.3;
/** The eye's height over the middle of its subject, as a share of its distance. It opens up the floor. */
const RISE = 0.17;
const NEAR = 1;
const FAR = 300;
const EYE_RATE = 4;
/** The edge of a view that has no one player's colour. */
const SHARED_COLOUR = "#ffffff";
const NO_VIEWPORT = { width: 1, height: 1, covered: { left: 0, right: 0, top: 0, bottom: 0 } };

/** The middle of a fighter who is played at this screen, and a CSS colour for the edge of its view. */
export interface LocalPlayer extends SplitPlayer {
  readonly colour: string;
}

function colourOf({ players }: SplitView, locals: readonly LocalPlayer[]): string {
  return (players.length === 1 && locals.find(({ id }) => id === players[0])?.colour) || SHARED_COLOUR;
}

/**
 * Cameras that glide from shot to shot: one, or more while local players are far apart. They look down by shifting
 * their frustums and never turn, so the play plane is drawn undistorted, and `pixelX` and `pixelY` are exact.
 */
export class Lens {
  /** Turns off shake and punch-in. */
  reducedMotion = false;
  /** What the last `follow` returned. */
  picture: Picture = { viewport: NO_VIEWPORT, views: [], seams: [] };
  private readonly split = new SplitScreen(SPLIT);
  private readonly jolt = new Jolt();
  private readonly cameras: PerspectiveCamera[] = [];
  /** These two are measured from the middle of the screen, rightward and upward, in shares of its height. */
  private readonly pivot = { x: 0, y: 0 };
  /** The middle of the subject, which a HUD or a panel pushes off that of the screen. */
  private readonly focus = { x: 0, y: 0 };
  private cutting = true;

  /** Makes the next `follow` jump to its target. */
  cut(): void {
    this.split.cut();
    this.jolt.stop();
    this.cutting = true;
  }

  /** `strength` is from 0 to 1. */
  shake(strength: number): void {
    this.jolt.shake(strength);
  }

  /** Closes in on a point of the play plane for half a second. */
  punchIn(x: number, y: number): void {
    const all = sightings(this.picture, x, y);
    const pixel = all.find(({ seen }) => seen) ?? all[0];
    if (!pixel || !this.jolt.punch()) return;
    const { width, height } = this.picture.viewport;
    this.pivot.x = (MathUtils.clamp(pixel.x, 0, width) - width / 2) / height;
    this.pivot.y = 0.5 - MathUtils.clamp(pixel.y / height, 0, 1);
  }

  /** Frames `subject`, unless `locals` are so far apart that the screen splits. Call it once a frame. */
  follow(
    subject: Readonly<Box>,
    viewport: Viewport,
    deltaSeconds: number,
    locals: readonly LocalPlayer[] = [],
  ): Picture {
    const { jolt, pivot, focus } = this;
    const { width, height, covered } = viewport;
    const split = this.split.update(locals, { width, height, covered, deltaSeconds, framing: subject });
    const eased = this.cutting ? 1 : 1 - Math.exp(-EYE_RATE * deltaSeconds);
    focus.x += ((covered.left - covered.right) / 2 / height - focus.x) * eased;
    focus.y += ((covered.bottom - covered.top) / 2 / height - focus.y) * eased;
    this.cutting = false;
    if (this.reducedMotion) jolt.stop();
    jolt.advance(deltaSeconds);

    // Every view is jolted alike, so that they still line up as they merge.
    const views = split.views.map((region, index) => {
      const { x, y, scale } = region.camera;
      const closer = (height / scale) * jolt.zoom;
      const shot = { x: x + pivot.x * closer, y: y + pivot.y * closer, height: height / scale - closer };
      const camera = this.cameras[index] ?? new PerspectiveCamera(50, 1, NEAR, FAR);
      this.cameras[index] = camera;
      this.project(camera, shot, width / height);
      return { camera, shot, region };
    });
    const seams = split.dividers.map((line) => ({
      ...line,
      left: colourOf(line.left, locals),
      right: colourOf(line.right, locals),
    }));
    this.picture = { viewport, views, seams };
    return this.picture;
  }

  private project(camera: PerspectiveCamera, { x, y, height }: Shot, aspect: number): void {
    const { jolt, focus } = this;
    const width = height * aspect;
    const distance = DISTANCE * Math.sqrt(width * height);
    const eyeX = focus.x * height;
    const eyeY = focus.y * height + RISE * distance;
    const scale = NEAR / distance;
    const left = (-width / 2 - eyeX) * scale;
    const top = (height / 2 - eyeY) * scale;
    camera.position.set(x + eyeX + jolt.x * height, y + eyeY + jolt.y * height, distance);
    camera.updateMatrixWorld();
    camera.projectionMatrix.makePerspective(left, left + width * scale, top, top - height * scale, NEAR, FAR);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  }
}
