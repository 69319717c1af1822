// Saves a map, given in today's JSON format, in the many ways that Tiled and its users do.
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { listedAssets } from "../assets.ts";
import { readTiledMap } from "./index.ts";

/** Assets from names and contents: bytes, text, or anything else as JSON. */
export function assetsOf(files) {
  const bytesOf = (file) =>
    file instanceof Uint8Array || typeof file === "string" ? file : JSON.stringify(file);
  return listedAssets(Object.keys(files), async (path) => new Uint8Array(Buffer.from(bytesOf(files[path]))));
}

/** Reads the first of the files as a map. */
export const read = (files) => readTiledMap(assetsOf(files), Object.keys(files)[0]);

export const SHEET = {
  firstgid: 1,
  name: "sheet",
  tilewidth: 16,
  tileheight: 16,
  image: "sheet.png",
  imagewidth: 64,
  imageheight: 64,
};
export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

export const mapOf = (layers, more = {}) => ({
  type: "map",
  orientation: "orthogonal",
  width: 4,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [SHEET],
  layers,
  ...more,
});
export const tiles = (rows, more = {}) => ({
  type: "tilelayer",
  name: "Ground",
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
});
export const objects = (list, more = {}) => ({ type: "objectgroup", name: "Things", objects: list, ...more });

/** A zstd frame of one block that is stored as it is. */
function zstdFrame(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE(bytes.length * 8 + 1, 9, 3);
  return Buffer.concat([header, bytes]);
}

