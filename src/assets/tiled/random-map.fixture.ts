// Random maps in today's JSON format, over a sheet with margins and a collection of images.

import fc from "fast-check";
import { encode } from "fast-png";
import { FLIP_DIAGONAL } from "./saving.fixture.ts";

/** A picture in which no two neighbours are alike, so that any flip or shift shows. Every 11th pixel is magenta. */
function image(width, height, salt) {
  const data = new Uint8Array(width * height * 3).map((_, at) =>
    Math.floor(at / 3) % 11 === 0 ? [255, 0, 255][at % 3] : Math.imul(at + salt, 0x9e3779b1) >>> 24,
  );
  return encode({ width, height, data, channels: 3 });
}

export const IMAGES = {
  "art/sheet.png": image(74, 56, 1),
  "art/tall.png": image(16, 40, 2),
  "art/wide.png": image(34, 10, 3),
};

const some = (fields, required = []) => fc.record(fields, { requiredKeys: required, noNullPrototype: true });
const between = (min, max) => fc.integer({ min, max });
const words = fc.string({ unit: fc.constantFrom(..."ab é<&\"'\n漢"), maxLength: 6 });
const label = fc.constantFrom("", "door", "Spawn point");
const colour = fc.constantFrom("#ff8040", "#80c0ff", "#ffa0ffa0");
const typed = (type, value) => value.map((each) => ({ type, value: each }));
const plainValue = fc.oneof(
  typed("string", words),
  typed("int", fc.integer()),
  typed(
    "float",
    between(-999, 999).map((n) => n / 8),
  ),
  typed("bool", fc.boolean()),
  typed("color", colour),
  typed("object", between(0, 9)),
);
const members = some({ speed: between(0, 9), on: fc.boolean(), inner: some({ note: words }) });
const value = fc.oneof(
  plainValue,
  typed("class", members),
  typed("list", fc.array(plainValue, { maxLength: 2 })),
);
const properties = fc.uniqueArray(
  fc
    .tuple(fc.constantFrom("a", "b c", "__proto__", "constructor"), value)
    .map(([name, rest]) => ({ name, ...rest })),
  { selector: ({ name }) => name, maxLength: 3 },
);

const gid = fc
  .tuple(fc.oneof(between(1, 12), fc.constantFrom(20, 25)), between(0, 7))
  .map(([id, flips]) => id + flips * FLIP_DIAGONAL);
const points = fc.array(some({ x: between(-40, 40), y: between(-40, 40) }, ["x", "y"]), {
  minLength: 2,
  maxLength: 7,
});
const size = { width: between(1, 40), height: between(1, 40) };
const whole = (fields) => some(fields, Object.keys(fields));
export const plainShape = fc.oneof(
  whole(size),
  whole({ ...size, ellipse: fc.constant(true) }),
  whole({ ...size, capsule: fc.constant(true) }),
  whole({ point: fc.constant(true) }),
  whole({ polygon: points }),
  whole({ polyline: points }),
);
const text = whole({
  ...size,
  text: some({ text: words, wrap: fc.boolean(), color: colour, halign: fc.constant("right") }, ["text"]),
});
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));
const object = (shape, rotation) =>
  merged(
    shape,
    some({ x: between(0, 150), y: between(0, 150), name: label, type: label, rotation, properties }, [
      "x",
      "y",
    ]),
  );

const anyTurn = between(-360, 360);
const tileFacts = some({
  type: label,
  properties,
  objectgroup: whole({
    type: fc.constant("objectgroup"),
    objects: fc.array(object(plainShape, anyTurn), { maxLength: 2 }),
  }),
  animation: fc.array(whole({ tileid: between(0, 11), duration: between(1, 4).map((n) => n * 100) }), {
    minLength: 1,
    maxLength: 3,
  }),
});
const setFacts = some({
  properties,
  tileoffset: whole({ x: between(-5, 5), y: between(-5, 5) }),
  objectalignment: fc.constantFrom("topleft", "top", "center", "right", "bottom", "bottomright"),
});
const tilesets = fc
  .tuple(setFacts, setFacts, tileFacts, some({ transparentcolor: fc.constant("#ff00ff") }))
  .map(([sheet, collection, tile, key]) => [
    {
      ...{
        firstgid: 1,
        name: "sheet",
        tilewidth: 16,
        tileheight: 16,
        margin: 2,
        spacing: 2,
        columns: 4,
        tilecount: 12,
      },
      ...{ image: "art/sheet.png", imagewidth: 74, imageheight: 56, ...sheet, ...key },
      tiles: [{ id: 3, ...tile }],
    },
    {
      ...{
        firstgid: 20,
        name: "collection",
        tilewidth: 34,
        tileheight: 40,
        columns: 0,
        tilecount: 2,
        ...collection,
      },
      tiles: [
        { id: 0, image: "art/tall.png", imagewidth: 16, imageheight: 40 },
        { id: 5, image: "art/wide.png", imagewidth: 34, imageheight: 10 },
      ],
    },
  ]);

const [COLUMNS, ROWS] = [19, 18];

/**
 * With `exact`, maps have only what any two renderers should draw alike to the pixel: no text, no plain shapes, no
 * stretching, no parallax, and only quarter turns.
 */
export function randomMap({ exact = false } = {}) {
  const offset = fc.oneof(fc.constant({}), whole({ offsetx: between(0, 20), offsety: between(0, 20) }));
  const others = some({
    name: label,
    class: label,
    properties,
    opacity: fc.constantFrom(0.5, 1),
    visible: fc.constantFrom(true, true, true, false),
    tintcolor: colour,
    ...(!exact && { parallaxx: fc.constantFrom(0, 0.5, 2) }),
  });
  const looks = merged(offset, others);
  const fixed = (fields) => fc.constant(fields);
  const cells = fc.array(fc.oneof(fixed(0), gid), { minLength: COLUMNS * ROWS, maxLength: COLUMNS * ROWS });
  const things = exact
    ? object(whole({ gid }), fc.constantFrom(0, 90, 180, -90))
    : object(fc.oneof(plainShape, text, some({ gid, ...size }, ["gid"])), anyTurn);
  const leaf = fc.oneof(
    merged(
      looks,
      fixed({ type: "tilelayer", width: COLUMNS, height: ROWS, startx: -5, starty: -17 }),
      whole({ data: cells }),
    ),
    merged(
      looks,
      fixed({ type: "objectgroup" }),
      whole({ objects: fc.array(things, { maxLength: 5 }), draworder: fc.constantFrom("topdown", "index") }),
    ),
    merged(looks, fixed({ type: "imagelayer", image: "art/wide.png" })),
  );
  const group = (inner) =>
    merged(looks, fixed({ type: "group" }), whole({ layers: fc.array(inner, { maxLength: 2 }) }));
  const layers = fc.array(fc.oneof(leaf, group(fc.oneof(leaf, group(leaf)))), { minLength: 2, maxLength: 4 });
  return merged(
    fixed({
      type: "map",
      orientation: "orthogonal",
      width: COLUMNS,
      height: ROWS,
      tilewidth: 16,
      tileheight: 16,
    }),
    some({
      properties,
      backgroundcolor: colour,
      renderorder: fc.constantFrom("right-up", "left-down", "left-up"),
      ...(!exact && { infinite: fc.boolean() }),
    }),
    whole({ tilesets, layers }),
  ).map((map) => {
    let id = 0;
    const numbered = (layer) => ({
      ...layer,
      objects: layer.objects?.map((each) => ({ ...each, id: ++id })),
      layers: layer.layers?.map(numbered),
    });
    return { ...map, layers: map.layers.map(numbered) };
  });
}
