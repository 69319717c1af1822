import { suggest } from "trifulca";
import * as z from "zod/mini";

/** A number from `min` to `max`. */
export function between(min: number, max: number): z.ZodMiniNumber<number> {
  const error = `must be a number from ${min} to ${max}`;
  return z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }));
}

/** A whole number from `min` to `max`. */
export function whole(min: number, max: number): z.ZodMiniNumber<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int({ error }).check(z.gte(min, { error }), z.lte(max, { error }));
}

/** `[x, y]`, within `reach` of the origin on both axes. */
export function point(reach: number): z.ZodMiniType<readonly [x: number, y: number]> {
  return z.tuple([between(-reach, reach), between(-reach, reach)], { error: "must be a point, [x, y]" });
}

export const flag = z.boolean({ error: "must be true or false" });
export const text = z.string({ error: "must be text" }).check(z.minLength(1, { error: "must not be empty" }));

export function among<const Names extends readonly string[]>(
  names: Names,
): z.ZodMiniEnum<z.core.util.ToEnum<Names[number]>> {
  return z.enum(names, { error: `must be one of ${names.join(", ")}` });
}

/** An object whose keys are the maker's own names. */
export function named<Item extends z.ZodMiniType>(
  item: Item,
): z.ZodMiniRecord<z.ZodMiniString<string>, Item> {
  return z.record(z.string(), item, { error: "must be an object" });
}

/** An object that refuses keys it does not know, since those are usually misspellings. */
export function record<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has the unknown key "${issue.keys.join('", "')}"; ${suggest(issue.keys[0] ?? "", Object.keys(shape))}`
        : "must be an object",
  });
}

export function list<Item extends z.ZodMiniType>(item: Item, fewest: number): z.ZodMiniArray<Item> {
  const error = fewest === 0 ? "must be a list" : `must be a list of at least ${fewest}`;
  return z.array(item, { error }).check(z.minLength(fewest, { error }));
}

/** What the select screens have room for. */
const LONGEST_NAME = 32;

/** The keys that every content file starts with. `$schema` is only for editors. */
export const preamble = {
  $schema: z.optional(text),
  format: z.literal(1, { error: "must be 1, the only format that this version of Brawl reads" }),
};

/** Those of a fighter or a stage. */
export const heading = {
  ...preamble,
  name: text.check(z.maxLength(LONGEST_NAME, { error: `must have at most ${LONGEST_NAME} characters` })),
  description: z._default(z.string({ error: "must be text" }), ""),
};

function describe(issue: z.core.$ZodIssue): string {
  const path = z.core.toDotPath(issue.path) || "the file";
  if (issue.input === undefined) return `${path} is missing; it ${issue.message}`;
  const isPlain = typeof issue.input !== "object" || issue.input === null;
  return `${path} ${issue.message}${isPlain ? `, not ${JSON.stringify(issue.input)}` : ""}`;
}

/** Checks a file's JSON. The error has a line for each fault, with the file, the path and the cause. */
export function parseFile<T>(schema: z.ZodMiniType<T>, file: string, json: unknown): T {
  const parsed = schema.safeParse(json, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = new Set(parsed.error.issues.map((issue) => `${file}: ${describe(issue)}`));
  throw new Error([...faults].join("\n"));
}
