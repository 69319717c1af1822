/** Matches a model's clips to Brawl's states and moves by what their names say. */
import type { OwnClip } from "./puppet.ts";
import { wordsOf } from "./words.ts";

const BLOW = /attack|melee|punch|strike|slash|slice|swing|chop|stab|bite|claw|butt|kick/;
const PUNCH = /punch|jab|hook|cross/;

/** For each state or move, what a clip's name might say, best first. */
const WANTED: Readonly<Record<string, readonly RegExp[]>> = {
  idle: [
    /(fight|combat|battle)\w* idle|idle (fight|combat|battle)/,
    /\bidle/,
    /\b(survey|breath|stance|stand$)/,
  ],
  walk: [/\bwalk/],
  run: [/\brun(ning)?\b/, /sprint|\bjog|gallop/],
  jump: [/\bjump(ing)?( full| up|$| \d)/],
  fall: [/jump (idle|loop)|\bfall(ing)?( idle| loop|$)|in air/],
  crouch: [/crouch|\bduck\b/],
  shield: [/blocking|(block|guard|shield) (idle|loop)/, /\b(block|guard|defend)/],
  rollForward: [/\broll(ing)?( forward|$)/, /dodge forward/],
  rollBack: [/(roll|dodge) back/],
  hurt: [/hit ?(react|rec)|(get|take) (hit|damage)|\bhurt|damage/, /\bhit\b/],
  knockdown: [/knock(ed)? ?(down|out)/, /\b(death|die|dying)/],
  getUp: [/get(ting)? ?up|lie stand ?up/],
  dizzy: [/dizzy|stun/],
  victory: [/victory|\bwin\b|cheer/, /danc/, /\b(wave|waving|taunt)/],
  defeat: [/defeat|\blose\b|\bsad\b/, /\bno\b/],
  jab: [/attack stab|thrust/, PUNCH, BLOW],
  jab2: [/slice horizontal|slash/, PUNCH],
  jab3: [/kick/],
  dashAttack: [/(dash|run\w*|lunge) attack/, /stab|thrust/],
  sideTilt: [/slice|slash|swing/, /kick/],
  upTilt: [/upper ?cut/],
  sideSmash: [/heavy|smash|strong/, /chop/, BLOW],
  forwardAir: [/(jump|air) attack/, /chop|slash/],
  neutralSpecial: [/(cast|spell)\w* shoot/, /\b(throw|shoot|cast)/],
};

/** Words that make a clip something else than what the rest of its name suggests. */
const UNLESS =
  /\b(back\w*|left|right|strafe|turn\w*|sit\w*|lie|lying|swim\w*|crouch\w*|jump\w*|fall\w*|pose|block\w*|carry|hold\w*|aim\w*|ranged|dual\w*|to|start|stop|end|attack|death|hit|climb\w*|fly\w*)\b/g;

/** The clips that may serve for a state or move, best first. One of its very name comes before any guess. */
export function candidatesFor(state: string, clips: readonly OwnClip[], isArmed = false): OwnClip[] {
  const named = clips.map((clip) => ({ clip, words: wordsOf(clip.name) }));
  const isAttack =
    WANTED[state]?.some((pattern) => pattern.test("attack stab punch chop slice kick")) ?? false;
  // Plain names are the likeliest, and among attacks those for what the model holds.
  const oddness = (words: string): number =>
    words.length + (isAttack && isArmed === /unarmed/.test(words) ? 100 : 0);
  const guesses = (WANTED[state] ?? []).flatMap((pattern) =>
    named
      .filter(({ words }) => {
        const others = words.replace(pattern, " ").match(UNLESS) ?? [];
        return pattern.test(words) && others.every((word) => isAttack && /attack|left|right/.test(word));
      })
      .sort((a, b) => oddness(a.words) - oddness(b.words)),
  );
  const exact = named.filter(({ words }) => words === wordsOf(state));
  return [...new Set([...exact, ...guesses].map(({ clip }) => clip))];
}
