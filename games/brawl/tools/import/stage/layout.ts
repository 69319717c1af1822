/** Where fighters start, return and are knocked out. Lengths are metres. */
import { capsuleShape, type Solids } from "trifulca";
import type { Vertex } from "trifulca/terrain";
import { MOST_PLAYERS } from "../../../rules/components.ts";
import type { BlastLines, Floor as Level } from "../../../rules/content/stage.ts";
import { type Fittings, rounded } from "./fittings.ts";
import type { Floor } from "./floors.ts";
import { CLEARANCE, type Ground } from "./ground.ts";

/** Somewhat larger than any shipped fighter. */
const BODY = { radius: 0.6, height: 2.2 };
const SHAPE = capsuleShape(BODY.radius, BODY.height);
/** Each pair of seats, as shares of the way from the middle of the floor to its ends. */
const SEATS = [0.45, 0.75, 0.15, 0.6];
/** Half the row in which fighters return, with room for their bodies. */
const RESPAWN_REACH = 5.5;

export interface Layout {
  readonly mainFloor: Level;
  readonly spawns: readonly Vertex[];
  readonly respawn: Vertex;
  readonly blastLines: BlastLines;
}

/** Where feet come to rest when a body is lowered onto each foothold that bears one. */
function standingPlaces({ footholds }: Floor, solids: Solids): Vertex[] {
  return footholds.flatMap(({ x, y, headroom }): Vertex[] => {
    const lift = Math.min(0.5, headroom - BODY.height - 0.05);
    const middle = y + lift + BODY.height / 2;
    if (solids.overlapping(SHAPE, x, middle).length > 0) return [];
    const hit = solids.sweep(SHAPE, x, middle, 0, -1);
    const isBorne = hit && hit.normalY > 0.75 && solids.raycast(x, y + lift, 0, -1);
    return isBorne ? [[rounded(x), rounded(y + lift - hit.time + 0.001)]] : [];
  });
}

function spawnsOf(floor: Floor, places: readonly Vertex[], { props }: Fittings): Vertex[] {
  const spawns: Vertex[] = [];
  const [middle, reach] = [(floor.left + floor.right) / 2, Math.min(10, (floor.right - floor.left) / 2)];
  for (let seat = 0; seat < MOST_PLAYERS; seat++) {
    const wanted = middle + (seat % 2 === 0 ? -1 : 1) * reach * (SEATS[seat >> 1] ?? 0);
    const taken = [...spawns, ...props.filter(({ at }) => Math.abs(at[2]) < 1).map(({ at }) => at)];
    const cost = ([x]: Vertex): number =>
      taken.reduce((sum, [other]) => sum + 8 * Math.max(0, 1.2 - Math.abs(x - other)), Math.abs(x - wanted));
    spawns.push(...places.toSorted((a, b) => cost(a) - cost(b)).slice(0, 1));
  }
  return spawns;
}

/** Undefined if nobody can stand anywhere on the floor. */
export function layOut(floor: Floor, ground: Ground, solids: Solids, fittings: Fittings): Layout | undefined {
  const spawns = spawnsOf(floor, standingPlaces(floor, solids), fittings);
  if (spawns.length === 0) return undefined;
  const highest = Math.max(floor.high + 5, ...fittings.platforms.map(({ y }) => y));
  const row = Array.from({ length: 4 * RESPAWN_REACH + 1 }, (_, step) => step / 2 - RESPAWN_REACH);
  let respawnY = highest + 3;
  while (row.some((x) => solids.overlapping(SHAPE, x, respawnY + BODY.height / 2).length > 0))
    respawnY += 0.5;
  return {
    mainFloor: { left: rounded(floor.left), right: rounded(floor.right), y: rounded(floor.low) },
    spawns,
    respawn: [0, rounded(respawnY)],
    blastLines: {
      left: rounded(ground.left - CLEARANCE.side),
      right: rounded(ground.right + CLEARANCE.side),
      bottom: rounded(floor.low - CLEARANCE.below),
      top: rounded(Math.max(floor.high + CLEARANCE.above, respawnY + 4)),
    },
  };
}
