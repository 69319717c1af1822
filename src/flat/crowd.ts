import { boxShape, type ConvexShape } from "../physics/shape.ts";
import type { MovingSolid, Solid } from "../physics/solid.ts";
import type { Solids } from "../physics/solids.ts";
import type { Entity } from "../sim/entity.ts";
import { Mirrored } from "../sim/marks.ts";
import type { World } from "../sim/world.ts";
import type { Values } from "../wire/field.ts";
import { Collidable, Movable, Position } from "./components.ts";

/** Past this many sizes of box, a game is surely making them up as it goes. */
const MOST_SHAPES = 4096;
const shapes = new Map<number, ConvexShape>();

function shapeOf(width: number, height: number): ConvexShape {
  // Both are multiples of 1/128 up to 2^17, so the key is exact.
  const key = width * 0x100000000 + height * 128;
  const known = shapes.get(key);
  if (known) return known;
  if (shapes.size >= MOST_SHAPES) shapes.clear();
  const shape = boxShape(width, height);
  shapes.set(key, shape);
  return shape;
}

/** One collidable entity, for the length of a tick. */
export interface Member {
  readonly entity: Entity;
  readonly position: Values<(typeof Position)["fields"]>;
  readonly movable: Values<(typeof Movable)["fields"]> | undefined;
  readonly shape: ConvexShape;
  /** There is none if it blocks nothing. */
  readonly solid: MovingSolid | undefined;
  /** Its lower edge as the tick began. */
  readonly bottom: number;
  readonly isMirrored: boolean;
}

/** Every collidable entity of a world, mirrored ones too, added to the level's solids. */
export class Crowd {
  readonly members: Member[] = [];
  private readonly byEntity = new Map<Entity, Member>();

  constructor(world: World, solids: Solids) {
    solids.clearMoving();
    const groups = [world.query(Position, Collidable), world.query(Position, Collidable, Mirrored)];
    for (const [group, rows] of groups.entries()) {
      for (const [entity, position, { width, height, blocks }] of rows) {
        const shape = shapeOf(width, height);
        const { x, y } = position;
        // Tags below 0 are ours, which leaves the rest to the game's fixed solids.
        const tag = -1 - this.members.length;
        const member = {
          entity,
          position,
          movable: world.find(entity, Movable),
          shape,
          solid: blocks === "nothing" ? undefined : solids.addMoving(shape, x, y, tag, blocks === "above"),
          bottom: y - height / 2,
          isMirrored: group === 1,
        };
        this.members.push(member);
        this.byEntity.set(entity, member);
      }
    }
  }

  find(entity: Entity): Member | undefined {
    return this.byEntity.get(entity);
  }

  /** Undefined for a fixed solid. */
  behind(solid: Solid | undefined): Member | undefined {
    return solid && solid.tag < 0 ? this.members[-1 - solid.tag] : undefined;
  }
}
