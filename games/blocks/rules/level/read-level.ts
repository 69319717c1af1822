import type { ZoneArea } from "trifulca";
import { FARTHEST } from "trifulca/flat";
import { layerPieces, objectBounds, objectPieces, type Space, type TiledMap } from "trifulca/tiled";
import { Footholds } from "./footholds.ts";
import type { Bounds, Level, Palette, Point, Thing, Wall } from "./level.ts";
import { layerMaterial, objectRole, tileMaterial } from "./roles.ts";
import { Settings } from "./settings.ts";
import { boxOf, type Placed, pointsOf, ThingReader } from "./things.ts";
import { floorOf, solidsOf, wallsOf } from "./walls.ts";

const MOST_THINGS = 4096;
const MOST_ZONES = 64;
export const LONGEST_NAME = 64;
/** Room to jump and fall outside a map without leaving the range of a position. */
const MARGIN = 512;
/** A map smaller than this is given more room. */
const NARROWEST = 4;

function objectsOf(map: TiledMap): Placed[] {
  return map.layers.flatMap((layer) => {
    if (layer.kind !== "objects") return [];
    const material = layerMaterial(map, layer);
    return layer.objects.map((object) => {
      const place = `${map.path}: layer "${layer.name}", object ${object.id}${object.name && ` "${object.name}"`}`;
      return { object, role: objectRole(object, material), settings: new Settings(object.properties, place) };
    });
  });
}

function readTiles(map: TiledMap, space: Space, walls: Wall[], things: Thing[]): void {
  for (const layer of map.layers) {
    if (layer.kind !== "tiles") continue;
    const ofLayer = layerMaterial(map, layer);
    const isPainted = layer.visible;
    for (const material of new Set(layer.cells.kinds.map(({ tile }) => tileMaterial(tile, ofLayer)))) {
      if (material === "scenery") continue;
      for (const piece of layerPieces(layer, space, (tile) => tileMaterial(tile, ofLayer) === material)) {
        if (material !== "hazard") walls.push(...wallsOf(piece, material, isPainted));
        else
          things.push({ ...boxOf(piece), kind: material, objectId: undefined, course: undefined, isPainted });
      }
    }
  }
}

function readObjects(placed: readonly Placed[], space: Space, walls: Wall[], things: Thing[]): void {
  const reader = new ThingReader(placed, space);
  for (const each of placed) {
    const { object, role } = each;
    const thing = reader.read(each);
    // A platform with no path stands still.
    const material = role === "platform" ? "solid" : role;
    if (thing) things.push(thing);
    else if (material === "solid" || material === "ledge" || material === "ladder")
      for (const piece of objectPieces(object, space))
        walls.push(...wallsOf(piece, material, object.cell !== undefined));
  }
}

function boundsOf({ bounds }: TiledMap, scale: number, settings: Settings): Bounds {
  const [left, top] = [bounds.x * scale, 0 - bounds.y * scale];
  const right = left + Math.max(NARROWEST, bounds.width * scale);
  const bottom = top - bounds.height * scale;
  if (Math.max(-left, right, top, -bottom) > FARTHEST - MARGIN)
    settings.refuse(`it reaches more than ${FARTHEST - MARGIN} blocks from its origin; raise "blockHeight"`);
  return { left, right, bottom, top };
}

function zonesOf(placed: readonly Placed[], space: Space): ZoneArea[] {
  return placed.map(({ object, settings }, index) => {
    const { x, y, width, height } = objectBounds(object, space);
    const { name } = object;
    if (index >= MOST_ZONES) settings.refuse(`a map has at most ${MOST_ZONES} zones`);
    if (width === 0 || height === 0) settings.refuse("a zone must be a rectangle");
    if (
      name === "" ||
      name.length > LONGEST_NAME ||
      placed.findIndex((other) => other.object.name === name) < index
    )
      settings.refuse(`a zone needs a name of its own, of at most ${LONGEST_NAME} characters`);
    return { name, left: x, bottom: y, right: x + width, top: y + height };
  });
}

function paletteOf(map: TiledMap, settings: Settings): Palette {
  const sky = settings.colour("sky", map.background ?? "#3d5470");
  return {
    sky,
    haze: settings.colour("haze", map.background ?? "#7f93a8"),
    ground: settings.colour("ground", "#12161f"),
    light: settings.colour("light", "#fff3d6"),
  };
}

/** Gives any orthogonal map a meaning, by the rules and defaults in docs/blocks.md. */
export function readLevel(map: TiledMap, name: string): Level {
  const settings = new Settings(map.properties, map.path);
  if (settings.number("blocksFormat", 1, 1, 1e6) !== 1)
    settings.refuse('its "blocksFormat" is not 1, the only format that this version of Blocks reads');
  const scale = 1 / settings.number("blockHeight", map.tileHeight, 1, 4096);
  const space = { scale, yUp: true };
  const bounds = boundsOf(map, scale, settings);
  const placed = objectsOf(map);
  const all = (wanted: Placed["role"]): Placed[] => placed.filter(({ role }) => role === wanted);
  const [walls, things]: [Wall[], Thing[]] = [[], []];
  readTiles(map, space, walls, things);
  readObjects(placed, space, walls, things);
  if (things.length > MOST_THINGS)
    settings.refuse(
      `it has ${things.length} hazards, platforms and other things, and the most is ${MOST_THINGS}`,
    );

  const hazards = things.filter((thing) => thing.kind === "hazard" && !thing.course);
  let solids = solidsOf(walls, bounds);
  let fallback = new Footholds(solids, bounds, hazards).first(walls);
  if (!fallback) {
    walls.push(floorOf(bounds));
    solids = solidsOf(walls, bounds);
    fallback = new Footholds(solids, bounds, hazards).first(walls);
  }
  const footholds = new Footholds(solids, bounds, hazards);
  const standing = (point: Point): Point =>
    footholds.near(point) ?? fallback ?? { x: (bounds.left + bounds.right) / 2, y: bounds.top };
  const spawns = all("spawn").map(({ object }) => standing(boxOf(objectBounds(object, space))));
  if (spawns.length === 0) spawns.push(fallback ?? standing({ x: bounds.left + 1, y: bounds.top + 1 }));

  const hasExit = things.some(({ kind }) => kind === "exit");
  const mode = settings.flag("tag", false) ? "tag" : hasExit ? "race" : "roam";
  return {
    name,
    title: settings.text("title") || name.slice(name.lastIndexOf("/") + 1),
    narration: settings.text("narration"),
    captions: placed.flatMap(({ object }) =>
      object.text && object.visible ? { ...boxOf(objectBounds(object, space)), text: object.text.text } : [],
    ),
    palette: paletteOf(map, settings),
    mode,
    map,
    hasArt: map.layers.some((layer) =>
      layer.kind === "objects"
        ? layer.objects.some(({ cell }) => cell)
        : layer.kind === "image" || layer.cells.count > 0,
    ),
    scale,
    bounds,
    walls,
    solids,
    things,
    starts: spawns.flatMap((spawn) => footholds.around(spawn)),
    checkpoints: things.filter(({ kind }) => kind === "checkpoint").map(standing),
    zones: mode === "tag" ? zonesOf(all("zone"), space) : [],
    route: all("route").flatMap(({ object }) => pointsOf(object, space)),
  };
}
