/** Draws the stage for the select screen. An import has no browser to hand, so this is a small renderer of its own. */
import type { Material, Texture } from "@gltf-transform/core";
import { encode } from "fast-png";
import { Color, MathUtils, SRGBColorSpace, Vector3 } from "three";
import { smallCopyOf } from "trifulca/importing";
import type { Floor } from "../../../rules/content/stage.ts";
import { FINE_DAY } from "../../../view/scenery/look-file.ts";
import type { Piece } from "./model.ts";
import { Raster } from "./raster.ts";
import { STONE } from "./stone.ts";
import { normalOf, type Surface, type Triangle } from "./surface.ts";

const PICTURE = { width: 480, height: 270 };
/** Samples along each side of a pixel. */
const FINENESS = 2;
const TEXTURE_SIDE = 256;
/** Few levels make a small file. */
const LEVEL_STEP = 4;

type Pixels = ReturnType<typeof smallCopyOf>;

const { sky, sun, fog } = FINE_DAY;
const SUN = new Vector3(...sun.from).normalize();
const [ZENITH, HORIZON] = [new Color(sky.middle), new Color(sky.horizon)];

function tintOf(material: Material | null, facing: Vector3): Color {
  const [, stone] = Object.entries(STONE).find(([name]) => name === material?.getName()) ?? [];
  if (stone) return new Color(facing.y > 0.75 ? stone.top.colour : stone.colour).multiplyScalar(0.8);
  return new Color().fromArray(material?.getBaseColorFactor() ?? [1, 1, 1]);
}

/** Reads a channel anywhere on a triangle, by its corners' weights. */
function channelOf({ channels }: Surface, name: string) {
  const index = channels.findIndex(({ semantic }) => semantic === name);
  if (index < 0) return undefined;
  const first = channels.slice(0, index).reduce((sum, { size }) => sum + size, 0);
  return (triangle: Triangle, weights: readonly number[], part: number): number =>
    triangle.reduce(
      (sum, { values }, corner) => sum + (values[first + part] ?? 0) * (weights[corner] ?? 0),
      0,
    );
}

/** Puts the texel in `out`, and returns its alpha. */
function sample(
  { width, height, channels, data }: NonNullable<Pixels>,
  u: number,
  v: number,
  out: Color,
): number {
  const [x, y] = [Math.floor((u - Math.floor(u)) * width), Math.floor((v - Math.floor(v)) * height)];
  const part = (index: number): number => (data[(y * width + x) * channels + index] ?? 255) / 255;
  const step = channels < 3 ? 0 : 1;
  out.setRGB(part(0), part(step), part(2 * step), SRGBColorSpace);
  return channels % 2 === 0 ? part(channels - 1) : 1;
}

/** Each linear brightness, in as many steps as it has entries, as a byte of sRGB. */
const LEVELS = Uint8Array.from({ length: 1024 }, (_, at) => {
  const level = new Color().setScalar(at / 1023).convertLinearToSRGB().r;
  return Math.min(255, Math.round((level * 255) / LEVEL_STEP) * LEVEL_STEP);
});

function toPng(samples: Float32Array): Uint8Array {
  const { width, height } = PICTURE;
  const data = new Uint8Array(width * height * 3).map((_, at) => {
    const pixel = Math.floor(at / 3);
    const first = (Math.floor(pixel / width) * width * FINENESS + (pixel % width)) * FINENESS;
    let sum = 0;
    for (let down = 0; down < FINENESS; down++) {
      for (let across = 0; across < FINENESS; across++)
        sum += samples[3 * (first + down * width * FINENESS + across) + (at % 3)] ?? 0;
    }
    return LEVELS[Math.round((sum / FINENESS ** 2) * (LEVELS.length - 1))] ?? 255;
  });
  return encode({ width, height, data, channels: 3 });
}

/** A PNG file of the floor and what is around it, seen much as in a match. */
export function pictureOf(pieces: readonly Piece[], { left, right, y }: Floor): Uint8Array {
  const [width, height] = [PICTURE.width * FINENESS, PICTURE.height * FINENESS];
  const metresWide = Math.max(20, right - left + 8);
  const middle = new Vector3((left + right) / 2, y + metresWide * 0.08, 0);
  const eye = new Vector3(0, 0.17, 1).multiplyScalar(metresWide).add(middle);
  /** Its z is how much larger things look there than in the play plane. */
  const project = (at: Vector3): Vector3 => {
    const size = eye.z / (eye.z - at.z);
    const seen = at
      .sub(eye)
      .multiplyScalar(size)
      .add(eye)
      .sub(middle)
      .multiplyScalar(width / metresWide);
    return seen.set(width / 2 + seen.x, height / 2 - seen.y, size);
  };

  const samples = new Float32Array(width * height * 3);
  const [colour, other] = [new Color(), new Color()];
  for (let row = 0; row < height; row++) {
    colour.lerpColors(ZENITH, HORIZON, row / height);
    for (let column = 0; column < width; column++) colour.toArray(samples, 3 * (row * width + column));
  }
  const raster = new Raster(width, height);
  const textures = new Map<Texture, Pixels>();
  for (const { at: origin, surfaces } of pieces) {
    for (const surface of surfaces) {
      const { material } = surface;
      const texture = material?.getBaseColorTexture();
      if (texture && !textures.has(texture)) textures.set(texture, smallCopyOf(texture, TEXTURE_SIDE));
      const pixels = texture && textures.get(texture);
      const place = channelOf(surface, `TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord()}`);
      const paint = channelOf(surface, "COLOR_0");
      const isCutOut = material?.getAlphaMode() !== "OPAQUE";
      for (const triangle of surface.triangles) {
        const [a, b, c] = triangle.map(({ at }) => project(at.clone().add(origin)));
        if (!a || !b || !c) continue;
        const facing = normalOf(triangle).normalize();
        if (facing.dot(eye.clone().sub(triangle[0].at).sub(origin)) < 0) facing.negate();
        const light = 0.32 + 0.1 * facing.y + 0.7 * Math.max(0, facing.dot(SUN));
        const tint = tintOf(material, facing).multiplyScalar(light);
        raster.draw(a, b, c, (pixel, [ofA = 0, ofB = 0, ofC = 0]) => {
          const size = ofA * a.z + ofB * b.z + ofC * c.z;
          const weights = [(ofA * a.z) / size, (ofB * b.z) / size, (ofC * c.z) / size];
          colour.copy(tint);
          if (pixels && place) {
            const alpha = sample(pixels, place(triangle, weights, 0), place(triangle, weights, 1), other);
            if (isCutOut && alpha < 0.5) return false;
            colour.multiply(other);
          }
          if (paint)
            colour.multiply(other.fromArray([0, 1, 2].map((part) => paint(triangle, weights, part))));
          const haze = MathUtils.clamp(MathUtils.inverseLerp(fog.from, fog.to, eye.z / size - eye.z), 0, 1);
          colour.lerp(HORIZON, fog.most * haze).toArray(samples, 3 * pixel);
          return true;
        });
      }
    }
  }
  return toPng(samples);
}
