/** What a folder or pack of content may hold. A server keeps all of it in memory. */

const MOST_FILES = 20_000;
const MOST_FILE_MEGABYTES = 64;
const MOST_MEGABYTES = 512;

/** Counts one mount's files against the limits. Each method throws the limit that is passed. */
export class ContentBudget {
  private bytes = 0;

  checkCount(files: number): void {
    if (files > MOST_FILES) throw new Error(`it has over ${MOST_FILES} files`);
  }

  checkTotal(bytes: number): void {
    if (bytes > MOST_MEGABYTES << 20) throw new Error(`it holds over ${MOST_MEGABYTES} MB`);
  }

  spend(path: string, bytes: number): void {
    if (bytes > MOST_FILE_MEGABYTES << 20) throw new Error(`${path} is over ${MOST_FILE_MEGABYTES} MB`);
    this.bytes += bytes;
    this.checkTotal(this.bytes);
  }
}

const GLB_JSON_AT = 20;

function jsonOfModel(path: string, bytes: Uint8Array): string {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (/\.gltf$/i.test(path)) return whole.toString();
  const isBinary = /\.glb$/i.test(path) && whole.length > GLB_JSON_AT;
  return isBinary ? whole.toString("utf8", GLB_JSON_AT, GLB_JSON_AT + whole.readUInt32LE(12)) : "";
}

/** Throws for what could run in a browser, or have it fetch from elsewhere. */
export function checkPackable(path: string, bytes: Uint8Array): void {
  if (/\.([cm]?js|wasm|x?html?|svgz?)$/i.test(path))
    throw new Error(`${path} is JavaScript, WebAssembly, HTML or SVG, which a pack may not hold`);
  const remote = /"uri"\s*:\s*"((?!data:)[a-z][\w+.-]*:|\\?\/\\?\/)[^"]{0,80}/i.exec(
    jsonOfModel(path, bytes),
  );
  if (remote) throw new Error(`${path} refers to an address outside the pack: ${remote[0]}"`);
  const isXml = /\.(xml|tmx|tsx|tx|dae)$/i.test(path);
  if (isXml && Buffer.from(bytes).includes("<!ENTITY"))
    throw new Error(`${path} declares an XML entity, which a pack may not`);
}
