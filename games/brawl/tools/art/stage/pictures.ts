import { encode } from "fast-png";
import { MathUtils } from "three";
import type { Pattern } from "./patterns.ts";

/** Few levels make small files, and suit the flat style. */
const GREY_STEP = 6;
const SLOPE_LEVELS = 7;
const STEEPEST = 0.9;

export interface PictureDesign {
  readonly pattern: Pattern;
  readonly pixels: number;
  /** Whether to write `NAME-normal.png` too. */
  readonly relief?: boolean;
}

/** `NAME.png` in greys, which materials tint, and perhaps its normal map. */
export function pictureFiles(
  name: string,
  { pattern, pixels, relief }: PictureDesign,
): [string, Uint8Array][] {
  const texels = Array.from({ length: pixels * pixels }, (_, at) =>
    pattern(((at % pixels) + 0.5) / pixels, 1 - (Math.floor(at / pixels) + 0.5) / pixels),
  );
  const size = { width: pixels, height: pixels, channels: 1 };
  const options = { zlib: { level: 9 } } as const;
  const greys = Uint8Array.from(texels, ({ grey }) =>
    Math.min(255, Math.round((grey * 255) / GREY_STEP) * GREY_STEP),
  );
  const files: [string, Uint8Array][] = [[`${name}.png`, encode({ ...size, data: greys }, options)]];
  if (!relief) return files;

  const middle = (SLOPE_LEVELS - 1) / 2;
  const heightAt = (x: number, y: number): number =>
    texels[((y + pixels) % pixels) * pixels + ((x + pixels) % pixels)]?.height ?? 0;
  const levelOf = (drop: number): number =>
    Math.round(MathUtils.clamp((drop * pixels) / 2 / STEEPEST, -1, 1) * middle) + middle;
  const data = Uint8Array.from(texels, (_, at) => {
    const [x, y] = [at % pixels, Math.floor(at / pixels)];
    return (
      levelOf(heightAt(x - 1, y) - heightAt(x + 1, y)) +
      SLOPE_LEVELS * levelOf(heightAt(x, y + 1) - heightAt(x, y - 1))
    );
  });
  const palette = Array.from({ length: SLOPE_LEVELS ** 2 }, (_, index) => {
    const slopes = [index % SLOPE_LEVELS, Math.floor(index / SLOPE_LEVELS)].map(
      (level) => (level / middle - 1) * STEEPEST,
    );
    return [...slopes, 1].map((part) => Math.round(127.5 + (127.5 * part) / Math.hypot(...slopes, 1)));
  });
  return [...files, [`${name}-normal.png`, encode({ ...size, data, palette }, options)]];
}
