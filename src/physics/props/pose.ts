import { cos, sin } from "../../sim/math.ts";
import type { Quaternion } from "../../wire/rotation.ts";

/** A rotation that is changed in place, so that reading a pose allocates nothing. */
export class Rotation implements Quaternion {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  /** Takes any length but zero. */
  set(x: number, y: number, z: number, w: number): this {
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    this.w = w / length;
    return this;
  }

  copy({ x, y, z, w }: Quaternion): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  /** Follows this rotation with another, whose parts may have any length but zero. */
  follow(x: number, y: number, z: number, w: number): this {
    return this.set(
      w * this.x + x * this.w + y * this.z - z * this.y,
      w * this.y - x * this.z + y * this.w + z * this.x,
      w * this.z + x * this.y - y * this.x + z * this.w,
      w * this.w - x * this.x - y * this.y - z * this.z,
    );
  }

  /** Follows this rotation with a turn about a vector, by as many radians as that is long. */
  spin(x: number, y: number, z: number): this {
    const angle = Math.sqrt(x * x + y * y + z * z);
    if (angle === 0) return this;
    const scale = sin(angle / 2) / angle;
    return this.follow(x * scale, y * scale, z * scale, cos(angle / 2));
  }
}

/** Where a prop is at some moment, in metres, and its velocity in metres a second. */
export class PropPose {
  x = 0;
  y = 0;
  z = 0;
  readonly rotation: { x: number; y: number; z: number; w: number } = new Rotation();
  vx = 0;
  vy = 0;
  vz = 0;
  resting = true;
}

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** Where a rotation takes the x (0), y (1) or z (2) axis. */
export function axisOf({ x, y, z, w }: Quaternion, axis: number, out: Vector): Vector {
  out.x = axis === 0 ? 1 - 2 * (y * y + z * z) : axis === 1 ? 2 * (x * y - z * w) : 2 * (x * z + y * w);
  out.y = axis === 0 ? 2 * (x * y + z * w) : axis === 1 ? 1 - 2 * (x * x + z * z) : 2 * (y * z - x * w);
  out.z = axis === 0 ? 2 * (x * z - y * w) : axis === 1 ? 2 * (y * z + x * w) : 1 - 2 * (x * x + y * y);
  return out;
}
