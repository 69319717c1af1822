/** The format of a stage's `look.json`, which docs/brawl-looks.md explains. Nothing here needs a renderer. */
import type { Assets } from "trifulca";
import * as z from "zod/mini";
import { between, list, parseFile, point, preamble, record, whole } from "../../rules/content/parse.ts";
import { colour, colourOr, numberOr } from "../materials/materials-file.ts";

const metres = between(-200, 200);
const vector = z.tuple([metres, metres, metres], { error: "must be [x, y, z]" });

function upTo<Item extends z.ZodMiniType>(most: number, item: Item): z.ZodMiniArray<Item> {
  return list(item, 0).check(z.maxLength(most, { error: `must have at most ${most} entries` }));
}

const cloudRow = record({
  height: between(-0.45, 0.4),
  size: between(0.005, 0.2),
  count: whole(1, 100),
  lit: colour,
  shade: colour,
  stretch: numberOr(1.3, 0.5, 12),
  scatter: numberOr(0, 0, 0.3),
  opacity: numberOr(1, 0, 1),
});

const motes = record({
  colour,
  strength: numberOr(1, 0, 20),
  count: whole(1, 500),
  size: numberOr(0.06, 0.005, 1),
  from: vector,
  to: vector,
  velocity: vector,
  flutter: numberOr(0.3, 0, 5),
  lifeSeconds: numberOr(6, 0.2, 60),
});

const DAY_CLOUDS = [
  { height: 0.14, size: 0.02, count: 7, lit: "#ffffff", shade: "#bcd8f8", scatter: 0.07 },
  { height: -0.08, size: 0.04, count: 30, lit: "#fff6ea", shade: "#c4cdf0" },
];

export const lookFile = record({
  ...preamble,
  sky: z.prefault(
    record({
      zenith: colourOr("#2a62d0"),
      middle: colourOr("#6cb4f2"),
      horizon: colourOr("#e4ecf4"),
      nadir: colourOr("#9fb0e8"),
      horizonY: numberOr(-12, -100, 100),
      sun: z.optional(record({ at: point(1), radius: numberOr(0.02, 0, 0.3), colour })),
      clouds: z.prefault(upTo(12, cloudRow), DAY_CLOUDS),
    }),
    {},
  ),
  fog: z.prefault(
    record({ from: numberOr(3, 0, 200), to: numberOr(90, 0, 400), most: numberOr(0.8, 0, 1) }).check(
      z.refine(({ from, to }) => from < to, { error: "must have from less than to" }),
    ),
    {},
  ),
  mist: z.optional(
    record({ colour, from: metres, to: metres, most: numberOr(0.8, 0, 1) }).check(
      z.refine(({ from, to }) => from !== to, { error: "must have from and to at different heights" }),
    ),
  ),
  ambient: z.prefault(
    record({ sky: colourOr("#cfe2ff"), ground: colourOr("#9a8aa0"), strength: numberOr(1.5, 0, 20) }),
    {},
  ),
  sun: z.prefault(
    record({
      colour: colourOr("#fff0d8"),
      strength: numberOr(2.2, 0, 20),
      from: z
        ._default(vector, [-5, 9, 8])
        .check(z.refine((from) => from.some((part) => part !== 0), { error: "must not be [0, 0, 0]" })),
    }),
    {},
  ),
  lights: z._default(
    upTo(
      4,
      record({
        at: vector,
        colour,
        strength: between(0, 2000),
        reach: numberOr(12, 0.1, 200),
        flicker: numberOr(0, 0, 1),
      }),
    ),
    [],
  ),
  particles: z._default(upTo(4, motes), []),
  motions: z._default(
    upTo(
      16,
      record({
        node: z.string({ error: "must be the name of a node" }),
        spin: z._default(vector, [0, 0, 0]),
        bob: numberOr(0, 0, 10),
      }),
    ),
    [],
  ),
});

export type StageLook = z.infer<typeof lookFile>;
export type CloudRow = z.infer<typeof cloudRow>;
export type Motes = z.infer<typeof motes>;

export const FINE_DAY: StageLook = parseFile(lookFile, "the default look", { format: 1 });

/** A stage's look. Whatever it leaves out, or all of it if there is no file, is a fine day. */
export async function readLook(assets: Assets, folder: string): Promise<StageLook> {
  const path = `${folder}/look.json`;
  return assets.paths.includes(path) ? parseFile(lookFile, path, await assets.json(path)) : FINE_DAY;
}
