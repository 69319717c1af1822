/** What a map's layers, tiles and objects stand for, told from the words that makers commonly use. */
import type { Properties, Tile, TiledLayer, TiledMap, TiledObject } from "trifulca/tiled";

export type Material = "solid" | "ledge" | "ladder" | "hazard" | "scenery";

/** The first that matches counts, so "background walls" are scenery. */
const MATERIAL_WORDS: readonly (readonly [Material, RegExp])[] = [
  [
    "scenery",
    / (back(ground|drop)?|bg|fore(ground)?|fg|front|deco\w*|detail|scenery|sky|cloud|parallax|overlay|shadow|light|coin|item|pickup|collectible|enemy|enemie)s? /,
  ],
  ["hazard", / (hazard|death|deadly|kill|danger|lava|acid|spike|trap|don ?t touch)s? /],
  ["ladder", / ladders? /],
  ["ledge", / (ledge|one ?way|semi ?solid|jump ?through)s? /],
  ["solid", / (solid|wall|ground|floor|terrain|platform|block|collision|collider|collide|obstacle)s? /],
];

const ROLES = [
  "spawn",
  "exit",
  "checkpoint",
  "spring",
  "plate",
  "timer",
  "lever",
  "door",
  "bridge",
  "platform",
  "path",
  "zone",
  "route",
] as const;

export type Role = (typeof ROLES)[number] | Material;

const SYNONYMS: Readonly<Record<string, Role>> = {
  start: "spawn",
  player: "spawn",
  "player start": "spawn",
  "player spawn": "spawn",
  "spawn point": "spawn",
  goal: "exit",
  finish: "exit",
};

/** A layer with this share of the map's cells filled leaves no room to play, so it is a backdrop. */
const BACKDROP_SHARE = 0.9;

const wordsOf = (label: string): string =>
  label
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();

function materialIn(label: string): Material | undefined {
  const words = ` ${wordsOf(label)} `;
  return MATERIAL_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
}

function stated({ solid, collides }: Properties): Material | undefined {
  const given = String(solid ?? collides);
  return given === "true" ? "solid" : given === "false" ? "scenery" : undefined;
}

/** What a layer or its groups say that it is. The innermost counts. */
function namedMaterial(layer: TiledLayer): Material | undefined {
  for (const each of [layer, ...layer.groups.toReversed()]) {
    const material = stated(each.properties) ?? materialIn(each.class) ?? materialIn(each.name);
    if (material) return material;
  }
  return undefined;
}

/** Whether a layer is there only to say what is solid, as one named "Collision" is. */
const isMask = (layer: TiledLayer): boolean => /colli[sd]/i.test(`${layer.name} ${layer.class}`);

export function layerMaterial(map: TiledMap, layer: TiledLayer): Material {
  const named = namedMaterial(layer);
  if (layer.kind !== "tiles") return named ?? "scenery";
  if (stated(layer.properties) || isMask(layer)) return named ?? "solid";
  const cells = (map.bounds.width / map.tileWidth) * (map.bounds.height / map.tileHeight);
  if (layer.cells.count >= BACKDROP_SHARE * cells) return "scenery";
  if (named) return named;
  const isApart = !layer.visible || layer.parallaxX !== 1 || layer.parallaxY !== 1;
  return isApart || map.layers.some(isMask) ? "scenery" : "solid";
}

/** A tile may overrule its layer, though not make a backdrop solid. */
export function tileMaterial(tile: Tile, ofLayer: Material): Material {
  if (ofLayer === "scenery") return ofLayer;
  const own = stated(tile.properties) ?? materialIn(tile.class);
  return own === undefined || own === "solid" ? ofLayer : own;
}

/** An object's class counts first. Its name can make it only a spawn point or an exit. */
export function objectRole(object: TiledObject, ofLayer: Material): Role {
  const [label, name] = [wordsOf(object.class), wordsOf(object.name)];
  const roleOf = (words: string): Role | undefined =>
    ROLES.find((role) => role === words) ?? (Object.hasOwn(SYNONYMS, words) ? SYNONYMS[words] : undefined);
  const named = roleOf(name);
  const role = roleOf(label) ?? (!label && (named === "spawn" || named === "exit") ? named : undefined);
  if (role) return role;
  return object.text ? "scenery" : (stated(object.properties) ?? materialIn(label) ?? ofLayer);
}
