import * as z from "zod/mini";

/** One kind of JSON file that a game's makers write. */
export interface JsonFormat {
  /** Where such files lie in the content. `*` stands for one name. */
  readonly files: readonly string[];
  /** What the game really reads them with. */
  readonly reader: z.core.$ZodType;
  /**
   * What each key means, by its name or by the end of its path, such as `body.radius`. The longest that fits counts.
   * Paths leave out list indices and the maker's own names.
   */
  readonly about: Readonly<Record<string, string>>;
}

type Schema = z.core.JSONSchema.JSONSchema;

const COMMON = {
  $schema: "Where an editor finds this file's schema. The game passes over it.",
  format: "The version of this file's format.",
};

function describe(
  schema: Schema | boolean | undefined,
  path: readonly string[],
  about: JsonFormat["about"],
): void {
  if (typeof schema !== "object") return;
  const { properties = {}, items = [], additionalProperties, anyOf = [], oneOf = [] } = schema;
  for (const [key, inner] of Object.entries(properties)) {
    const here = [...path, key];
    const ends = here.map((_, from) => here.slice(from).join("."));
    if (typeof inner === "object") inner.description = ends.map((end) => about[end]).find(Boolean);
    describe(inner, here, about);
  }
  for (const inner of [items, additionalProperties, anyOf, oneOf].flat()) describe(inner, path, about);
}

/** In draft 7, which every editor reads. Checks that compare one key with another are left to the game. */
export function jsonSchemaOf({ reader, about }: JsonFormat): Schema {
  // Keys that share a reader share parts of its schema, and each needs a description of its own.
  const schema: Schema = JSON.parse(
    JSON.stringify(z.toJSONSchema(reader, { io: "input", target: "draft-7" })),
  );
  describe(schema, [], { ...COMMON, ...about });
  return { ...schema, allowComments: true, allowTrailingCommas: true };
}
