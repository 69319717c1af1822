/** What the `trifulca` command can do for Brawl. It runs only in Node, and is no part of the rules or the page. */
import type { Importer } from "trifulca/importing";
import { importFighter } from "./import/fighter/import-fighter.ts";
import { stageImporter } from "./import/stage/importer.ts";

/** By the kind that `trifulca import --as` names. */
export const importers: Readonly<Record<string, Importer>> = { fighter: importFighter, stage: stageImporter };

export { checkContent } from "./check-art.ts";
export { editor } from "./editor/index.ts";
