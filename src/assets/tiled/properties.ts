import { isRecord } from "../../wire/layout.ts";
import type { Entry } from "./entry.ts";
import { LIMITS } from "./limits.ts";
import type { Properties, PropertyValue } from "./model.ts";
import { resolvePath } from "./sources.ts";

/** Later ones override earlier ones. The result has no prototype, so any name is safe. */
export function mergeProperties(...sets: readonly (Properties | undefined)[]): Properties {
  return Object.assign(Object.create(null), ...sets);
}

/** Takes a list of named values, or a dictionary: that is how JSON has class members, and before Tiled 1.2 all. */
function propertiesIn(owner: Entry, key: string, types: unknown, depth: number): Properties {
  const given = owner.raw[key];
  const entries = isRecord(given)
    ? Object.entries(given).map(([name, value]) =>
        owner.within(
          { name, value, type: isRecord(types) && Object.hasOwn(types, name) ? types[name] : "" },
          `property "${name}"`,
        ),
      )
    : owner.list(key, "property");
  return mergeProperties(
    Object.fromEntries(entries.map((entry) => [entry.text("name"), valueIn(entry, depth)])),
  );
}

function valueIn(entry: Entry, depth: number): PropertyValue {
  if (depth > LIMITS.depth)
    throw new Error(`${entry.file}: its properties are nested more than ${LIMITS.depth} deep`);
  const { value } = entry.raw;
  const type = entry.text("type");
  if (type === "class" || isRecord(value)) return propertiesIn(entry, "value", undefined, depth + 1);
  if (Array.isArray(value)) {
    const isTyped = (item: unknown): boolean => isRecord(item) && "type" in item && "value" in item;
    return value.map((item) =>
      valueIn(entry.within(isTyped(item) ? item : { value: item }, "item"), depth + 1),
    );
  }
  if (type === "int" || type === "float" || type === "object")
    return entry.number("value", 0, Number.MAX_VALUE);
  if (type === "bool") return entry.flag("value");
  // JSON does not say which members of a class are files, so none of those is resolved.
  if (type === "file" && depth === 0 && entry.has("value"))
    return resolvePath(entry.file, entry.text("value"));
  return type === "" && (typeof value === "number" || typeof value === "boolean")
    ? value
    : entry.text("value");
}

export function readProperties(owner: Entry): Properties {
  return propertiesIn(owner, "properties", owner.raw.propertytypes, 0);
}
