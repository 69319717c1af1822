import { distanceBetween } from "../physics/outline.ts";
import type { Entity } from "../sim/entity.ts";
import { Predicted } from "../sim/marks.ts";
import { type Prefab, prefab } from "../sim/prefab.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { timeOn } from "../sim/timeline.ts";
import type { World } from "../sim/world.ts";
import type { Values } from "../wire/field.ts";
import { MOST_PATH_POINTS, Platform, Position } from "./components.ts";

type Course = Values<(typeof Platform)["fields"]>;
type Point = Course["path"][number];

/** Where a platform is when its timeline reads `time`. A bot can ask it about the future. */
export function placeOnPath({ path, speed, waitTicks, loops, phase }: Course, time: number): Point {
  const [first = { x: 0, y: 0 }] = path;
  const stops = loops ? [...path, first] : path;
  const lengths = stops.map((stop, index) => distanceBetween(stops[index - 1] ?? stop, stop));
  const length = lengths.reduce((sum, each) => sum + each, 0);
  if (length === 0 || speed === 0) return first;

  const legTicks = waitTicks + (length * TICKS_PER_SECOND) / speed;
  const roundTicks = loops ? legTicks : 2 * legTicks;
  const ticks = (time + phase * roundTicks) % roundTicks;
  const travelled = (Math.max(0, (ticks % legTicks) - waitTicks) * speed) / TICKS_PER_SECOND;
  let left = ticks < legTicks ? travelled : length - travelled;
  let from = first;
  for (const [index, to] of stops.entries()) {
    const span = lengths[index] ?? 0;
    if (left < span)
      return { x: from.x + ((to.x - from.x) * left) / span, y: from.y + ((to.y - from.y) * left) / span };
    left -= span;
    from = to;
  }
  return from;
}

/** The parts of something that follows a path, shown in the present. Add a `Collidable`, and it carries riders. */
export function platform(course: Pick<Course, "path" | "speed"> & Partial<Course>): Prefab {
  const { length } = course.path;
  if (length < 1 || length > MOST_PATH_POINTS)
    throw new Error(`a platform's path has 1 to ${MOST_PATH_POINTS} points, not ${length}`);
  const whole = { waitTicks: 0, loops: false, phase: 0, ...course };
  return prefab(Position(placeOnPath(whole, 0)), Platform(whole), Predicted());
}

/** Puts each platform where it is now, and returns how far each rose. */
export function movePlatforms(world: World): Map<Entity, number> {
  const rises = new Map<Entity, number>();
  for (const [entity, position, course] of world.query(Position, Platform)) {
    const before = position.y;
    const { x, y } = placeOnPath(course, timeOn(world, entity));
    position.x = x;
    position.y = y;
    rises.set(entity, position.y - before);
  }
  return rises;
}
