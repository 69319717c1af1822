import { readFile } from "node:fs/promises";
import { z } from "zod";

const platform = z.object({
  left: z.number(),
  right: z.number(),
  y: z.number(),
  node: z.string().optional(),
});
const layout = z.object({
  platforms: z.array(platform),
  depth: z.object({ back: z.number(), front: z.number() }),
});

export type Platform = z.infer<typeof platform>;
/** The part of a `stage.json` that the model must match. */
export type StageLayout = z.infer<typeof layout>;

export async function readStageLayout(file: URL): Promise<StageLayout> {
  const parsed = layout.safeParse(JSON.parse(await readFile(file, "utf8")));
  if (!parsed.success) throw new Error(`${file.pathname}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
