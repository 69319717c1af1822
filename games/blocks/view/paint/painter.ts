import { type CanvasFrame, type CanvasRegion, CanvasScreen, type SplitPlayer } from "trifulca/client";
import type { Flashes } from "../motion/flashes.ts";
import type { Particles } from "../motion/particles.ts";
import type { Picture } from "../picture.ts";
import { cornersOf, type Stage } from "../stage.ts";
import { Backdrop } from "./backdrop.ts";
import { glowFigure, paintBall, paintFigure, paintNames } from "./figures.ts";
import { bulkOf, glowFitting, paintFitting, paintTrack } from "./fittings.ts";
import { paintArt, paintCaptions, paintGround, paintOutlines, paintSurround } from "./ground.ts";
import { fillGlow, type Pen } from "./pen.ts";
import { paintShadows } from "./shadows.ts";
import { lightOf, paintMotes, paintSky } from "./sky.ts";

/** How much of the level is shown around each player, in units. */
export const RADIUS = 7.5;
/** What is this far off the screen may still cast a shadow or a glow on it. */
const REACH = 8;

export interface Show {
  readonly stage: Stage;
  readonly picture: Picture;
  readonly particles?: Particles;
  readonly flashes?: Flashes;
  /** Leaves out the captions, as on a thumbnail. */
  readonly isWordless?: boolean;
}

/** Paints a level and all that is in it, from back to front. */
export class Painter {
  readonly screen: CanvasScreen;
  private readonly backdrop = new Backdrop();

  constructor(container: HTMLElement) {
    this.screen = new CanvasScreen(container, {
      radius: RADIUS,
      mergeDistance: 2 * RADIUS,
      background: null,
    });
  }

  paint(show: Show, followed: readonly SplitPlayer[], frame: CanvasFrame): CanvasRegion[] {
    return this.screen.draw(followed, frame, (pen, region) => this.paintRegion(pen, region, show, frame));
  }

  private paintRegion(pen: Pen, region: CanvasRegion, show: Show, frame: CanvasFrame): void {
    const { stage, picture, particles, flashes } = show;
    const { palette, bounds } = stage;
    const { seconds, balls } = picture;
    const slabs = stage.slabsNear(region.visible, REACH);
    const fittings = picture.fittings.filter((each) =>
      region.reaches(each, each.width / 2 + REACH, each.height / 2 + REACH),
    );
    const figures = picture.figures.filter((each) => region.reaches(each, REACH));
    const { quality } = frame.settings;
    const { camera } = region.view;
    const outlook = { width: frame.width, height: frame.height, camera, pixels: region.pixels };

    this.backdrop.paint(pen, outlook, quality, {
      sky: (sky) => paintSky(sky, outlook, palette, camera.y - (bounds.top + bounds.bottom) / 2),
      shadows(shadows) {
        const casters = [
          ...slabs.map(({ points }) => ({ points, opacity: 1 })),
          ...[...fittings, ...figures].flatMap((each) => {
            const bulk = "kind" in each ? bulkOf(each) : each;
            return bulk ? { points: cornersOf(bulk), opacity: each.opacity } : [];
          }),
        ];
        const light = region.pointAt(lightOf(outlook));
        paintShadows(shadows, casters, { light, visible: region.visible, colour: palette.shadow, quality });
      },
      glow(sky) {
        for (const fitting of fittings) glowFitting(sky, fitting);
        for (const figure of figures) glowFigure(sky, figure);
        for (const ball of balls) fillGlow(sky, ball, 1.6, ball.colour, 0.8 * ball.opacity);
        flashes?.glow(sky);
      },
    });
    paintMotes(pen, region, palette, seconds);
    // Art may hang over the map's edge, but the lit rim of plain ground must not show along it.
    if (stage.art) paintSurround(pen, region, stage);
    paintArt(pen, region, stage, seconds);
    paintOutlines(pen, stage);
    for (const fitting of picture.fittings) paintTrack(pen, fitting);
    // Pillars stand in front of the pools that they rise from.
    const paintEach = (isPool: boolean): void => {
      for (const fitting of fittings)
        if ((fitting.kind === "hazard") === isPool) paintFitting(pen, region, fitting, stage, seconds);
    };
    paintEach(true);
    paintGround(pen, stage, slabs);
    if (!stage.art) paintSurround(pen, region, stage);
    if (!show.isWordless) paintCaptions(pen, region, stage);
    paintEach(false);
    for (const figure of figures) paintFigure(pen, figure, palette, seconds);
    for (const ball of balls) paintBall(pen, ball);
    flashes?.paint(pen);
    particles?.paint(pen, region);
    paintNames(pen, region, figures, palette);
  }
}
