import type { Corner } from "../outline.ts";
import type { Vector } from "./pose.ts";
import type { LevelPiece, MovedBody, Removable, RigidBodies } from "./rigid-bodies.ts";

/** A slab that the game moves. (x, y) is the middle of its top. */
export interface PropPlatform {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly thickness: number;
  readonly back: number;
  readonly front: number;
}

/** Hears of a box in the play plane where the level has changed or moved. */
export type Disturb = (minX: number, minY: number, maxX: number, maxY: number) => void;

interface Fixed {
  readonly collider: Removable;
  readonly bounds: Parameters<Disturb>;
}

interface Slab {
  readonly body: MovedBody;
  readonly width: number;
  readonly thickness: number;
  readonly depth: number;
  /** Its middle at the last step, and now. */
  readonly from: Vector;
  readonly to: Vector;
}

/** A platform that goes farther than this in one step has jumped there, and must not fling its load. */
const LONGEST_GLIDE = 2;

/** What props collide with besides each other. */
export class Level {
  private readonly bodies: RigidBodies;
  private readonly disturb: Disturb;
  private fixed = new Map<string, Fixed>();
  private readonly slabs = new Map<number | string, Slab>();

  constructor(bodies: RigidBodies, disturb: Disturb) {
    this.bodies = bodies;
    this.disturb = disturb;
  }

  setFixed(pieces: Iterable<LevelPiece>): void {
    const described = Array.from(pieces, (piece, index) => ({ piece, ...describe(piece, index) }));
    const before = this.fixed;
    this.fixed = new Map();
    for (const { piece, key, bounds } of described) {
      if (this.fixed.has(key)) continue;
      this.fixed.set(key, before.get(key) ?? { collider: this.bodies.addFixed(piece), bounds });
      if (!before.delete(key)) this.disturb(...bounds);
    }
    for (const { collider, bounds } of before.values()) {
      collider.remove();
      this.disturb(...bounds);
    }
  }

  setPlatform(id: number | string, { x, y, width, thickness, back, front }: PropPlatform): void {
    const depth = front - back;
    if (!(Number.isFinite(x + y + width + thickness + depth) && width > 0 && thickness > 0 && depth > 0)) {
      throw new RangeError(
        `Props: platform ${id} needs a finite x and y, a width and thickness above 0, and back less than front`,
      );
    }
    let slab = this.slabs.get(id);
    if (!slab || slab.width !== width || slab.thickness !== thickness || slab.depth !== depth) {
      this.removePlatform(id);
      const at = { x, y: y - thickness / 2, z: back + depth / 2 };
      const body = this.bodies.addMoved([width / 2, thickness / 2, depth / 2], at);
      slab = { body, width, thickness, depth, from: at, to: { ...at } };
      this.slabs.set(id, slab);
      this.disturbAround(slab, at);
    }
    slab.to.x = x;
    slab.to.y = y - thickness / 2;
    slab.to.z = back + depth / 2;
  }

  removePlatform(id: number | string): void {
    const slab = this.slabs.get(id);
    if (!slab) return;
    slab.body.remove();
    this.slabs.delete(id);
    this.disturbAround(slab, slab.from);
  }

  /** Disturbs what lies near each platform that has moved since the last step. */
  stir(): void {
    for (const slab of this.slabs.values()) {
      const distance = distanceMoved(slab);
      if (distance > 0) this.disturbAround(slab, slab.to);
      if (distance > LONGEST_GLIDE) this.disturbAround(slab, slab.from);
    }
  }

  /** Moves the platforms on by a step, in the engine too if that is about to take one. */
  advance(stepping: boolean): void {
    for (const slab of this.slabs.values()) {
      const { body, from, to } = slab;
      if (stepping) body.glide(distanceMoved(slab) > LONGEST_GLIDE ? to : from, to);
      from.x = to.x;
      from.y = to.y;
      from.z = to.z;
    }
  }

  private disturbAround({ width, thickness }: Slab, { x, y }: Vector): void {
    this.disturb(x - width / 2, y - thickness / 2, x + width / 2, y + thickness / 2);
  }
}

function distanceMoved({ from, to }: Slab): number {
  return Math.abs(to.x - from.x) + Math.abs(to.y - from.y) + Math.abs(to.z - from.z);
}

/** A key that is equal for pieces of equal geometry, and the piece's bounds. */
function describe(piece: LevelPiece, index: number): { key: string; bounds: Parameters<Disturb> } {
  const { x = 0, y = 0, back, front } = piece;
  const corners: readonly Corner[] =
    "shape" in piece ? piece.shape.corners : piece.points.map((point) => ({ x: point[0], y: point[1] }));
  const radius = "shape" in piece ? piece.shape.radius : 0;
  const xs = corners.map((corner) => corner.x + x);
  const ys = corners.map((corner) => corner.y + y);
  const numbers = [back, front, radius, ...xs, ...ys];
  if (!(numbers.every(Number.isFinite) && back < front && ("shape" in piece || corners.length >= 3))) {
    throw new RangeError(
      `Props: level piece ${index} needs a shape or at least three finite points, and back less than front`,
    );
  }
  return {
    key: numbers.map((number) => Math.round(number * 1024)).join(),
    bounds: [
      Math.min(...xs) - radius,
      Math.min(...ys) - radius,
      Math.max(...xs) + radius,
      Math.max(...ys) + radius,
    ],
  };
}
