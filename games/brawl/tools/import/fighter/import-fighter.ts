/** Makes a fighter's folder from a model: see "Fighters" in docs/importing.md. */
import { type Imported, type Importer, type ImportRequest, writeModel } from "trifulca/importing";
import script from "../../../content/fighters/ember/ember.lua?raw";
import fireballScript from "../../../content/fighters/ember/fireball.lua?raw";
import { compress } from "../../art/compress.ts";
import { ember } from "../../art/ember/ember.ts";
import { thingsDocument } from "../../art/things-document.ts";
import type { Limb } from "./anatomy.ts";
import { castClips, namedClips, standingClip } from "./casting.ts";
import { type Figure, fitFigure } from "./figure.ts";
import { hurtboxesOf } from "./hurtboxes.ts";
import { movesetOf } from "./moveset.ts";
import { Puppet } from "./puppet.ts";
import { readable } from "./readable.ts";
import { record, takesOf } from "./reel.ts";
import { TEMPLATE, TEMPLATE_CLIPS } from "./template.ts";
import { tidy } from "./tidy.ts";
import { quoted } from "./words.ts";

const SCRIPT_FILE = "fighter.lua";
const BUILDS = {
  biped: "It stands on two legs",
  beast: "It goes on all fours, and attacks by lunging",
  lump: "It lacks a pair of arms or of legs, and attacks by lunging",
};

function describe({ build, hips, head, arms, legs }: Figure): string {
  const limbs = (what: string, all: readonly Limb[]): string[] =>
    all.length > 0 ? [`${what} ${quoted(all.map(({ upper }) => upper.name))}`] : [];
  const parts = [
    `hips "${hips.name}"`,
    `head "${head.name}"`,
    ...limbs(build === "beast" ? "forelegs" : "arms", arms),
    ...limbs("legs", legs),
  ];
  return `${BUILDS[build]}: ${parts.join("; ")}.`;
}

/** Its material is renamed, since `materials.json` is also for the model, which may have a `glow` of its own. */
function fireball(): Promise<Uint8Array> {
  const document = thingsDocument(ember.things ?? {}, ember);
  for (const material of document.getRoot().listMaterials()) material.setName("fireball");
  return compress(document);
}

async function run(request: ImportRequest): Promise<Imported> {
  const { document, title, note } = request;
  const joints = tidy(request);
  const puppet = new Puppet(document);
  const clips = namedClips(request, puppet.clips);
  const bones = new Set([...joints].flatMap((joint) => puppet.bones.get(joint) ?? []));
  const figure = fitFigure(request, puppet, bones, standingClip(clips));
  note(describe(figure));
  const hurtboxes = hurtboxesOf(figure);
  const takes = takesOf(figure, castClips(request, figure, clips));
  const moves = movesetOf(figure, takes);
  record(document, figure, takes);
  note(
    `Its speeds, damage, timing and specials are ${TEMPLATE.name}'s: edit fighter.json and ${SCRIPT_FILE}.`,
  );
  const description = "A newcomer with quick combos and a fireball.";
  const file = {
    ...TEMPLATE,
    name: title,
    description,
    body: figure.capsule,
    hurtboxes,
    script: SCRIPT_FILE,
    moves,
  };
  return {
    "fighter.json": `${readable(file)}\n`,
    "model.glb": await writeModel(document, note),
    "things.glb": await fireball(),
    "materials.json": `${readable({ format: 1, materials: { fireball: { effect: "glow", pulse: 0.12 } } })}\n`,
    [SCRIPT_FILE]: script,
    "fireball.lua": fireballScript,
  };
}

export const importFighter: Importer = {
  folder: "fighters",
  options: ["height", "up", "facing", "team", "hide", ...Object.keys(TEMPLATE_CLIPS)],
  run,
};
