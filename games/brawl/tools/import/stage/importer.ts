/** Makes a stage's folder from a model: see "Stages" in docs/importing.md. */
import { MathUtils } from "three";
import { Solids } from "trifulca";
import { type Importer, writeModel } from "trifulca/importing";
import { Terrain } from "trifulca/terrain";
import { inMetres } from "./area.ts";
import { cutAway } from "./cutaway.ts";
import { fit, PROP_LANE, rounded } from "./fittings.ts";
import { groundOf } from "./ground.ts";
import { layOut } from "./layout.ts";
import { piecesOf, rebuild } from "./model.ts";
import { partsOf } from "./parts.ts";
import { pictureOf } from "./picture.ts";
import { place } from "./placing.ts";
import { STONE, stonePictures } from "./stone.ts";

/** A list of numbers stays on one line, so that the file can be read and edited. */
function jsonOf(value: object): string {
  const text = JSON.stringify(value, undefined, 2);
  return `${text.replace(/\[\n[-\d\s,.]+\]/g, (list) => list.replace(/\s/g, "").replaceAll(",", ", "))}\n`;
}

const count = (number: number, thing: string): string => `${number} ${thing}${number === 1 ? "" : "s"}`;

export const stageImporter: Importer = {
  folder: "stages",
  options: ["scale", "turn", "plane", "middle"],
  async run(request) {
    const { document, file, title, note } = request;
    const placed = place(partsOf(document, file), request);
    const { floor } = placed;
    const ground = groundOf(placed);
    if (ground.pier)
      note(
        "The floor is shut in or goes on too far, so a stretch of it is cut free, with a drop at each end.",
      );
    const terrain = ground.collision.map((path) => ({ core: true, modelled: true, points: inMetres(path) }));
    const shape = new Terrain(terrain).uncut;
    const solids = new Solids(shape.solids);
    const fittings = fit(placed.parts, ground, solids, note);
    const layout = layOut(floor, ground, solids, fittings);
    if (!layout)
      throw new Error(`${file} has nowhere level enough to stand; try another --option scale, turn or plane`);
    const { platforms, props } = fittings;
    const cutaway = cutAway({ floor, parts: fittings.parts }, ground, note);
    const pieces = piecesOf(document, cutaway, fittings);

    if (document.getRoot().listAnimations().length > 0) note("Its animations are left out.");
    const used = new Set(
      pieces.flatMap(({ surfaces }) => surfaces.map(({ material }) => material?.getName())),
    );
    const materials = Object.entries(STONE).filter(([name]) => used.has(name));
    if (materials.length > 0) note("Cut faces, and meshes with no material, are stone: see materials.json.");
    const counts = Object.entries({
      "convex solid": shape.solids,
      ledge: shape.ledges,
      platform: platforms,
      prop: props,
    });
    note(
      `It has ${new Intl.ListFormat("en-GB").format(counts.map(([thing, all]) => count(all.length, thing)))}.`,
    );
    const picture = pictureOf(pieces, layout.mainFloor);
    rebuild(document, pieces);
    const frontmost = Math.max(cutaway.front, ...props.map(({ at }) => at[2] + 0.3));
    return {
      "stage.json": jsonOf({
        format: 1,
        name: title,
        ...layout,
        depth: { back: -PROP_LANE, front: rounded(MathUtils.clamp(frontmost, 0.5, PROP_LANE)) },
        platforms,
        props,
        terrain,
      }),
      "model.glb": await writeModel(document, note),
      "picture.png": picture,
      ...(materials.length > 0 && {
        "materials.json": jsonOf({ format: 1, materials: Object.fromEntries(materials) }),
        ...Object.fromEntries(stonePictures()),
      }),
    };
  },
};
