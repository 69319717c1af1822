/** Judges whether what lies in front of the play plane would hide a fight. */
import { Vector3 } from "three";
import type { Vertex } from "trifulca/terrain";
import { Columns, type Floor } from "./floors.ts";
import type { Ground } from "./ground.ts";
import { Raster } from "./raster.ts";
import type { Surface } from "./surface.ts";

const PIXELS_A_METRE = 8;
/** Metres around the floor in which most of a fight happens. */
const ROOM = { side: 4, below: 2, above: 7 };
/** The camera mostly looks down more steeply than this. */
const LEAST_RISE = 0.08;
/** The shares that may be hidden: of where fighters stand, and of all the air. */
const TOLERATED = { standing: 0.01, air: 0.04 };

export class Sight {
  private readonly standing: Vertex[];
  private readonly air: Vertex[] = [];
  private readonly corner: Vertex;
  private readonly size: Vertex;

  constructor({ footholds, left, right, low, high }: Floor, { collision }: Ground) {
    const columns = new Columns(collision);
    this.standing = footholds.flatMap(({ x, y }) => [0.6, 1.1, 1.6].map((up): Vertex => [x, y + up]));
    this.corner = [left - ROOM.side, low - ROOM.below];
    this.size = [right - left + 2 * ROOM.side, high - low + ROOM.below + ROOM.above];
    for (let x = this.corner[0]; x < right + ROOM.side; x += 0.5) {
      for (let y = this.corner[1]; y < high + ROOM.above; y += 0.5) {
        // The front of the ground is seen a little lower than the ground.
        if (![0, 0.5].some((up) => columns.isSolid(x, y + up))) this.air.push([x, y]);
      }
    }
  }

  /** The surfaces must lie wholly in front of the plane. */
  isHiddenBy(surfaces: readonly Surface[]): boolean {
    const pixelOf = (x: number, y: number): Vector3 =>
      new Vector3(x - this.corner[0], y - this.corner[1], 0).multiplyScalar(PIXELS_A_METRE);
    const seen = ({ x, y, z }: Vector3): Vector3 => pixelOf(x, y - LEAST_RISE * z);
    const raster = new Raster(
      Math.ceil(this.size[0] * PIXELS_A_METRE),
      Math.ceil(this.size[1] * PIXELS_A_METRE),
    );
    for (const { triangles } of surfaces)
      for (const [a, b, c] of triangles) raster.draw(seen(a.at), seen(b.at), seen(c.at));
    const shareOf = (points: readonly Vertex[]): number =>
      points.map((point) => pixelOf(...point)).filter(({ x, y }) => raster.isCovered(x, y)).length /
      points.length;
    return shareOf(this.standing) > TOLERATED.standing || shareOf(this.air) > TOLERATED.air;
  }
}
