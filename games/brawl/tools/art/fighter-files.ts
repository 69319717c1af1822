import { compress } from "./compress.ts";
import { type FighterDesign, fighterDocument } from "./fighter-document.ts";
import { thingsDocument } from "./things-document.ts";

/** The generated files of a fighter's folder, by name. */
export async function fighterFiles(name: string, design: FighterDesign): Promise<Map<string, Uint8Array>> {
  const files = new Map([["model.glb", await compress(fighterDocument(name, design))]]);
  if (design.things) files.set("things.glb", await compress(thingsDocument(design.things, design)));
  return files;
}
