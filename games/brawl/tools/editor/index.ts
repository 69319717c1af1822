import { type EditorSupport, tuneFormat } from "trifulca/tools";
import * as z from "zod/mini";
import { fighterFile, moveFile } from "../../rules/content/fighter-file.ts";
import { stageFile } from "../../rules/content/stage.ts";
import { COMMON, MOVES } from "../../rules/content/states.ts";
import { materialsFile } from "../../view/materials/materials-file.ts";
import { lookFile } from "../../view/scenery/look-file.ts";
import { LOOK_KEYS, MATERIALS_KEYS } from "./art-keys.ts";
import { LUA } from "./lua.ts";
import { FIGHTER_KEYS, STAGE_KEYS } from "./rules-keys.ts";

const MOVE_NAMES = Object.values(MOVES).flat();
const STATE_NAMES = COMMON.map(([name]) => name);

/** The rules check these names once they have the model. An editor can offer them. */
const namedFighterFile = z.extend(fighterFile, {
  moves: z.catchall(z.object(Object.fromEntries(MOVE_NAMES.map((name) => [name, moveFile]))), moveFile),
  clips: z.optional(
    z.strictObject(Object.fromEntries(STATE_NAMES.map((name) => [name, z.optional(z.string())]))),
  ),
});

const NAMES = Object.fromEntries([
  ...MOVE_NAMES.map((name) => [`moves.${name}`, "A move that every fighter has."]),
  ...STATE_NAMES.map((name) => [`clips.${name}`, "The clip that shows this state."]),
]);

export const editor: EditorSupport = {
  formats: {
    fighter: {
      files: ["fighters/*/fighter.json"],
      reader: namedFighterFile,
      about: { ...FIGHTER_KEYS, ...NAMES },
    },
    stage: { files: ["stages/*/stage.json"], reader: stageFile, about: STAGE_KEYS },
    materials: { files: ["*/*/materials.json"], reader: materialsFile, about: MATERIALS_KEYS },
    look: { files: ["stages/*/look.json"], reader: lookFile, about: LOOK_KEYS },
    tune: tuneFormat(["stages/*/music.json", "music/theme.json", "music/fanfare.json"]),
  },
  lua: LUA,
};
