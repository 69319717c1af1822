import type { ConvexShape } from "./shape.ts";

/** A shape placed in the level, as queries and contacts report it. */
export interface Solid {
  readonly shape: ConvexShape;
  readonly x: number;
  readonly y: number;
  /** Blocks only what comes down on it from above. */
  readonly oneWay: boolean;
  /** The game's own number: an entity, a material, an index into a table. */
  readonly tag: number;
}

/** A fixed solid as a game describes it. Left out, the position is the origin and the tag is 0. */
export interface SolidInit extends Partial<Solid> {
  readonly shape: ConvexShape;
}

/** A solid that lasts until the next `clearMoving`. Changes to it count from the next query on. */
export interface MovingSolid extends Solid {
  shape: ConvexShape;
  x: number;
  y: number;
  oneWay: boolean;
  /** How far it rose this tick. A one-way solid needs this to pick up the bodies that it passed. */
  rise: number;
}

/** Chooses the solids that a query or a move sees. */
export interface SolidFilter {
  /** One solid to leave out, usually the body's own. */
  readonly ignore?: Solid | undefined;
  /** Leaves out every one-way solid. One tick of it takes a standing body through its platform. */
  readonly dropThrough?: boolean | undefined;
  /** Return false to leave a solid out. It may be asked any number of times, and must not start a query. */
  readonly accept?: ((solid: Solid) => boolean) | undefined;
}

/** The one layout behind fixed and moving solids, which keeps the hot loops monomorphic. */
export class PlacedSolid implements MovingSolid {
  shape: ConvexShape;
  x = 0;
  y = 0;
  oneWay = false;
  tag = 0;
  rise = 0;

  constructor(shape: ConvexShape) {
    this.shape = shape;
  }

  place(shape: ConvexShape, x: number, y: number, tag: number, oneWay: boolean): this {
    if (!(Number.isFinite(x) && Number.isFinite(y))) {
      throw new RangeError(`Solids: the solid tagged ${tag} is at (${x}, ${y}); both must be finite numbers`);
    }
    this.shape = shape;
    this.x = x;
    this.y = y;
    this.tag = tag;
    this.oneWay = oneWay;
    this.rise = 0;
    return this;
  }
}
