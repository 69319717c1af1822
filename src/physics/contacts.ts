import type { Solid } from "./solid.ts";

/** What a move touched. The mover reuses the object: read it before the next move. */
export interface MoveContacts {
  /** The body ended the move standing. Its `vy` is then 0, on a slope too. */
  readonly grounded: boolean;
  /** What it stands on, and the normal there: (0, 1) when it is in the air. */
  readonly ground: Solid | undefined;
  readonly groundNormalX: number;
  readonly groundNormalY: number;
  /** The side on which it ran into a surface too steep to walk: -1 left, 1 right, 0 neither. */
  readonly wall: -1 | 0 | 1;
  /** It ran into a surface overhead that would be walkable upside down. */
  readonly ceiling: boolean;
  /** The hardest collision, landings and bounces included: the solid, its normal and the closing speed. */
  readonly solid: Solid | undefined;
  readonly normalX: number;
  readonly normalY: number;
  readonly speed: number;
  /** It started inside solids with no room nearby, and could not be pushed out. */
  readonly crushed: boolean;
}

export class ContactLog implements MoveContacts {
  grounded = false;
  ground: Solid | undefined = undefined;
  groundNormalX = 0;
  groundNormalY = 1;
  wall: -1 | 0 | 1 = 0;
  ceiling = false;
  solid: Solid | undefined = undefined;
  normalX = 0;
  normalY = 0;
  speed = 0;
  crushed = false;

  clear(): void {
    this.grounded = false;
    this.ground = undefined;
    this.groundNormalX = 0;
    this.groundNormalY = 1;
    this.wall = 0;
    this.ceiling = false;
    this.solid = undefined;
    this.normalX = 0;
    this.normalY = 0;
    this.speed = 0;
    this.crushed = false;
  }
}
