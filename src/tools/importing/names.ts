import { basename, dirname, extname, resolve } from "node:path";

const LONGEST = 32;
/** What download sites call every model, in a folder that has its real name. */
const SAYS_NOTHING = /^(scene|model|untitled|source|gltf|meshes)$/i;

function nameOfFile(file: string): string {
  const path = resolve(file);
  const names = [basename(path, extname(path)), basename(dirname(path)), basename(dirname(dirname(path)))];
  return names.find((name) => name && !SAYS_NOTHING.test(name)) ?? "model";
}

/** A name for players, and one for a folder, from what the user gave or else from the file's. */
export function namesFor(file: string, kind: string, given?: string): { id: string; title: string } {
  const words = (given ?? nameOfFile(file).replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]+/gu, " "))
    .normalize()
    .replace(/[\p{C}\s]+/gu, " ")
    .trim();
  const title = (words.charAt(0).toUpperCase() + words.slice(1)).slice(0, LONGEST).replace(/\p{Cs}$/u, "");
  const id = (given ?? nameOfFile(file))
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d_]+/g, "-")
    .slice(0, LONGEST - 2)
    .replace(/^-|-$/g, "");
  // A name with no Latin letter still needs a folder of its own.
  const number = [...words].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 10_000, 0);
  return { id: id || `${kind}-${number}`, title: title || kind };
}
