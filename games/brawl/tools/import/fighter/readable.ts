/** JSON to be edited by hand: a capsule or a span on each line, and no key that only says the default. */
export function readable(value: unknown, indent = "", key = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isDefault = ([name, each]: [string, unknown]): boolean =>
    each === undefined ||
    each === false ||
    each === "plain" ||
    (name === "shieldDamage" && each === 0) ||
    (typeof each === "object" && Object.keys(each ?? {}).length === 0);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter((entry) => isList || !isDefault(entry));
  const isTall =
    indent === "" ||
    ["moves", "hurtboxes", "hitboxes"].includes(key) ||
    entries.some(([name]) => name === "hitboxes");
  const items = entries.map(
    ([name, each]) => (isList ? "" : `"${name}": `) + readable(each, `${indent}  `, name),
  );
  const inside = isTall
    ? `\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}`
    : items.join(", ");
  return isList ? `[${inside}]` : isTall ? `{${inside}}` : `{ ${inside} }`;
}
