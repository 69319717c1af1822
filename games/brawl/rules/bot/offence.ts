import type { Actor } from "../actor.ts";
import { Thing } from "../components.ts";
import type { State } from "../content/fighter-kind.ts";
import { moveFor } from "../fighting/attacks.ts";
import { knockbackOf } from "../fighting/knockback.ts";
import { AIMS, type Aim } from "../input.ts";
import type { Gesture } from "./gesture.ts";
import { forecast, isOverStage, type Outlook, type Spot } from "./outlook.ts";
import { sweepsOf, wouldTouch } from "./reach.ts";

/** About what ends a life from the middle of a stage. */
const DEADLY_KNOCKBACK = 135;
/** A special with no hitbox of its own is taken to strike after this long, for this much. */
const USUAL_SPECIAL = { ticks: 18, damage: 10 };
/** The share of its thoughts in which it considers a special at all: in reach they would crowd out all else. */
const SPECIAL_SHARE = 0.3;
/** Of those, the share in which it would shoot. A wall of shots is no fun to play against. */
const SHOT_SHARE = 0.4;
/** The share of a forecast that it believes of a foe who is free to change course. */
const TRUST = 0.6;

const STICKS: Readonly<Record<Aim, Spot>> = {
  none: { x: 0, y: 0 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  up: { x: 0, y: 1 },
  down: { x: 0, y: -1 },
};

interface Option {
  readonly gesture: Gesture;
  readonly state: State;
  readonly facing: number;
}

function optionsOf({ self, lagTicks, random }: Outlook, foe: Actor): Option[] {
  const { body, kind, facing } = self;
  const toward = foe.body.x < body.x ? "left" : "right";
  const isRunning = self.is("run") || (self.is("dash") && self.ticks + lagTicks > 4);
  const options: Option[] = [];
  const add = (press: Gesture["press"], aim: Aim, name: string, turns: boolean): void => {
    const state = kind.statesByName.get(name);
    const holdTicks = state?.move?.hint?.holdTicks;
    if (state)
      options.push({
        gesture: { ...STICKS[aim], press, holdTicks },
        state,
        facing: (turns && STICKS[aim].x) || facing,
      });
  };
  const thinksOfSpecials = random.chance(SPECIAL_SHARE);
  for (const aim of AIMS) {
    if (STICKS[aim].x !== 0 && aim !== toward) continue;
    const isAhead = aim === "none" || STICKS[aim].x === facing;
    add(
      "attack",
      aim,
      isRunning && isAhead ? "dashAttack" : moveFor("attack", aim, body.grounded, facing < 0),
      body.grounded,
    );
    if (body.grounded && aim !== "none") add("smash", aim, moveFor("smash", aim, true, facing < 0), true);
    if (thinksOfSpecials && aim !== "up")
      add("special", aim, moveFor("special", aim, body.grounded, facing < 0), true);
  }
  if (body.grounded) add("grab", toward, "grab", true);
  return options;
}

/** Where the two will be when a move that is decided on now has run for `ticks`. */
function meeting({ arena, self, lagTicks }: Outlook, foe: Actor, ticks: number): [from: Spot, at: Spot] {
  const slide = self.body.grounded ? Math.min(ticks, 3) : ticks;
  const lead = (lagTicks + ticks) * (foe.state.free && foe.body.grounded ? TRUST : 1);
  return [forecast(arena, self, lagTicks + slide), forecast(arena, foe, lead)];
}

/** Undefined if the move would miss. */
function worthOfStrike(
  outlook: Outlook,
  foe: Actor,
  { state, facing }: Option,
  slack: number,
): number | undefined {
  const { lagTicks, self } = outlook;
  const first = sweepsOf(state)[0];
  if (!first) return undefined;
  const [from, at] = meeting(outlook, foe, first.tick);
  const sweep = sweepsOf(state).find((candidate) => wouldTouch(candidate, from, facing, foe, at, slack));
  if (!sweep) return undefined;
  const { hitbox, tick } = sweep;
  // A foe who cannot act until it lands is a reason to hit hard, and one who can to hit fast.
  const isOpen = !foe.state.free && !foe.isShielding && foe.fighter.untilTick > self.tick + lagTicks + tick;
  const haste = isOpen ? 0 : tick * 0.8 + state.ticks * 0.08;
  if (hitbox.grab) return (foe.isShielding ? 30 : 8) - haste;
  const knockback = knockbackOf(hitbox, foe.fighter.damage + hitbox.damage, foe.kind.weight);
  return hitbox.damage * 0.8 + (knockback > DEADLY_KNOCKBACK ? 14 : 0) - haste - (foe.isShielding ? 12 : 0);
}

function worthOfSpecial(outlook: Outlook, foe: Actor, { state, facing }: Option): number | undefined {
  const { self, arena, world, random } = outlook;
  const hint = state.move?.hint;
  if (!hint || hint.as === "recovery" || hint.as === "counter") return undefined;
  const [from, at] = meeting(outlook, foe, USUAL_SPECIAL.ticks / 2);
  const [forward, up] = [(at.x - from.x) * facing, at.y - from.y];
  if (forward < hint.forward[0] || forward > hint.forward[1] || up < hint.up[0] - 0.3 || up > hint.up[1])
    return undefined;
  // It may carry the fighter as far as it reaches, or straight down.
  const end = { x: from.x + (hint.as === "attack" ? facing * hint.forward[1] : 0), y: from.y };
  if (!isOverStage(arena, from) || !isOverStage(arena, end)) return undefined;
  if (hint.as === "attack") return USUAL_SPECIAL.damage - (USUAL_SPECIAL.ticks + (hint.holdTicks ?? 0)) * 0.5;
  const flying = [...world.query(Thing)].filter(([entity]) => world.owner(entity)?.seat === self.player.seat);
  return flying.length < 2 && random.chance(SHOT_SHARE) ? 0 : undefined;
}

/** The best of the moves that would reach a foe, if any would. */
export function chooseAttack(outlook: Outlook, foe: Actor): Gesture | undefined {
  const { self, skill, random, lagTicks } = outlook;
  if (foe.is("respawn") || foe.fighter.invulnerableUntilTick > self.tick + lagTicks + 8) return undefined;
  const isNear = Math.abs(foe.body.x - self.body.x) < 6 && Math.abs(foe.body.y - self.body.y) < 5;
  const slack = random.between(-0.3, 1) * skill.blur;
  let best: { gesture: Gesture; worth: number } | undefined;
  for (const option of optionsOf(outlook, foe)) {
    const isSpecial = option.gesture.press === "special";
    const worth = isSpecial
      ? worthOfSpecial(outlook, foe, option)
      : isNear
        ? worthOfStrike(outlook, foe, option, slack)
        : undefined;
    if (worth === undefined) continue;
    const whimsical = worth + random.next() * skill.whim;
    if (!best || whimsical > best.worth) best = { gesture: option.gesture, worth: whimsical };
  }
  // Someone who is dizzy or far from acting is worth a charge.
  if (best?.gesture.press === "smash" && foe.is("dizzy")) return { ...best.gesture, holdTicks: 45 };
  return best?.gesture;
}
