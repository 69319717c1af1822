import type { Entity } from "../sim/entity.ts";
import type { World } from "../sim/world.ts";
import { Collidable, DeathZone, MOST_VISITS, Position, Trigger, Visitor } from "./components.ts";
import { Died, Entered, Left, report } from "./events.ts";

interface Area {
  readonly entity: Entity;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Death zones come first, so that no heap of triggers hides one. */
function areasOf(world: World): Area[] {
  const areas: Area[] = [];
  for (const rows of [world.query(Position, DeathZone), world.query(Position, Trigger)])
    for (const [entity, { x, y }, { width, height }] of rows) areas.push({ entity, x, y, width, height });
  return areas;
}

/** The system that raises `Entered`, `Left` and `Died` as visitors' boxes come to overlap others. Touching does not count. */
export function noticeVisitors(world: World): void {
  const areas = areasOf(world);
  for (const [body, { x, y }, { width, height }, visitor] of world.query(Position, Collidable, Visitor)) {
    const before = visitor.inside;
    const now: Entity[] = [];
    for (const area of areas) {
      if (2 * Math.abs(area.x - x) >= area.width + width || 2 * Math.abs(area.y - y) >= area.height + height)
        continue;
      if (now.length < MOST_VISITS && !now.includes(area.entity)) now.push(area.entity);
    }
    if (now.length === before.length && now.every((area, index) => area === before[index])) continue;
    visitor.inside = now;
    for (const trigger of before)
      if (!now.includes(trigger) && !world.has(trigger, DeathZone)) report(world, Left({ trigger }), body);
    for (const trigger of now) {
      if (before.includes(trigger)) continue;
      report(world, world.has(trigger, DeathZone) ? Died({ cause: "zone" }) : Entered({ trigger }), body);
    }
  }
}
