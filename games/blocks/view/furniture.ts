/** Reads a level's fittings. What never changes comes from the map, so it shows however far off it is. */
import type { Entity } from "trifulca";
import type { Point } from "trifulca/client";
import { DeathZone, Drawable, Platform, Position } from "trifulca/flat";
import type { TiledObject } from "trifulca/tiled";
import { isOn } from "../rules/circuits.ts";
import { Door, NOBODY, Switch } from "../rules/components.ts";
import type { Level } from "../rules/level/level.ts";
import { cssOf, DANGER, WHITE } from "./palette.ts";
import type { Fitting, Shape } from "./picture.ts";
import { type BlocksScene, opacityOf, radiusOf } from "./sight.ts";

export const SPRING_COLOUR = "#9dffb0";
const SLIDE_TICKS = 7;

/** `lit` has a colour for each checkpoint's number that is lit. */
export function fixedFittings(
  { things }: Level,
  lit: ReadonlyMap<number, string> = new Map(),
  recoilAt: (spring: Point) => number = () => 0,
): Fitting[] {
  return things.flatMap((thing): Fitting | [] => {
    const { x, y, width, height } = thing;
    const shape = { x, y, width, height, colour: WHITE, opacity: 1 };
    switch (thing.kind) {
      case "exit":
        return { ...shape, kind: "exit" };
      case "checkpoint":
        return {
          ...shape,
          kind: "checkpoint",
          colour: lit.get(thing.number) ?? WHITE,
          isLit: lit.has(thing.number),
        };
      case "spring":
        return { ...shape, kind: "spring", colour: SPRING_COLOUR, recoil: recoilAt(thing) };
      case "hazard":
        return thing.course || thing.isPainted ? [] : { ...shape, kind: "hazard", colour: DANGER };
      default:
        return [];
    }
  });
}

/** The tile object that sets out from `start`, if there is one. */
function artFrom({ things, map, hasArt }: Level, start: Point | undefined): TiledObject | undefined {
  if (!hasArt || !start) return undefined;
  const thing = things.find(
    (each) => "course" in each && each.course && Math.hypot(each.x - start.x, each.y - start.y) < 0.01,
  );
  for (const layer of map.layers) {
    const object =
      layer.kind === "objects" && layer.objects.find(({ id, cell }) => cell && id === thing?.objectId);
    if (object) return object;
  }
  return undefined;
}

export function changingFittings(scene: BlocksScene, level: Level, eyes: readonly Point[]): Fitting[] {
  const shapeOf = (entity: Entity): Shape => {
    const { x, y } = scene.get(entity, Position);
    const { width, height, colour } = scene.get(entity, Drawable);
    return {
      x,
      y,
      width,
      height,
      colour: cssOf(colour),
      opacity: opacityOf(eyes, { x, y }, radiusOf({ width, height })),
    };
  };
  const fittings: Fitting[] = [];
  for (const [entity, each] of scene.query(Switch, Position, Drawable)) {
    const { kind, holder, untilTick, holdTicks } = each;
    const time = scene.timeOf(entity);
    const isHeld = holder !== NOBODY;
    const charge = !isOn(each, time)
      ? 0
      : isHeld || kind === "lever"
        ? 1
        : Math.min(1, (untilTick - time) / holdTicks);
    fittings.push({ ...shapeOf(entity), opacity: 1, kind, charge, isHeld });
  }
  for (const [entity, { isOpen, isBridge, changedTick }] of scene.query(Door, Position, Drawable)) {
    const slid =
      changedTick === 0
        ? 1
        : Math.max(0, Math.min(1, (scene.timeOf(entity) - changedTick + 1) / SLIDE_TICKS));
    const eased = slid * (2 - slid);
    fittings.push({
      ...shapeOf(entity),
      kind: isBridge ? "bridge" : "door",
      shut: isOpen ? 1 - eased : eased,
    });
  }
  for (const [entity, { path, loops }] of scene.query(Platform, Position, Drawable)) {
    const kind = scene.has(entity, DeathZone) ? "rover" : "platform";
    fittings.push({
      ...shapeOf(entity),
      kind,
      path: loops ? [...path, ...path.slice(0, 1)] : path,
      art: artFrom(level, path[0]),
    });
  }
  return fittings;
}
