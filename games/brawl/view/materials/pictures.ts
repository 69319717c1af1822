import { DataTexture, NoColorSpace, RepeatWrapping, SRGBColorSpace, Texture } from "three";
import type { Assets } from "trifulca";
import { picturesOf, type Recipe } from "./materials-file.ts";
import type { Pictures } from "./triplanar.ts";

function onePixel(...rgb: number[]): Texture {
  const texture = new DataTexture(new Uint8Array([...rgb, 255]), 1, 1);
  texture.needsUpdate = true;
  return texture;
}

const NEUTRAL = { map: onePixel(255, 255, 255), normalMap: onePixel(128, 128, 255) };

async function loadPicture(assets: Assets, path: string, isNormalMap: boolean): Promise<Texture> {
  const blob = new Blob([(await assets.bytes(path)).slice()]);
  const options = { imageOrientation: "flipY", colorSpaceConversion: "none" } as const;
  const image = await createImageBitmap(blob, options).catch((cause: unknown) => {
    throw new Error(`${path} is not a PNG picture`, { cause });
  });
  const texture = new Texture(image);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.colorSpace = isNormalMap ? NoColorSpace : SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}

/** Draws as if there were no picture. */
export const noPictures: Pictures = (_, use) => NEUTRAL[use];

/** Loads the pictures that recipes name, each once. */
export async function loadPictures(
  assets: Assets,
  folder: string,
  recipes: Iterable<Recipe>,
): Promise<Pictures> {
  const keys = new Map([...recipes].flatMap(picturesOf).map(([key, file]) => [file, key]));
  const load = async ([file, key]: [string, string]): Promise<[string, Texture]> => [
    file,
    await loadPicture(assets, `${folder}/${file}`, key.endsWith("normalMap")),
  ];
  const textures = new Map(await Promise.all([...keys].map(load)));
  return (file, use) => textures.get(file ?? "") ?? NEUTRAL[use];
}
