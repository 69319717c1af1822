import { Dice } from "../mesh/dice.ts";
import { Surface } from "../mesh/surface.ts";
import type { StagePart } from "../stage-document.ts";
import type { StageLayout } from "../stage-layout.ts";
import { distantIslands } from "./distance.ts";
import { addCrystals, addFoliage, addTree, addTuft } from "./growth.ts";
import { addIsland } from "./island.ts";
import { BLOSSOM, CRYSTAL_GLOW, LEAF, MOSS } from "./palette.ts";
import { addPlatform } from "./platform.ts";
import { addArch, addBanner, addColumn, addWall } from "./ruins.ts";

/** A ruined temple on a floating island. The ground follows the layout; the scenery is placed here. */
export function skyRuin(layout: StageLayout): StagePart[] {
  const island = new Surface("faceted");
  const platforms = new Surface("faceted");
  const crystals = new Surface("faceted");
  const dice = new Dice(7);
  for (const solid of layout.solids) addIsland(island, dice, solid);
  for (const platform of layout.platforms) addPlatform(platforms, crystals, dice, platform);

  addCrystals(crystals, dice, [0, 0.3, -4.4], 1.6);
  addCrystals(crystals, dice, [-7, 0, -2.2], 0.95);
  addCrystals(crystals, dice, [6.3, 0, -2.5], 0.7);
  addCrystals(crystals, dice, [-3.2, -1.9, 1.05], -0.9);
  addCrystals(crystals, dice, [2.4, -2.4, 0.85], -0.85);
  return [
    { name: "island", surface: island },
    { name: "platforms", surface: platforms },
    { name: "scenery", surface: scenery(new Dice(11)) },
    { name: "crystals", surface: crystals, glow: CRYSTAL_GLOW },
    { name: "distance", surface: distantIslands(new Dice(23)) },
  ];
}

function scenery(dice: Dice): Surface {
  const surface = new Surface("faceted");
  addArch(surface, dice, [0, 0, -4.4], 2.7, 5.5, [2, 3]);
  addBanner(surface, [-2.7, 5.15, -3.85], 2.2);
  addBanner(surface, [2.7, 5.15, -3.85], 2.2);
  addColumn(surface, dice, [-4.5, 0, -3.6], 3.3, "broken");
  addColumn(surface, dice, [4.7, 0, -3.6], 1.3, "broken");
  addColumn(surface, dice, [6.9, 0, -2], 0.85, "broken");
  addWall(surface, dice, [-0.72, 0, -4.4], [1, 1, 1]);
  addWall(surface, dice, [-5.6, 0, -4.5], [1, 2, 3, 3]);
  addWall(surface, dice, [3.4, 0, -4.6], [3, 2, 1]);

  addTree(surface, dice, [-6.2, 0, -3.7], 4.7, -0.8, BLOSSOM, 1);
  addTree(surface, dice, [6.3, 0, -3.8], 3.9, 0.9, LEAF, 1);
  for (const x of [-6.6, -5.5, -3.6, -1.8, 1.7, 3.6, 5.6, 6.9]) {
    const z = -4.2 + Math.abs(x) * 0.17;
    addFoliage(surface, dice, [x, 0.15, z], dice.between(0.42, 0.58), MOSS, 0);
    addFoliage(surface, dice, [x + 0.4, 0.08, z + 0.25], 0.32, LEAF, 0);
  }
  for (let tuft = 0; tuft < 44; tuft++) {
    addTuft(surface, dice, [dice.spread(7.2), 0, dice.between(-3.3, -1.3)]);
  }
  return surface;
}