const PACKERS = { base64: (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdFrame };

const escaped = (text) => String(text).replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

function tag(name, attributes, ...children) {
  const pairs = Object.entries(attributes).filter(
    ([, value]) => value !== undefined && typeof value !== "object",
  );
  const listed = pairs.map(
    ([key, value]) => ` ${key}="${escaped(typeof value === "boolean" ? +value : value)}"`,
  );
  const content = children.flat().filter(Boolean).join("");
  return `<${name}${listed.join("")}${content ? `>${content}</${name}>` : "/>"}\n`;
}

function propertyXml({ name, type, value }, element = "property") {
  if (type === "list")
    return tag(
      element,
      { name, type },
      value.map((item) => propertyXml(item, "item")),
    );
  if (type === "class") {
    const typeOf = (member) => ({ number: "float", boolean: "bool", object: "class" })[typeof member];
    const members = Object.entries(value).map(([name, value]) => ({ name, type: typeOf(value), value }));
    return tag(element, { name, type }, propertiesXml({ properties: members }));
  }
  if (String(value).includes("\n")) return tag(element, { name }, value.split("\n").map(escaped).join("\n"));
  return tag(element, { name, type: type === "string" ? undefined : type, value: String(value) });
}

const propertiesXml = ({ properties }) =>
  properties &&
  tag(
    "properties",
    {},
    properties.map((each) => propertyXml(each)),
  );

/** An element with properties, and perhaps an image. */
function owner(name, { image, imagewidth, imageheight, transparentcolor, ...rest }, ...children) {
  const picture = {
    source: image,
    width: imagewidth,
    height: imageheight,
    trans: transparentcolor?.slice(1),
  };
  return tag(name, rest, propertiesXml(rest), image && tag("image", picture), ...children);
}

function objectXml({ ellipse, point, capsule, ...object }) {
  const marks = Object.entries({ ellipse, point, capsule }).map(([name, is]) => is && tag(name, {}));
  const lines = ["polygon", "polyline"].map(
    (name) => object[name] && tag(name, { points: object[name].map(({ x, y }) => `${x},${y}`).join(" ") }),
  );
  const { text, ...style } = object.text ?? {};
  return owner("object", object, marks, lines, object.text && tag("text", style, escaped(text)));
}

function layerXml({ type, data, encoding, compression, ...layer }) {
  const cells = (given) => {
    if (typeof given === "string") return `\n   ${given}\n  `;
    return encoding ? `\n${given.join(",\n")}\n` : given.map((gid) => tag("tile", { gid: gid || undefined }));
  };
  const chunks = layer.chunks?.map(({ data, ...chunk }) => tag("chunk", chunk, cells(data)));
  const content = type === "tilelayer" && tag("data", { encoding, compression }, chunks ?? cells(data));
  return owner(
    type === "tilelayer" ? "layer" : type,
    layer,
    content,
    layer.objects?.map(objectXml),
    layer.layers?.map(layerXml),
  );
}

function tilesetXml({ type: _, ...tileset }) {
  const tileXml = (tile) =>
    owner(
      "tile",
      tile,
      tile.objectgroup && layerXml(tile.objectgroup),
      tile.animation &&
        tag(
          "animation",
          {},
          tile.animation.map((frame) => tag("frame", frame)),
        ),
    );
  return owner(
    "tileset",
    tileset,
    tileset.tileoffset && tag("tileoffset", tileset.tileoffset),
    tileset.tiles?.map(tileXml),
  );
}

function xmlOf({ type, ...file }) {
  const roots = {
    map: () => owner("map", file, file.tilesets.map(tilesetXml), file.layers.map(layerXml)),
    tileset: () => tilesetXml(file),
    template: () => tag("template", {}, file.tileset && tilesetXml(file.tileset), objectXml(file.object)),
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${roots[type]()}`;
}

/** JSON as Tiled wrote it before 1.2, with dictionaries where it now has lists. */
function oldJson(_key, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const by = (list, key, pick) => Object.fromEntries(list.map((item) => [item[key], pick(item)]));
  const values = ({ properties = [] }) => by(properties, "name", (property) => property.value);
  const types = ({ properties = [] }) => by(properties, "name", (property) => property.type);
  return {
    ...value,
    ...(Array.isArray(value.properties) && { properties: values(value), propertytypes: types(value) }),
    ...(Array.isArray(value.tiles) && {
      tiles: by(value.tiles, "id", ({ id: _, properties: __, ...tile }) => tile),
      tileproperties: by(value.tiles, "id", values),
      tilepropertytypes: by(value.tiles, "id", types),
    }),
  };
}

const format = fc.constantFrom("xml", "json", "old json");
export const wayOfSaving = fc.record({
  format,
  data: fc.constantFrom("plain", "csv", "base64", "zlib", "gzip", "zstd"),
  chunkSide: fc.constantFrom(3, 16, 32),
  tilesetFormat: fc.option(format, { nil: undefined }),
  templateFormat: fc.option(format, { nil: undefined }),
  classKey: fc.constantFrom("type", "class"),
  text: fc.constantFrom("utf-8", "marked utf-8", "utf-16le", "utf-16be"),
  newline: fc.constantFrom("\n", "\r\n"),
  slash: fc.constantFrom("/", "\\"),
});

function fileOf(content, format, { text, newline }) {
  const written =
    format === "xml" ? xmlOf(content) : JSON.stringify(content, format === "json" ? null : oldJson, 1);
  const marked = (text === "utf-8" ? "" : "\ufeff") + written.replaceAll("\n", newline);
  const bytes = Buffer.from(marked, text.includes("16") ? "utf16le" : "utf8");
  return text === "utf-16be" ? bytes.swap16() : bytes;
}

function savedCells({ data, startx = 0, starty = 0, ...layer }, way, infinite) {
  const pack = PACKERS[way.data];
  const packed = (gids) =>
    pack ? pack(Buffer.from(Uint32Array.from(gids).buffer)).toString("base64") : gids;
  const encoding = pack ? "base64" : way.data === "csv" ? "csv" : undefined;
  const saved = { ...layer, encoding, compression: pack && way.data !== "base64" ? way.data : undefined };
  if (!infinite) return { ...saved, data: packed(data) };
  const side = way.chunkSide;
  const chunks = new Map();
  for (const [index, gid] of data.entries()) {
    const [column, row] = [startx + (index % layer.width), starty + Math.floor(index / layer.width)];
    const [x, y] = [Math.floor(column / side) * side, Math.floor(row / side) * side];
    const chunk = chunks.get(`${x} ${y}`) ?? {
      x,
      y,
      width: side,
      height: side,
      data: Array(side * side).fill(0),
    };
    chunk.data[(row - y) * side + column - x] = gid;
    if (gid) chunks.set(`${x} ${y}`, chunk);
  }
  return {
    ...saved,
    chunks: [...chunks.values()].reverse().map((chunk) => ({ ...chunk, data: packed(chunk.data) })),
  };
}

/** The files of a map, its own first. Images are named from the root, and maps, tilesets and templates get folders. */
export function save(map, given) {
  const way = {
    format: "json",
    data: "csv",
    chunkSide: 16,
    classKey: "type",
    text: "utf-8",
    newline: "\n",
    slash: "/",
    ...given,
  };
  const files = { "maps/level": undefined };
  const path = (target) => target && `../${target}`.replaceAll("/", way.slash);
  const common = ({ type, ...rest }) => ({ ...rest, [way.classKey]: type, image: path(rest.image) });
  const tilesets = map.tilesets.map(({ firstgid, ...inline }) => {
    const tileset = { ...inline, image: path(inline.image), tiles: inline.tiles?.map(common) };
    if (!way.tilesetFormat) return { firstgid, ...tileset };
    files[`sets/${inline.name}`] = fileOf({ ...tileset, type: "tileset" }, way.tilesetFormat, way);
    return { firstgid, source: path(`sets/${inline.name}`) };
  });
  const savedObject = ({ id, x, y, ...object }) => {
    if (!way.templateFormat || (object.gid && !way.tilesetFormat)) return { id, x, y, ...common(object) };
    const set = object.gid && tilesets.findLast(({ firstgid }) => firstgid <= object.gid % FLIP_DIAGONAL);
    const { properties = [], rotation, ...rest } = common(object);
    // The template numbers its tiles from 1, and has values for the instance to override.
    const stale = properties.slice(0, 1).map(({ name }) => ({ name, type: "int", value: -1 }));
    const base = {
      ...rest,
      gid: set && object.gid - set.firstgid + 1,
      rotation: 45,
      properties: [...stale, ...properties.slice(1)],
    };
    const template = { type: "template", tileset: set && { ...set, firstgid: 1 }, object: base };
    files[`templates/${id}`] = fileOf(template, way.templateFormat, way);
    return {
      id,
      x,
      y,
      rotation: rotation ?? 0,
      properties: properties.slice(0, 1),
      template: path(`templates/${id}`),
    };
  };
  const savedLayer = (layer) => ({
    ...(layer.data ? savedCells(layer, way, map.infinite) : layer),
    image: path(layer.image),
    objects: layer.objects?.map(savedObject),
    layers: layer.layers?.map(savedLayer),
  });
  files["maps/level"] = fileOf({ ...map, tilesets, layers: map.layers.map(savedLayer) }, way.format, way);
  return files;
}
