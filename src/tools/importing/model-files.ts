import { posix, resolve, sep } from "node:path";
import { isAbsolute } from "../../assets/tiled/sources.ts";
import { diskMapFiles, readAtMost } from "../disk-files.ts";
import { pictureType } from "./picture-type.ts";

const MOST_MODEL_MEGABYTES = 256;
export const MOST_NODES = 50_000;
export const DEEPEST_NESTING = 200;
/** Where downloads and editors keep pictures, from the model's own folder. */
const NEARBY = [".", "textures", "images", "../textures", "../images", "../materials/textures"];

const shown = (text: string): string => JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);

function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** A model's file and those that it names, which together have one limit. Nothing is read but files on this disk. */
export class ModelFiles {
  private left = MOST_MODEL_MEGABYTES << 20;
  private readonly known = new Map<string, Uint8Array<ArrayBuffer>>();

  constructor(
    readonly file: string,
    readonly note: (sentence: string) => void = () => {},
    /** Whether a picture that cannot be had is left out, and is no error. */
    private readonly skipsTextures = false,
  ) {}

  async bytes(path = this.file): Promise<Uint8Array<ArrayBuffer>> {
    const known = this.known.get(path);
    if (known) return known;
    const bytes = await readAtMost(path, this.left + 1);
    this.left -= bytes.length;
    if (this.left < 0)
      throw new Error(
        `${this.file} is too large: a model and the files that it names may have ${MOST_MODEL_MEGABYTES} MB together`,
      );
    this.known.set(path, bytes);
    return bytes;
  }

  /** What a URI names, or else why it cannot be had. If its path exists only on its maker's disk, a namesake nearby serves. */
  async named(uri: string): Promise<Uint8Array<ArrayBuffer> | string> {
    if (/^data:/i.test(uri)) {
      const comma = uri.indexOf(",");
      if (!/;base64$/i.test(uri.slice(0, Math.max(0, comma)))) return "is a data URI that is not in base64";
      return new Uint8Array(Buffer.from(uri.slice(comma + 1), "base64"));
    }
    const folder = posix.dirname(resolve(this.file).split(sep).join("/"));
    // Some exporters escape a name, and some leave its percent signs as they are.
    const spellings = [...new Set([unescaped(uri), uri])].map((each) =>
      each.replaceAll("\\", "/").replace(/^file:(\/\/)?(?=[^/])(?![a-z]:)/i, ""),
    );
    for (const path of spellings.filter((each) => !isAbsolute(each))) {
      const found = await diskMapFiles.find(posix.join(folder, path));
      // A model from a stranger must not carry any file of its user's into the content.
      const isFair = !posix.normalize(path).startsWith("../") || /\.(bin|png|jpe?g|webp)$/i.test(path);
      if (found && isFair) return this.bytes(found);
    }
    for (const name of spellings.map((path) => posix.basename(path))) {
      for (const near of NEARBY) {
        const found = await diskMapFiles.find(posix.join(folder, near, name));
        if (!found) continue;
        this.note(`${shown(uri)} is out of reach, so ${posix.relative(folder, found)} is used.`);
        return this.bytes(found);
      }
    }
    const isRemote = /^(?!file:)([a-z][a-z\d+.-]+:)?\/\//i.test(spellings[0] ?? "");
    const cause = isRemote ? "is an address, and none is ever fetched" : "is missing";
    return `names ${shown(uri)}, which ${cause}; put that file beside the model`;
  }

  /** Checks what `named` gave for the texture at `place`. Undefined if it is skipped. */
  picture(
    place: string,
    name: string | undefined,
    bytes: Uint8Array<ArrayBuffer> | string,
  ): { readonly bytes: Uint8Array<ArrayBuffer>; readonly type: string } | undefined {
    if (typeof bytes === "string") return this.lacksTexture(place, bytes);
    const found = pictureType(bytes);
    if ("type" in found) return { bytes, type: found.type };
    return this.lacksTexture(name ? `${place}, ${shown(name)},` : place, found.fault);
  }

  /** Fails for a texture at `place` in the model, unless those are to be skipped. */
  lacksTexture(place: string, cause: string): undefined {
    if (!this.skipsTextures)
      throw new Error(`${this.file}: the texture ${place} ${cause}, or give --skip-missing-textures`);
    this.note(`The texture ${place} is left out: it ${cause.split(";")[0]}.`);
  }
}
