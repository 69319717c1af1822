import type { Assets } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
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

/** The parser's message on one line, with a line number in place of its count of characters. */
function describeJsonError(error: unknown, text: string): string {
  const message = messageOf(error).replace(/\s+/g, " ");
  const lineAt = (position: string): number => text.slice(0, Number(position)).split("\n").length;
  return message.replace(/(in JSON )?at position (\d+).*/, (...found) => `on line ${lineAt(found[2])}`);
}

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${path} is not valid JSON: ${describeJsonError(error, text)}`);
  }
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
