/** What an imported stage is drawn in where the model has no material: its bare meshes, and its cut faces. */

import { ashlar, rock } from "../../art/stage/patterns.ts";
import { pictureFiles } from "../../art/stage/pictures.ts";

export const BARE = "imported-bare";
export const CUT = "imported-cut";
/** The cut behind the fight, which is dark so that nobody takes it for ground. */
export const BACK = "imported-back";

const pictures = (name: string): object => ({ map: `${name}.png`, normalMap: `${name}-normal.png` });
const paving = { colour: "#c9b79c", ...pictures("rock"), tileMetres: 2.5 };

/** Recipes of `materials.json`, by the material's name. */
export const STONE = {
  [BARE]: { effect: "triplanar", colour: "#dcb48c", ...pictures("ashlar"), tileMetres: 3, top: paving },
  [CUT]: { effect: "triplanar", colour: "#b98a62", ...pictures("rock"), tileMetres: 3, top: paving },
  [BACK]: { effect: "triplanar", colour: "#7a7488", ...pictures("rock"), tileMetres: 5, top: paving },
};

let drawn: [string, Uint8Array][] | undefined;

export function stonePictures(): [string, Uint8Array][] {
  drawn ??= Object.entries({ ashlar, rock }).flatMap(([name, pattern]) =>
    pictureFiles(name, { pattern, pixels: 256, relief: true }),
  );
  return drawn;
}
