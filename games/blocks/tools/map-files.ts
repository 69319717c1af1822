/** Writes a sketch in Tiled's two formats. */
import { LAYER_COLOURS, PIXELS, type Shape, type Sketch, type Value, type Values } from "./sketch.ts";

const FORMAT_VERSION = "1.8";
const TEXT = { pixelsize: 20, color: "#ffffff", halign: "center", valign: "center" };

function typed(value: Value): { type: string; value: string | number | boolean } {
  if (typeof value === "object")
    return "colour" in value
      ? { type: "color", value: `#ff${value.colour.slice(1)}` }
      : { type: "object", value: value.object };
  return {
    type: typeof value === "number" ? "float" : typeof value === "boolean" ? "bool" : "string",
    value,
  };
}

const listed = (values: Values): ({ name: string } & ReturnType<typeof typed>)[] =>
  Object.entries(values).map(([name, value]) => ({ name, ...typed(value) }));

function layersOf(sketch: Sketch): { id: number; name: string; color: string; shapes: Shape[] }[] {
  const colours = new Map(Object.entries(LAYER_COLOURS));
  return Object.entries(sketch.layers).map(([name, shapes], index) => ({
    id: index + 1,
    name,
    color: colours.get(name) ?? "",
    shapes,
  }));
}

const headOf = (sketch: Sketch): Record<string, string | number> => ({
  version: FORMAT_VERSION,
  orientation: "orthogonal",
  renderorder: "right-down",
  width: sketch.width,
  height: sketch.height,
  tilewidth: PIXELS,
  tileheight: PIXELS,
  nextlayerid: Object.keys(sketch.layers).length + 1,
  nextobjectid: sketch.nextId,
});

export function asJson(sketch: Sketch): string {
  const objectOf = ({ line, text, properties, ...shape }: Shape): object => ({
    ...shape,
    rotation: 0,
    visible: true,
    ...(line && { [line.kind]: line.points.map(([x, y]) => ({ x, y })) }),
    ...(text && { text: { text, wrap: true, ...TEXT } }),
    ...(Object.keys(properties).length > 0 && { properties: listed(properties) }),
  });
  const layers = layersOf(sketch).map(({ shapes, ...layer }) => ({
    ...layer,
    type: "objectgroup",
    draworder: "topdown",
    opacity: 1,
    visible: true,
    x: 0,
    y: 0,
    objects: shapes.map(objectOf),
  }));
  const map = {
    type: "map",
    ...headOf(sketch),
    infinite: false,
    properties: listed(sketch.properties),
    tilesets: [],
    layers,
  };
  // An object to a line keeps a change to a level readable.
  return `${JSON.stringify(map).replace(/\{"id":/g, "\n$&")}\n`;
}

const escaped = (text: unknown): string =>
  String(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function element(name: string, attributes: object, children: readonly string[] | string = []): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== "");
  const opening = `<${[name, ...given.map(([key, value]) => `${key}="${escaped(value)}"`)].join(" ")}`;
  if (typeof children === "string") return `${opening}>${escaped(children)}</${name}>`;
  return children.length === 0
    ? `${opening}/>`
    : `${opening}>\n${children.join("\n").replace(/^/gm, " ")}\n</${name}>`;
}

export function asTmx(sketch: Sketch): string {
  const propertiesOf = (values: Values): string[] => {
    const each = listed(values).map((property) => element("property", property));
    return each.length > 0 ? [element("properties", {}, each)] : [];
  };
  const objectOf = ({ line, text, properties, ...shape }: Shape): string =>
    element("object", shape, [
      ...propertiesOf(properties),
      ...(line ? [element(line.kind, { points: line.points.join(" ") })] : []),
      ...(text ? [element("text", { wrap: 1, ...TEXT }, text)] : []),
    ]);
  const layers = layersOf(sketch).map(({ shapes, ...layer }) =>
    element("objectgroup", layer, shapes.map(objectOf)),
  );
  const map = element("map", { ...headOf(sketch), infinite: 0 }, [
    ...propertiesOf(sketch.properties),
    ...layers,
  ]);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${map}\n`;
}
