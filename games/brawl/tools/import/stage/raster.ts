import type { Vector3 } from "three";

/** Which of the triangles that were drawn is nearest in each pixel. */
export class Raster {
  private readonly nearness: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.nearness = new Float32Array(width * height).fill(-Infinity);
  }

  isCovered(x: number, y: number): boolean {
    const isInside = x >= 0 && x < this.width;
    return isInside && (this.nearness[Math.floor(y) * this.width + Math.floor(x)] ?? -Infinity) > -Infinity;
  }

  /**
   * Corners are in pixels, and a greater z is nearer. Where the triangle is nearest, `paint` gets the pixel's index and
   * each corner's weight, and may return false to let what is behind show through.
   */
  draw(
    a: Vector3,
    b: Vector3,
    c: Vector3,
    paint?: (pixel: number, weights: readonly number[]) => boolean,
  ): void {
    const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (Math.abs(area) < 1e-9) return;
    const left = Math.max(0, Math.round(Math.min(a.x, b.x, c.x)));
    const right = Math.min(this.width, Math.max(a.x, b.x, c.x));
    const bottom = Math.min(this.height, Math.max(a.y, b.y, c.y));
    for (let row = Math.max(0, Math.round(Math.min(a.y, b.y, c.y))); row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const x = column + 0.5 - a.x;
        const y = row + 0.5 - a.y;
        const ofB = (x * (c.y - a.y) - y * (c.x - a.x)) / area;
        const ofC = (y * (b.x - a.x) - x * (b.y - a.y)) / area;
        if (ofB < -1e-9 || ofC < -1e-9 || ofB + ofC > 1 + 1e-9) continue;
        const pixel = row * this.width + column;
        const z = a.z + (b.z - a.z) * ofB + (c.z - a.z) * ofC;
        if (z <= (this.nearness[pixel] ?? 0) || paint?.(pixel, [1 - ofB - ofC, ofB, ofC]) === false) continue;
        this.nearness[pixel] = z;
      }
    }
  }
}
