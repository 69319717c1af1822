/** What the `trifulca` command can do for Blocks. Its levels need no schema, since Tiled writes them. */
import { type EditorSupport, tuneFormat } from "trifulca/tools";

export const editor: EditorSupport = { formats: { tune: tuneFormat(["theme.json"]) } };
