/** Decides how much of the section is fought on, so that there is always a way to be knocked out. */
import { Clipper } from "clipper2-ts";
import { Box3, Vector3 } from "three";
import { type Area, MM, rectangle, shared } from "./area.ts";
import { collisionOf } from "./collision.ts";
import { Columns, type Floor } from "./floors.ts";
import { surfacesOf } from "./parts.ts";
import type { Placed } from "./placing.ts";
import { sectionOf } from "./section.ts";
import { PIER_DEPTH, WIDEST_STAGE } from "./survey.ts";

/** Metres from the ground to the blast lines, as on the shipped stages. */
export const CLEARANCE = { side: 10, below: 8.5, above: 14 };
const PIER_HEIGHT = 3;
/** Metres over the floor at which a wall is too high to be knocked over, and a roof too low. */
const WALL_HEIGHT = 5;

export interface Ground {
  readonly collision: Area;
  /** How far the ground that is joined to the floor reaches. */
  readonly left: number;
  readonly right: number;
  /** If the floor was shut in or went on too far: the block that is left of it, with open air all round. */
  readonly pier?: Box3;
}

function isShutIn(section: Area, { footholds, left, right, high }: Floor): boolean {
  const columns = new Columns(section);
  const isWalled = (from: number, side: number): boolean =>
    Array.from({ length: 8 * CLEARANCE.side }).some((_, step) =>
      columns.isSolid(from + (side * step) / 8, high + WALL_HEIGHT),
    );
  const roofed = footholds.filter(({ headroom }) => headroom < CLEARANCE.above).length;
  return roofed > footholds.length * 0.75 || (isWalled(left, -1) && isWalled(right, 1));
}

export function groundOf({ parts, floor }: Placed): Ground {
  const { side, below, above } = CLEARANCE;
  const { left, right, low, high } = floor;
  const inReach = rectangle(-WIDEST_STAGE - side, low - below - 2, WIDEST_STAGE + side, high + above + 2);
  const section = shared(sectionOf(surfacesOf(parts, "solid"), "z", 0), inReach);
  const near = Clipper.getBoundsPaths(
    section.filter((path) => {
      const bounds = Clipper.getBounds(path);
      return bounds.right > (left - side / 2) * MM && bounds.left < (right + side / 2) * MM;
    }),
  );
  if (near.right - near.left <= (WIDEST_STAGE + 0.5) * MM && !isShutIn(section, floor)) {
    const reach = { left: near.left / MM, right: near.right / MM };
    const inPlay = rectangle(reach.left - side - 2, -50, reach.right + side + 2, 50);
    return { ...reach, collision: collisionOf(shared(section, inPlay)) };
  }
  const [bottom, top] = [low - PIER_HEIGHT, high + 0.3];
  return {
    left,
    right,
    collision: collisionOf(shared(section, rectangle(left, bottom, right, top))),
    pier: new Box3(new Vector3(left, bottom, -PIER_DEPTH), new Vector3(right, top, Infinity)),
  };
}
