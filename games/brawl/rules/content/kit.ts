/** What fighters and stages alike may bring: a script, named blows, and things. */
import { type ConvexShape, capsuleShape } from "trifulca";
import * as z from "zod/mini";
import { MOST_ANIMATIONS } from "../components.ts";
import { ELEMENTS, type Element, MOST_HIT_DAMAGE } from "../effects.ts";
import { among, between, flag, list, named, record, text, whole } from "./parse.ts";

const element = z._default(among(ELEMENTS), "plain");
const scriptFile = text.check(
  z.regex(/^[\w-][\w./-]*\.lua$/, { error: "must name a .lua file in this folder" }),
);

/** The keys of a blow, wherever one is given. */
export const blowKeys = {
  damage: whole(0, MOST_HIT_DAMAGE),
  angle: between(-180, 180),
  base: between(0, 200),
  growth: between(0, 300),
  shieldDamage: z._default(whole(0, MOST_HIT_DAMAGE), 0),
  outward: z._default(flag, false),
  element,
};

export interface Blow {
  readonly damage: number;
  /** Degrees from forward. */
  readonly angle: number;
  readonly base: number;
  readonly growth: number;
  /** What a shield takes on top of the damage. A charge multiplies both. */
  readonly shieldDamage: number;
  readonly outward: boolean;
  readonly element: Element;
}

const thingFile = record({
  script: scriptFile,
  radius: between(0.05, 8),
  height: z.optional(between(0.1, 32)),
  lifeTicks: z._default(whole(1, 216_000), 600),
  element,
  animations: z._default(
    list(text, 1).check(
      z.maxLength(MOST_ANIMATIONS, { error: `must have at most ${MOST_ANIMATIONS} names` }),
    ),
    ["idle"],
  ),
  spin: z.optional(between(-20, 20)),
}).check(
  z.refine(({ radius, height = 2 * radius }) => height >= 2 * radius, {
    error: "must be at least as tall as it is wide",
  }),
);

export const kitKeys = {
  script: z.optional(scriptFile),
  hits: z._default(named(record(blowKeys)), {}),
  things: z._default(named(thingFile), {}),
};

export interface ThingKind extends Readonly<z.infer<typeof thingFile>> {
  readonly name: string;
  /** About its position. */
  readonly shape: ConvexShape;
  /** Its fighter's or its stage's. */
  readonly kit: Kit;
}

export interface Kit {
  /** Its path among the assets, such as `fighters/ember`. Scripts are named by their whole paths. */
  readonly folder: string;
  readonly script: string | undefined;
  readonly hits: ReadonlyMap<string, Blow>;
  readonly things: ReadonlyMap<string, ThingKind>;
}

export function buildKit(folder: string, file: z.infer<z.ZodMiniObject<typeof kitKeys>>): Kit {
  const things = new Map<string, ThingKind>();
  const kit = {
    folder,
    script: file.script && `${folder}/${file.script}`,
    hits: new Map(Object.entries(file.hits)),
    things,
  };
  for (const [name, thing] of Object.entries(file.things)) {
    const shape = capsuleShape(thing.radius, thing.height ?? 2 * thing.radius);
    things.set(name, { ...thing, name, script: `${folder}/${thing.script}`, shape, kit });
  }
  return kit;
}
