import { isRecord } from "../../wire/layout.ts";
import { decodeText, parseJson } from "../assets.ts";
import { Entry, quoted } from "./entry.ts";
import { LIMITS } from "./limits.ts";
import { parseTiledXml } from "./xml.ts";

/** Where a map's files come from. */
export interface MapFiles {
  /** The path under which a file can be read, which may differ in case, or undefined if there is no such file. */
  find(path: string): Promise<string | undefined>;
  bytes(path: string): Promise<Uint8Array<ArrayBuffer>>;
}

/** Names that Windows and macOS take for the same are equal in this form. */
export const foldedName = (path: string): string => path.normalize().toLowerCase();

/** Whether a path with forward slashes starts at a root, a drive or a scheme. */
export const isAbsolute = (path: string): boolean => /^(\/|[a-z][a-z\d+.-]*:)/i.test(path);

/** What `reference` means in the file `from`, with forward slashes and no needless dots. */
export function resolvePath(from: string, reference: string): string {
  const path = reference.replaceAll("\\", "/");
  if (isAbsolute(path)) return path;
  const parts: string[] = [];
  for (const part of [...from.split("/").slice(0, -1), ...path.split("/")]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (from.startsWith("/") ? "/" : "") + parts.join("/");
}

/** The key that tells each kind of JSON file, since old ones do not say what they are. */
const TELLING_KEYS = { map: "layers", tileset: "tilewidth", template: "object" } as const;
type Kind = keyof typeof TELLING_KEYS;

/** The files of one map as it is read: finds and parses them, and keeps the count of what they hold. */
export class Sources {
  readonly used = new Set<string>();
  readonly warnings = new Set<string>();
  readonly files: MapFiles;
  private readonly totals = { bytes: 0, cells: 0, layers: 0, objects: 0, kindsOfCell: 0 };

  constructor(files: MapFiles) {
    this.files = files;
  }

  /** Adds to one of the map's totals, and says whether that is still within its limit. */
  fits(what: keyof Sources["totals"], count: number): boolean {
    this.totals[what] += count;
    return this.totals[what] <= LIMITS[what];
  }

  /** The file that `entry[key]` names. If that path exists only on its maker's disk, a namesake nearby serves. */
  async find(entry: Entry, key: string): Promise<string | undefined> {
    const path = resolvePath(entry.file, entry.text(key));
    let found = await this.files.find(path);
    const written = entry.text(key).replaceAll("\\", "/");
    if (found === undefined && (path.startsWith("../") || written.startsWith("../") || isAbsolute(written))) {
      found = await this.files.find(resolvePath(entry.file, `./${path.split("/").at(-1)}`));
      if (found) this.warnings.add(`${entry.file}: ${quoted(path)} is out of reach, so ${found} is used`);
    }
    if (found) this.used.add(found);
    return found;
  }

  /** Like `find`, for a file that the map cannot do without. */
  async require(entry: Entry, key: string, kind: Kind): Promise<string> {
    const found = await this.find(entry, key);
    if (found) return found;
    const sought = quoted(resolvePath(entry.file, entry.text(key)));
    throw new Error(
      `${entry.file}: its ${kind} ${quoted(entry.text(key))} is missing; it should be at ${sought}`,
    );
  }

  /** The format is told by the content, whatever the name's ending. */
  async open(path: string, kind: Kind): Promise<Entry> {
    const bytes = await this.files.bytes(path);
    if (!this.fits("bytes", bytes.length)) {
      throw new Error(
        `${path} is too large: a map, its tilesets and its templates may have ${LIMITS.bytes >> 20} MB together`,
      );
    }
    this.used.add(path);
    const text = decodeText(bytes, path);
    const start = text.trimStart()[0];
    if (start !== "<" && start !== "{") {
      throw new Error(
        `${path} is not a Tiled ${kind}: it is ${start ? "neither XML nor a JSON object" : "empty"}`,
      );
    }
    const raw = start === "<" ? parseTiledXml(text, path) : parseJson(text, path);
    const found =
      isRecord(raw) && (raw.type ?? Object.entries(TELLING_KEYS).find(([, key]) => key in raw)?.[0]);
    if (found === kind) return new Entry(raw, path);
    const actual = typeof found === "string" && Object.hasOwn(TELLING_KEYS, found) ? ` but a ${found}` : "";
    throw new Error(`${path} is not a Tiled ${kind}${actual}`);
  }
}
