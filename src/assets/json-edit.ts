/**
 * Changes one value of a JSON text, and leaves the maker's comments and layout around it.
 * The library's own `modify` drops the comments beside what it removes, and spreads a one-line object over many.
 */
import { applyEdits, createScanner, type Edit, type Node, parseTree } from "jsonc-parser";

export type JsonPath = readonly (string | number)[];

/** On one line, spaced as people write it. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  const text = members.map(([key, item]) => `${JSON.stringify(key)}: ${inline(item)}`).join(", ");
  return text ? `{ ${text} }` : "{}";
}

const endOf = ({ offset, length }: Node): number => offset + length;
const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });

/** Of two members with one key the last counts, as it does when the file is read. */
export function childOf(parent: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === "number") return parent?.type === "array" ? parent.children?.[key] : undefined;
  if (parent?.type !== "object") return undefined;
  return parent.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Where the comma after a member is, if it has one. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The line break and indent before a member that starts its line. */
function leadOf(text: string, member: Node): string | undefined {
  return /\r?\n[ \t]*$/.exec(text.slice(member.parent?.offset, member.offset))?.[0];
}

function append(text: string, parent: Node, member: string): Edit[] {
  const last = parent.children?.at(-1);
  if (!last) return [insertion(parent.offset + 1, parent.type === "object" ? ` ${member} ` : member)];
  const lead = leadOf(text, last);
  if (!lead) return [insertion(endOf(last), `, ${member}`)];
  const comma = commaAfter(text, last);
  const end = comma === undefined ? endOf(last) : comma + 1;
  // A comment at the end of the last member's line stays with it.
  const remark = /^(?:[ \t]*(?:\/\/.*|\/\*.*?\*\/))*/.exec(text.slice(end))?.[0] ?? "";
  const content = comma === undefined ? `,${remark}${lead}${member}` : `${remark}${lead}${member},`;
  return [{ offset: end, length: remark.length, content }];
}

function remove(text: string, member: Node): Edit[] {
  const siblings = member.parent?.children ?? [];
  const before = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (before && commaAfter(text, before));
  const isAlone = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const lead = leadOf(text, member);
  const spaces = /[ \t]*$/.exec(text.slice(member.parent?.offset, member.offset))?.[0] ?? "";
  const gap = lead === undefined ? spaces : isAlone ? lead : "";
  const edits = [{ offset: member.offset - gap.length, length: gap.length + member.length, content: "" }];
  return comma === undefined ? edits : [...edits, { offset: comma, length: 1, content: "" }];
}

function replace(node: Node, value: unknown): Edit[] {
  const { children = [], offset, length } = node;
  if (node.type === "array" && Array.isArray(value) && value.length === children.length)
    return children.flatMap((child, index) => replace(child, value[index]));
  return node.value === value ? [] : [{ offset, length, content: inline(value) }];
}

/**
 * The text with `value` at `path`, or with nothing there if it is undefined. An index past the end of a list appends,
 * and objects and lists on the way are made. The text must be valid, apart from comments and trailing commas.
 */
export function editJson(text: string, path: JsonPath, value: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const key = path.at(-1);
  if (!root || key === undefined) throw new Error("there is no object or list to change");
  const parent = path.slice(0, -1).reduce(childOf, root);
  const isIndex = typeof key === "number";
  if (parent?.type !== (isIndex ? "array" : "object"))
    return value === undefined
      ? text
      : editJson(text, path.slice(0, -1), isIndex ? [value] : { [key]: value });
  const node = childOf(parent, key);
  if (value === undefined) {
    const member = isIndex ? node : node?.parent;
    return member ? applyEdits(text, remove(text, member)) : text;
  }
  const member = isIndex ? inline(value) : `${JSON.stringify(key)}: ${inline(value)}`;
  return applyEdits(text, node ? replace(node, value) : append(text, parent, member));
}
