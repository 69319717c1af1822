/** The little level behind the title and set-up, in which one block after another hops to the exit. */
import type { Frame } from "trifulca/client";
import { COLOURS } from "../../rules/choices.ts";
import type { Box } from "../../rules/level/level.ts";
import type { Painter } from "../paint/painter.ts";
import { cssOf, DANGER, WHITE } from "../palette.ts";
import type { Figure, Fitting } from "../picture.ts";
import { cornersOf, Stage } from "../stage.ts";

const between = (left: number, right: number, bottom: number, top: number): Box => ({
  x: (left + right) / 2,
  y: (bottom + top) / 2,
  width: right - left,
  height: top - bottom,
});

const GROUND = [
  between(-60, -5.5, -9, -2.5),
  between(-5.5, -2.5, -9, -4.5),
  between(-2.5, 2.5, -9, -6),
  between(2.5, 6, -9, -4.5),
  between(6, 8.5, -9, -2.5),
  between(8.5, 60, -9, -0.5),
  between(-11.5, -8.5, 3, 3.5),
];
const FITTINGS: Fitting[] = [
  { ...between(-2.5, 2.5, -6, -5.3), kind: "hazard", colour: DANGER, opacity: 1 },
  { ...between(9.7, 11.3, -0.5, 1.9), kind: "exit", colour: WHITE, opacity: 1 },
  {
    ...between(-11.5, -11, -2.5, 0),
    kind: "checkpoint",
    isLit: true,
    colour: cssOf(COLOURS.yellow),
    opacity: 1,
  },
];
/** Where the runner's feet touch down. */
// biome-ignore format: a plain list
const STOPS = [[-6.6, -2.5], [-3.2, -4.5], [3.6, -4.5], [7, -2.5], [10.5, -0.5]] as const;
const LOW_SCREEN_PIXELS = 480;
const HOP_SECONDS = 1.05;
const AIR_SHARE = 0.68;
/** The moment that is shown under reduced motion: the top of the long jump. */
const STILL_SECONDS = 2.62 * HOP_SECONDS;

function figureAt(colour: number, x: number, feet: number, width: number, height: number, lean = 0): Figure {
  const nobody = { seat: 0, name: "", isLocal: false, isIt: false, isSafe: false };
  return { ...nobody, colour: cssOf(colour), x, y: feet + height / 2, width, height, lean, opacity: 1 };
}

function runnerAt(seconds: number): Figure {
  const hops = (seconds / HOP_SECONDS) % (STOPS.length + 1);
  const stop = (index: number): readonly [number, number] =>
    STOPS[Math.max(0, Math.min(STOPS.length - 1, index))] ?? [0, 0];
  const [[fromX, fromY], [toX, toY]] = [stop(Math.floor(hops) - 1), stop(Math.floor(hops))];
  const resting = Math.min(1, (hops % 1) / (1 - AIR_SHARE));
  const flown = fromX === toX ? 0 : Math.max(0, ((hops % 1) - 1 + AIR_SHARE) / AIR_SHARE);
  const tall =
    flown > 0
      ? 1 + 0.3 * Math.abs(1 - 2 * flown) * Math.sin(flown * Math.PI) ** 0.3
      : 1 - 0.3 * Math.sin(resting * Math.PI);
  const size = Math.max(0.001, Math.min(1, hops * 4, (STOPS.length + 0.6 - hops) * 3));
  const feet = fromY + (toY - fromY) * flown + 11 * flown * (1 - flown);
  return figureAt(
    COLOURS.red,
    fromX + (toX - fromX) * flown,
    feet,
    size / tall,
    size * tall,
    0.14 * Math.sin(flown * Math.PI),
  );
}

function stackAt(seconds: number): Figure[] {
  const tall = 1 + 0.025 * Math.sin(seconds * 2);
  return [
    figureAt(COLOURS.blue, -9, -2.5, 1.375 / tall, tall),
    figureAt(COLOURS.yellow, -8.9, -2.5 + tall, 1 / tall, tall),
    figureAt(COLOURS.green, -9.05, -2.5 + 2 * tall, 0.625 / tall, tall),
  ];
}

export class Diorama {
  private readonly stage = new Stage({
    palette: { sky: "#3b4a86", haze: "#e8a48f", ground: "#14132b", light: "#ffe3b8" },
    bounds: { left: -60, right: 60, bottom: -9, top: 9 },
    captions: [],
    walls: GROUND.map((box) => ({ points: cornersOf(box), oneWay: false, isPainted: false })),
  });
  private seconds = STILL_SECONDS;

  draw(painter: Painter, frame: Frame): void {
    if (!frame.settings.reducedMotion) this.seconds += frame.deltaSeconds;
    const { stage, seconds } = this;
    const picture = {
      seconds,
      fittings: FITTINGS,
      figures: [...stackAt(seconds), runnerAt(seconds)],
      balls: [],
    };
    // On a phone, either way up, it is smaller and lies low, clear of the title's words.
    const halfWidth = frame.height < LOW_SCREEN_PIXELS ? 22 : 13;
    const top = Math.max(7, (2 * halfWidth * frame.height) / frame.width - 7.2);
    painter.screen.cut();
    painter.paint({ stage, picture }, [], {
      ...frame,
      framing: { left: -halfWidth, right: halfWidth, bottom: -7, top },
    });
  }
}
