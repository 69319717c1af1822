import { clamp } from "../../sim/math.ts";
import { crossingsOf } from "./convex.ts";
import type { Entry } from "./entry.ts";
import { grouped, LIMITS } from "./limits.ts";
import type { Cell, Point, TiledObject, TiledText } from "./model.ts";
import { mergeProperties, readProperties } from "./properties.ts";
import { gidOf } from "./tile-data.ts";

/** Gives the cell for a number in one file, or undefined for an empty one. `entry` is blamed for a bad number. */
export type CellLookup = (gid: number, entry: Entry) => Cell | undefined;

function readText(entry: Entry): TiledText {
  return {
    text: entry.text("text"),
    fontFamily: entry.text("fontfamily", "sans-serif"),
    pixelSize: entry.number("pixelsize", 16),
    colour: entry.colour("color") ?? "#000000",
    wrap: entry.flag("wrap"),
    bold: entry.flag("bold"),
    italic: entry.flag("italic"),
    underline: entry.flag("underline"),
    strikeout: entry.flag("strikeout"),
    kerning: entry.flag("kerning", true),
    align: entry.choice("halign", ["left", "center", "right", "justify"]),
    verticalAlign: entry.choice("valign", ["top", "center", "bottom"]),
  };
}

type Form = Pick<TiledObject, "shape" | "points" | "cell" | "text">;
const RECTANGLE: Form = { shape: "rectangle", points: [], cell: undefined, text: undefined };

/** Undefined if the entry does not say, which leaves it to the template. */
function readForm(entry: Entry, cellOf: CellLookup): Form | undefined {
  const cell = entry.has("gid") ? cellOf(gidOf(entry.raw.gid, entry), entry) : undefined;
  if (cell) return { ...RECTANGLE, shape: "tile", cell };
  const text = entry.child("text");
  if (text) return { ...RECTANGLE, shape: "text", text: readText(text) };
  for (const shape of ["polygon", "polyline"] as const) {
    if (!entry.has(shape)) continue;
    const points = entry.list(shape, "point").map((point): Point => [point.number("x"), point.number("y")]);
    if (points.length > LIMITS.polygonPoints) {
      throw entry.error(
        `it has ${grouped(points.length)} points, and the limit is ${grouped(LIMITS.polygonPoints)}`,
      );
    }
    if (
      shape === "polygon" &&
      crossingsOf(points, LIMITS.polygonCrossings).length > LIMITS.polygonCrossings
    ) {
      throw entry.error(
        `it crosses itself more than ${grouped(LIMITS.polygonCrossings)} times, which is the limit`,
      );
    }
    return { ...RECTANGLE, shape, points };
  }
  const shape = (["ellipse", "capsule", "point"] as const).find((name) => entry.flag(name));
  return shape && { ...RECTANGLE, shape };
}

/** An object as its entry and its template give it, before its layer and its tile have their say. */
export function readObject(entry: Entry, cellOf: CellLookup, template?: TiledObject): TiledObject {
  const { shape, points, cell, text } = readForm(entry, cellOf) ?? template ?? RECTANGLE;
  return {
    id: entry.whole("id", 0, 0),
    name: entry.text("name") || (template?.name ?? ""),
    class: entry.text("class") || entry.text("type") || (template?.class ?? ""),
    properties: mergeProperties(template?.properties, readProperties(entry)),
    shape,
    x: entry.number("x", 0),
    y: entry.number("y", 0),
    width: entry.number("width", 0) || (template?.width ?? 0),
    height: entry.number("height", 0) || (template?.height ?? 0),
    rotationDegrees: entry.number("rotation", template?.rotationDegrees ?? 0),
    visible: entry.flag("visible", template?.visible ?? true),
    opacity: clamp(entry.number("opacity", template?.opacity ?? 1), 0, 1),
    points,
    cell,
    text,
  };
}

/** Moves an object by its layer's offset, and fills in from its tile what it left open. */
export function placeObject(object: TiledObject, offsetX: number, offsetY: number): TiledObject {
  const tile = object.cell?.tile;
  return {
    ...object,
    ...(tile && {
      class: object.class || tile.class,
      properties: mergeProperties(tile.properties, object.properties),
      width: object.width || tile.width,
      height: object.height || tile.height,
    }),
    x: object.x + offsetX,
    y: object.y + offsetY,
  };
}
