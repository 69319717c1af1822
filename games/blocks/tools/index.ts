/** What the `trifulca` command can do for Blocks. Its levels need no schema, since Tiled writes them. */
import type { Assets } from "trifulca";
import { type EditorSupport, readTune, tuneFormat } from "trifulca/tools";

const TUNE = "theme.json";

export const editor: EditorSupport = { formats: { tune: tuneFormat([TUNE]) } };

export async function checkContent(assets: Assets): Promise<void> {
  if (assets.paths.includes(TUNE)) readTune(await assets.json(TUNE), TUNE);
}
