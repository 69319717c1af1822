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

/** Where a workbench reads and writes a content file. */
export function draftPath(game: string, path: string): string {
  return `/api/workbench/${game}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** A JSON file as it is on disk now. One that is built in or packed is not `writable`. */
export const DiskFile = z.object({ text: z.string(), hash: z.string(), writable: z.boolean() });
export type DiskFile = z.infer<typeof DiskFile>;

/** It is written only if the file still has `baseHash`. */
export const SaveRequest = z.object({ text: z.string(), baseHash: z.string() });
export type SaveRequest = z.infer<typeof SaveRequest>;
