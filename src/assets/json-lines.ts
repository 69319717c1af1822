/** Adds lines to errors that name a place in a JSON file by its keys, since readers see only the parsed value. */
import { type Node, parseTree } from "jsonc-parser";
import type { Assets } from "../sim/game.ts";
import { childOf } from "./json-edit.ts";

const FAULT = /^(.+?\.json): ((?:[\w$-]+|\[\d+\]|\["[^"]*"\]|\.)+)(?: has the unknown key "([^"]*)")?/;

/** Where the value is or, if it is missing, the nearest one that should hold it. */
function nearest(root: Node, place: string, unknownKey: string | undefined): Node | undefined {
  const keys = [...place.matchAll(/\[(\d+)\]|\["([^"]*)"\]|[\w$-]+/g)].map(([name, index, quoted]) =>
    index === undefined ? (quoted ?? name) : Number(index),
  );
  let found: Node | undefined;
  for (const key of unknownKey === undefined ? keys : [...keys, unknownKey]) {
    const child = childOf(found ?? root, key);
    if (!child) break;
    found = child;
  }
  return found;
}

/** Each line of the form `a.json: moves.jab …` becomes `a.json:12: moves.jab …`. Any other stays as it is. */
export async function withJsonLines(message: string, assets: Assets): Promise<string> {
  const trees = new Map<string, { text: string; root: Node | undefined }>();
  const locate = async (line: string): Promise<string> => {
    const [, path = "", place = "", unknownKey] = FAULT.exec(line.replace(": the file ", ": . ")) ?? [];
    if (!assets.paths.includes(path)) return line;
    const text = trees.get(path)?.text ?? (await assets.text(path));
    const root = trees.get(path)?.root ?? parseTree(text, [], { allowTrailingComma: true });
    trees.set(path, { text, root });
    const node = root && nearest(root, place, unknownKey);
    if (!node) return line;
    return `${path}:${text.slice(0, node.offset).split(/\r\n?|\n/).length}${line.slice(path.length)}`;
  };
  const lines: string[] = [];
  // A file that cannot be parsed must not hide the error that says so.
  for (const line of message.split("\n")) lines.push(await locate(line).catch(() => line));
  return lines.join("\n");
}
