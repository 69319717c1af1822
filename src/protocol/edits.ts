/** What a server under `trifulca dev` tells each game's pages, on connecting and after every save. */
import * as z from "zod/mini";

export const EDITS_PATH = "/edits";

export const EditNews = z.object({
  game: z.string(),
  /** As in the game's info. */
  version: z.string(),
  /** Differs once the rules or the view do. */
  build: z.string(),
  /** Why the last save was not taken. The versions are then still those of the last good one. */
  problem: z.optional(z.string()),
});
export type EditNews = z.infer<typeof EditNews>;
