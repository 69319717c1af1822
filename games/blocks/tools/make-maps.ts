/** Writes Blocks' maps from their sketches: `npx tsx games/blocks/tools/make-maps.ts`. It overwrites edits made in Tiled. */
import { writeFile } from "node:fs/promises";
import { allTogether } from "./levels/all-together.ts";
import { commons } from "./levels/commons.ts";
import { firstSteps } from "./levels/first-steps.ts";
import { goingPlaces } from "./levels/going-places.ts";
import { heavyLifting } from "./levels/heavy-lifting.ts";
import { mindTheGap } from "./levels/mind-the-gap.ts";
import { openSesame } from "./levels/open-sesame.ts";
import { asJson, asTmx } from "./map-files.ts";

const MAPS = {
  "1-first-steps.tmx": firstSteps,
  "2-mind-the-gap.tmj": mindTheGap,
  "3-going-places.tmx": goingPlaces,
  "4-open-sesame.tmj": openSesame,
  "5-heavy-lifting.tmx": heavyLifting,
  "6-all-together.tmj": allTogether,
  "commons.tmx": commons,
};

for (const [file, draw] of Object.entries(MAPS)) {
  const text = file.endsWith(".tmx") ? asTmx(draw()) : asJson(draw());
  await writeFile(new URL(`../content/levels/${file}`, import.meta.url), text);
}
