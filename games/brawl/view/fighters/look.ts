/** How a fighter's state is shown. All of it follows from the state, since a rollback may change any. */
import { Color } from "three";
import {
  type Actor,
  clipProgress,
  covers,
  type FighterKind,
  FULL_CHARGE,
  type State,
  type StateName,
  shownTicks,
} from "../../rules/index.ts";

/** Where feet are, and radians from facing the camera; positive faces right. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
}

export interface Look extends Place {
  readonly state: State;
  /** How far into the state it is, and how far through the clip, from 0 to 1. */
  readonly ticks: number;
  readonly progress: number;
  readonly tint: Tint;
}

/** How far the whole figure turns to a colour, from 0 to 1. */
export interface Tint {
  readonly colour: Color;
  readonly amount: number;
}

/** Short of a profile, which would hide the face. A move is nearer to one, so that limbs lie on their capsules. */
const SIDE_YAW = 1.15;
const MOVE_YAW = 1.35;
const HITLAG_SHAKE_METRES = 0.1;
const TREMBLE_METRES = 0.035;
/** Keeps two fighters in one spot from flickering through each other. */
const DEPTH_PER_SEAT = 0.02;

const STRUCK = new Color(1.3, 1.15, 0.9);
const CHARGED = new Color(1.6, 1.15, 0.25);
const ARMOURED = new Color(1.1, 0.55, 0.15);
const GHOSTLY = new Color(0.75, 0.95, 1.3);
const HOT = new Color(1, 0.06, 0.03);
const SPENT = new Color(0.01, 0.01, 0.04);
const NO_TINT = { colour: STRUCK, amount: 0 };

/** From 0 to 1 while a move waits for its button, and otherwise undefined. */
export function chargeOf({ fighter, state }: Actor): number | undefined {
  if (!fighter.waiting || !state.move) return undefined;
  return Math.max(0, Math.min(1, (fighter.power - 1) / (FULL_CHARGE - 1)));
}

/** From 0 to 1: how near a fighter's damage is to where most blows end a life. */
export function heatOf({ fighter }: Actor): number {
  return Math.max(0, Math.min(1, (fighter.damage - 90) / 60));
}

function isStruck(actor: Actor): boolean {
  return actor.isFrozen && (actor.isStunned || actor.is("held"));
}

/** The most urgent cue wins. With `calm` none of them flashes or pulses. */
function tintOf(actor: Actor, time: number, calm: boolean): Tint {
  const { fighter, state, ticks } = actor;
  const pulse = (rate: number): number => (calm ? 0.5 : 0.5 + 0.5 * Math.sin(time * rate));
  const charge = chargeOf(actor);
  if (isStruck(actor) && !calm) {
    return { colour: STRUCK, amount: Math.min(0.3, 0.02 + (fighter.frozenUntilTick - time) * 0.035) };
  }
  if (charge !== undefined) return { colour: CHARGED, amount: 0.03 + (0.05 + 0.15 * charge) * pulse(0.7) };
  if (actor.isIntangible) return { colour: GHOSTLY, amount: 0.08 + 0.16 * pulse(0.3) };
  if (state.move?.armour.some((span) => covers(span, ticks))) return { colour: ARMOURED, amount: 0.2 };
  if (actor.is("helpless")) return { colour: SPENT, amount: 0.35 + 0.25 * pulse(0.3) };
  return { colour: HOT, amount: heatOf(actor) * (0.03 + 0.08 * pulse(0.15)) };
}

function shakeOf(actor: Actor, time: number): number {
  if (isStruck(actor)) return HITLAG_SHAKE_METRES * Math.sin(time * 2.4);
  const charge = chargeOf(actor);
  return charge === undefined ? 0 : TREMBLE_METRES * (0.3 + charge) * Math.sin(time * 2.1);
}

/** Undefined for a fighter who is out. `time` is of the match's clock, and `calm` is reduced motion. */
export function fightingLook(actor: Actor, time: number, calm: boolean): Look | undefined {
  if (actor.is("out")) return undefined;
  const { body, state, facing, player } = actor;
  return {
    x: body.x + (calm ? 0 : shakeOf(actor, time)),
    y: body.y,
    z: -player.seat * DEPTH_PER_SEAT,
    yaw: actor.is("victory") ? 0 : facing * (state.move ? MOVE_YAW : SIDE_YAW),
    state,
    ticks: shownTicks(actor, time),
    progress: clipProgress(actor, time),
    tint: tintOf(actor, time, calm),
  };
}

/** A fighter outside a match, `ticks` into a state that loops. */
export function posedLook(kind: FighterKind, name: StateName, place: Place, ticks: number): Look {
  const state = kind.statesByName.get(name);
  if (!state) throw new Error(`${kind.folder} has no state ${name}`);
  return { ...place, state, ticks, progress: (ticks / state.poses.last) % 1, tint: NO_TINT };
}

const FADE_TICKS: Readonly<Record<string, number>> = {
  hurt: 0,
  tumble: 0,
  defeat: 0,
  respawn: 0,
  jumpSquat: 2,
  jump: 2,
  land: 2,
  idle: 7,
  fall: 7,
  victory: 7,
};

/**
 * How much of the pose is the state's own; the rest is the pose before. What a player must react to shows at
 * once, and a rollback that lands in the middle of a state does not fade at all.
 */
export function poseWeight({ state, ticks }: Pick<Look, "state" | "ticks">): number {
  const fade = state.move ? 2 : (FADE_TICKS[state.name] ?? 4);
  return ticks >= fade ? 1 : ticks / fade;
}

const GLIDE_TICKS = 6;

/** The same for its place. The rules snap a body to a ledge or into a grip, and the figure glides there. */
export function placeWeight({ state, ticks }: Pick<Look, "state" | "ticks">): number {
  if (state.name !== "ledgeHang" && state.name !== "held") return 1;
  return 1 - (1 - Math.min(1, ticks / GLIDE_TICKS)) ** 2;
}
