/** Decides which of the model's own clips plays each state and move. The rest get stand-ins. */
import { basename, extname } from "node:path";
import { Vector3 } from "three";
import { suggest } from "trifulca";
import type { ImportRequest } from "trifulca/importing";
import { candidatesFor } from "./clip-names.ts";
import { type Cut, cutBlow, cutState, isGait, POSE_SECONDS, staysWhole } from "./cuts.ts";
import type { Figure } from "./figure.ts";
import type { OwnClip } from "./puppet.ts";
import { TEMPLATE, TEMPLATE_CLIPS, targetOf } from "./template.ts";
import { wordsOf } from "./words.ts";

/** When the template's script lets go of its fireball. */
const SHOT = { fromTick: 12, toTick: 16, aim: new Vector3(0, 0, 1) };

const AFLOAT = /\b(fly|swim|hover)/;
const OFF_ITS_FEET = /\b(fly|swim|lie|lying|lay|sit|sleep|crawl|fall|get\w* up|stand\w* up)/;

/** A file with one clip that moves, as Mixamo gives them, says what that is by its own name. */
export function namedClips({ file }: ImportRequest, clips: readonly OwnClip[]): OwnClip[] {
  const says = (all: readonly OwnClip[]): boolean =>
    Object.keys(TEMPLATE_CLIPS).some((state) => candidatesFor(state, all).length > 0);
  const renamed = clips
    .filter(({ seconds }) => seconds > POSE_SECONDS)
    .map((clip) => ({ ...clip, name: basename(file, extname(file)) }));
  return renamed.length === 1 && !says(clips) && says(renamed) ? renamed : [...clips];
}

/** A clip in which the model is likely to be on its feet at the start. */
export function standingClip(clips: readonly OwnClip[]): OwnClip | undefined {
  const [named] = ["idle", "walk", "run", "jab"].flatMap((state) => candidatesFor(state, clips));
  return (
    named ?? clips.find(({ name, seconds }) => seconds > POSE_SECONDS && !OFF_ITS_FEET.test(wordsOf(name)))
  );
}

function cutFor(figure: Figure, state: string, clip: OwnClip): Cut | undefined {
  const { ticks = 2, loops = false } = TEMPLATE_CLIPS[state] ?? {};
  const [hitbox] = TEMPLATE.moves[state]?.hitboxes ?? [];
  if (state === "neutralSpecial") return cutBlow(figure, clip, { ticks, ...SHOT });
  if (hitbox && typeof hitbox.to === "string")
    return cutBlow(figure, clip, { ticks, ...hitbox, ...targetOf(state, hitbox) });
  return cutState(figure, clip, state, ticks, loops);
}

function chosenCut(
  { file }: ImportRequest,
  figure: Figure,
  clips: readonly OwnClip[],
  state: string,
  name: string,
): Cut | undefined {
  if (name === "none") return undefined;
  const clip = [...clips, ...figure.puppet.clips].find((each) => each.name === name);
  if (!clip)
    throw new Error(
      `${file}: --option ${state} names no clip "${name}"; ${suggest(
        name,
        clips.map((each) => each.name),
      )}`,
    );
  const ticks = TEMPLATE_CLIPS[state]?.ticks ?? 2;
  return cutFor(figure, state, clip) ?? { clip, ticks, secondsAt: (tick) => (clip.seconds * tick) / ticks };
}

export function castClips(
  request: ImportRequest,
  figure: Figure,
  clips: readonly OwnClip[],
): Map<string, Cut> {
  const { options, note } = request;
  const isArmed = figure.arms.some(({ blade }) => blade);
  const cuts = new Map<string, Cut>();
  const take = (state: string, candidates: readonly OwnClip[]): void => {
    for (const clip of candidates) {
      const cut = cuts.has(state) || options[state] ? undefined : cutFor(figure, state, clip);
      if (cut && staysWhole(figure, cut)) cuts.set(state, cut);
    }
  };
  const isUsed = (clip: OwnClip): boolean => [...cuts.values()].some((cut) => cut.clip === clip);
  for (const state of Object.keys(TEMPLATE_CLIPS)) {
    const name = options[state];
    const chosen = name ? chosenCut(request, figure, clips, state, name) : undefined;
    if (chosen) cuts.set(state, chosen);
    // Attacks should differ, so one that is not yet in use comes first.
    const candidates = candidatesFor(state, clips, isArmed);
    take(state, [...candidates.filter((clip) => !isUsed(clip)), ...candidates]);
  }
  if (figure.build !== "biped") {
    const afloat = clips.filter(({ name }) => AFLOAT.test(wordsOf(name)));
    const isIdle = ({ name }: OwnClip): boolean => /idle/i.test(name);
    take("idle", [...afloat.filter(isIdle), ...afloat]);
    take("walk", [...afloat.filter((clip) => !isIdle(clip)), ...afloat]);
  }
  if (cuts.size === 0) {
    take(
      "walk",
      clips.slice(0, 4).filter((clip) => isGait(figure, clip)),
    );
    take(
      "victory",
      clips.filter((clip) => !isUsed(clip)),
    );
  }
  // A person's run is no use to other builds, whose own walk is played faster.
  const walk = cuts.get("walk");
  if (walk && figure.build !== "biped") take("run", [walk.clip]);

  for (const [state, { clip }] of cuts) note(`${state} plays "${clip.name}".`);
  const others = Object.keys(TEMPLATE_CLIPS).filter((state) => !cuts.has(state));
  if (others.length > 0) note(`Stand-ins are made for ${others.join(", ")} (--option STATE=CLIP).`);
  const unused = clips.filter((clip) => !isUsed(clip));
  if (unused.length > 0) note(`Clips left out: ${unused.map(({ name }) => name).join(", ")}.`);
  return cuts;
}
