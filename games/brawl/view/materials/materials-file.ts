/** The format of `materials.json`, which docs/brawl-looks.md explains. Nothing here needs a renderer. */
import { type Assets, suggest } from "trifulca";
import * as z from "zod/mini";
import { between, flag, named, parseFile, point, preamble, record } from "../../rules/content/parse.ts";

const COLOUR = 'must be a colour such as "#ff8800"';
const PICTURE = "must be the name of a PNG file in this folder";

export const colour = z.string({ error: COLOUR }).check(z.regex(/^#[0-9a-fA-F]{6}$/, { error: COLOUR }));

export function colourOr(fallback: string): z.ZodMiniDefault<typeof colour> {
  return z._default(colour, fallback);
}

export function numberOr(
  fallback: number,
  min: number,
  max: number,
): z.ZodMiniDefault<z.ZodMiniNumber<number>> {
  return z._default(between(min, max), fallback);
}

const picture = z.string({ error: PICTURE }).check(z.regex(/^[\w-]+\.png$/, { error: PICTURE }));
const tint = colourOr("#ffffff");
const tileMetres = numberOr(2, 0.05, 200);
const flow = z._default(point(50), [0, 0]);
const shine = z.optional(between(0, 1));
const layer = { colour: tint, map: z.optional(picture), normalMap: z.optional(picture) };

const EFFECTS = [
  record({ effect: z.literal("lit"), ...layer, shine }),
  record({
    effect: z.literal("triplanar"),
    ...layer,
    tileMetres,
    shine,
    top: z.optional(
      record({ ...layer, tileMetres, thickness: numberOr(0.2, 0, 5), ragged: numberOr(0, 0, 2) }),
    ),
    veins: z.optional(record({ colour, strength: numberOr(2, 0, 20) })),
    cut: z.optional(z.string({ error: "must be the name of a material" })),
  }),
  record({ effect: z.literal("character"), ...layer, shine, rim: tint, rimStrength: numberOr(0.35, 0, 4) }),
  record({ effect: z.literal("glow"), colour: tint, strength: numberOr(2, 0, 20), pulse: numberOr(0, 0, 1) }),
  record({ effect: z.literal("sway"), colour: tint, reach: numberOr(0.1, 0, 2), rate: numberOr(0.3, 0, 5) }),
  record({
    effect: z.literal("lava"),
    hot: colourOr("#ff8a1e"),
    crust: colourOr("#3a0d08"),
    strength: numberOr(2, 0, 20),
    map: picture,
    tileMetres,
    flow,
  }),
  record({
    effect: z.literal("water"),
    colour: colourOr("#17507a"),
    crest: colourOr("#58a8c0"),
    map: picture,
    tileMetres,
    flow,
    swell: numberOr(0.15, 0, 2),
  }),
  record({
    effect: z.literal("plume"),
    colour: tint,
    strength: numberOr(1, 0, 20),
    additive: z._default(flag, false),
    map: z.optional(picture),
    tileMetres,
    flow,
  }),
] as const;

const EFFECT_NAMES = EFFECTS.flatMap(({ shape }) => shape.effect.def.values);
const recipe = z.discriminatedUnion("effect", EFFECTS, {
  error: `must be one of ${EFFECT_NAMES.join(", ")}`,
});
export const materialsFile = record({
  ...preamble,
  materials: named(recipe),
});

/** An effect with all its parameters. */
export type Recipe = z.infer<typeof recipe>;
export type RecipeOf<Effect extends Recipe["effect"]> = Extract<Recipe, { effect: Effect }>;

/** An effect with its defaults. */
export function plainRecipe(effect: "lit" | "character" | "triplanar"): Recipe {
  return recipe.parse({ effect });
}

/** Each PNG file that a recipe names, by its key. */
export function picturesOf(from: Recipe): [key: string, file: string][] {
  const top = from.effect === "triplanar" ? from.top : undefined;
  const files = {
    map: "map" in from ? from.map : undefined,
    normalMap: "normalMap" in from ? from.normalMap : undefined,
    "top.map": top?.map,
    "top.normalMap": top?.normalMap,
  };
  return Object.entries(files).flatMap(([key, file]) => (file ? [[key, file]] : []));
}

/** A folder's recipes by material name; none if it has no `materials.json`. */
export async function readRecipes(assets: Assets, folder: string): Promise<Map<string, Recipe>> {
  const path = `${folder}/materials.json`;
  if (!assets.paths.includes(path)) return new Map();
  const recipes = new Map(Object.entries(parseFile(materialsFile, path, await assets.json(path)).materials));
  for (const [name, one] of recipes) {
    const place = `${path}: materials.${name}`;
    for (const [key, file] of picturesOf(one)) {
      if (!assets.paths.includes(`${folder}/${file}`))
        throw new Error(`${place}.${key} names "${file}", which is not in ${folder}`);
    }
    if (one.effect === "triplanar" && one.cut !== undefined && !recipes.has(one.cut))
      throw new Error(`${place}.cut names "${one.cut}", which is not a material in this file`);
  }
  return recipes;
}

/** Once a stage has recipes, a material that is not among them is a slip, which would silently be drawn plain. */
export function checkTerrain(
  folder: string,
  terrain: readonly { readonly material?: string }[],
  names: readonly string[],
): void {
  for (const [index, { material }] of terrain.entries()) {
    if (!material || names.length === 0 || names.includes(material)) continue;
    const place = `${folder}/stage.json: terrain[${index}].material`;
    throw new Error(`${place} "${material}" is not in materials.json; ${suggest(material, names)}`);
  }
}
