import { readFile } from "node:fs/promises";
import { z } from "zod";

const solid = z.object({ points: z.array(z.tuple([z.number(), z.number()])).min(3) });
const platform = z.object({ left: z.number(), right: z.number(), y: z.number() });
const layout = z.object({ solids: z.array(solid), platforms: z.array(platform) });

export type Solid = z.infer<typeof solid>;
export type Platform = z.infer<typeof platform>;
/** The part of a `stage.json` that the model must match. */
export type StageLayout = z.infer<typeof layout>;

export async function readStageLayout(file: URL): Promise<StageLayout> {
  const parsed = layout.safeParse(JSON.parse(await readFile(file, "utf8")));
  if (!parsed.success) throw new Error(`${file.pathname}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** Where a convex solid begins and ends at height `y`. */
export function spanAt({ points }: Solid, y: number): { left: number; right: number } {
  const crossings = points.flatMap(([x0, y0], index) => {
    const [x1, y1] = points[(index + 1) % points.length] ?? [x0, y0];
    if (y < Math.min(y0, y1) || y > Math.max(y0, y1)) return [];
    return y0 === y1 ? [x0, x1] : [x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)];
  });
  return { left: Math.min(...crossings), right: Math.max(...crossings) };
}
