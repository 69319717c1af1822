/** Turns Tiled's XML into the shape of its JSON, so that one reader serves both. Values stay text. */
import { XmlElement } from "@rgrove/parse-xml";
import { readXml, xmlError } from "../xml.ts";
import type { Raw } from "./entry.ts";

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

const elements = (parent: XmlElement | undefined): XmlElement[] =>
  parent?.children.filter((node) => node instanceof XmlElement) ?? [];
const all = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  elements(parent).filter((element) => element.name === name);
const first = (parent: XmlElement | undefined, name: string): XmlElement | undefined => all(parent, name)[0];

/** A property, or an item of a list. A text of several lines is the element's content. */
function property(element: XmlElement): Raw {
  const { type = "string", value = element.text } = element.attributes;
  if (type === "list") return { ...element.attributes, value: all(element, "item").map(property) };
  return { ...element.attributes, type, value: type === "class" ? properties(element) : value };
}

const properties = (owner: XmlElement): Raw[] =>
  all(owner, "properties").flatMap((list) => all(list, "property").map(property));

const common = (element: XmlElement): Raw => ({ ...element.attributes, properties: properties(element) });

function image(owner: XmlElement): Raw {
  const element = first(owner, "image");
  if (!element) return {};
  const { source, width, height, trans } = element.attributes;
  const imagedata = first(element, "data")?.text;
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans, imagedata };
}

function points(element: XmlElement | undefined): Raw[] | undefined {
  const pairs = element?.attributes.points?.match(/\S+/g) ?? (element && []);
  return pairs?.map((pair) => {
    const [x, ...rest] = pair.split(",");
    return { x, y: rest.join(",") };
  });
}

function object(element: XmlElement): Raw {
  const text = first(element, "text");
  return {
    ...common(element),
    ellipse: first(element, "ellipse") && true,
    capsule: first(element, "capsule") && true,
    point: first(element, "point") && true,
    polygon: points(first(element, "polygon")),
    polyline: points(first(element, "polyline")),
    text: text && { ...text.attributes, text: text.text },
  };
}

function tileData(data: XmlElement | undefined): Raw {
  if (!data) return {};
  const contentOf = (element: XmlElement): unknown =>
    data.attributes.encoding
      ? element.text
      : all(element, "tile").map(({ attributes }) => attributes.gid ?? 0);
  const chunks = all(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: contentOf(chunk) }));
  return { ...data.attributes, ...(chunks.length > 0 ? { chunks } : { data: contentOf(data) }) };
}

function layer(element: XmlElement): Raw {
  return {
    ...common(element),
    ...image(element),
    ...tileData(first(element, "data")),
    type: LAYER_TYPES.get(element.name),
    objects: all(element, "object").map(object),
    layers: layers(element),
  };
}

const layers = (parent: XmlElement): Raw[] =>
  elements(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map(layer);

function tile(element: XmlElement): Raw {
  return {
    ...common(element),
    ...image(element),
    objectgroup: all(element, "objectgroup").map(layer)[0],
    animation: all(first(element, "animation"), "frame").map(({ attributes }) => attributes),
  };
}

function tileset(element: XmlElement): Raw {
  return {
    ...common(element),
    ...image(element),
    tileoffset: first(element, "tileoffset")?.attributes,
    tiles: all(element, "tile").map(tile),
  };
}

function content(root: XmlElement): Raw {
  if (root.name === "tileset") return tileset(root);
  const tilesets = all(root, "tileset").map(tileset);
  if (root.name === "template") return { tileset: tilesets[0], object: all(root, "object").map(object)[0] };
  return { ...common(root), tilesets, layers: layers(root) };
}

/** The record's `type` is the name of the root element. */
export function parseTiledXml(text: string, path: string): Raw {
  const root = readXml(text, path);
  try {
    return root ? { ...content(root), type: root.name } : {};
  } catch (error) {
    throw xmlError(error, path);
  }
}
