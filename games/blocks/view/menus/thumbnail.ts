import { element } from "trifulca/client";
import { COLOURS, HEIGHT } from "../../rules/choices.ts";
import type { Level } from "../../rules/level/level.ts";
import { fixedFittings } from "../furniture.ts";
import { Painter } from "../paint/painter.ts";
import { cssOf, WHITE } from "../palette.ts";
import type { Figure, Fitting } from "../picture.ts";
import type { Stage } from "../stage.ts";

const SIZE = { width: 384, height: 216 };
const HALF_WIDTH = 17;

/** A picture of a level around its first checkpoint, which is more telling than its start. */
export function thumbnail(level: Level, stage: Stage): HTMLElement {
  const root = element("span", "blocks-thumbnail");
  const { x, y } = level.checkpoints[0] ?? level.starts[0] ?? { x: 0, y: 0 };
  const figures = [COLOURS.blue, COLOURS.red].map((colour, seat): Figure => {
    const nobody = { seat, name: "", isLocal: false, isIt: false, isSafe: false, lean: 0, opacity: 1 };
    return {
      ...nobody,
      colour: cssOf(colour),
      x: x + 1 + seat * 0.2,
      y: y + (seat + 0.5) * HEIGHT,
      width: 1,
      height: HEIGHT,
    };
  });
  const moving = level.things.flatMap((thing): Fitting | [] => {
    const shape = { ...thing, colour: WHITE, opacity: 1 };
    if (thing.kind === "door") return { ...shape, kind: "door", shut: 1 };
    if (!("course" in thing && thing.course)) return [];
    return {
      ...shape,
      kind: thing.kind === "hazard" ? "rover" : "platform",
      path: thing.course.path,
      art: undefined,
    };
  });
  const picture = { seconds: 0, fittings: [...fixedFittings(level), ...moving], figures, balls: [] };
  const framing = { left: x + 6 - HALF_WIDTH, right: x + 6 + HALF_WIDTH, bottom: y - 4, top: y + 10 };
  const frame = {
    ...SIZE,
    deltaSeconds: 0,
    match: 0,
    settings: { quality: "basic" },
    framing,
    bounds: level.bounds,
  } as const;
  void stage.ready.then(() => new Painter(root).paint({ stage, picture, isWordless: true }, [], frame));
  return root;
}
