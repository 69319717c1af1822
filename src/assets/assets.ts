import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type { Assets } from "../sim/game.ts";
import { suggest } from "../wire/suggest.ts";

/** Text as editors save it: UTF-8 with or without a byte order mark, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array, path: string): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not valid ${encoding.toUpperCase()} text; save it as UTF-8`);
  }
}

/** JSON as people edit it: with comments and trailing commas too. An error gives the line. */
export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseEdited(text, path);
  }
}

function parseEdited(text: string, path: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new Error(`${path} is not valid JSON: it is nested too deeply`);
  }
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Error(
    `${path} is not valid JSON: ${cause} on line ${text.slice(0, first.offset).split("\n").length}`,
  );
}

/** Assets over a fixed list of files. No other path ever reaches `read`. */
export function listedAssets(
  files: readonly string[],
  read: (path: string) => Promise<Uint8Array<ArrayBuffer>>,
): Assets {
  const paths = [...files].sort();
  const assets: Assets = {
    paths,
    async bytes(path) {
      if (paths.includes(path)) return read(path);
      throw new Error(`there is no content file "${path}"; ${suggest(path, paths)}`);
    },
    text: async (path) => decodeText(await assets.bytes(path), path),
    json: async (path) => parseJson(await assets.text(path), path),
  };
  return assets;
}

/** Assets in memory. Each reader gets a copy, which it may change. `paths` may list more files, which are then empty. */
export function heldAssets(
  files: ReadonlyMap<string, Uint8Array<ArrayBuffer>>,
  paths: readonly string[] = [...files.keys()],
): Assets {
  return listedAssets(paths, async (path) => files.get(path)?.slice() ?? new Uint8Array());
}
