import {
  array,
  bool,
  component,
  entity,
  type Field,
  fixed,
  int,
  oneOf,
  string,
  tick,
  type Values,
} from "trifulca";
import { ACTIONS } from "./actions.ts";
import { AIMS } from "./input.ts";

export const MOST_PLAYERS = 8;
export const LIVES = 3;
export const MOST_DAMAGE = 999;
/** Where a score stops counting. */
export const MOST_TALLY = 99_999;
/** The longest name of a content folder. */
export const LONGEST_ID = 32;
/** Metres a second. */
export const FASTEST_LAUNCH = 120;
/** Blast lines lie within this many metres of the origin, which leaves a body room to cross them. */
export const STAGE_REACH = 56;

const position = (): Field<number> => fixed(-64, 64, 1 / 256);
const velocity = (): Field<number> => fixed(-128, 128, 1 / 32);
/** A set of seats, with a bit for each. */
const seats = (): Field<number> => int(0, (1 << MOST_PLAYERS) - 1);

/** On `world.root`. `phaseOf` tells what the ticks mean now. */
export const Match = component("match", {
  /** A key of `content.stages`. */
  stage: string(LONGEST_ID),
  /** The first tick of the fight, or 0 until the countdown begins. */
  startTick: tick(),
  /** The tick in which the match was decided, or 0. */
  endTick: tick(),
  /** The fewest lives that anyone has had. It decides what a late joiner gets. */
  fewestLives: int(0, LIVES),
  /** Set when the match is decided, so that leaving afterwards changes nothing. `placesOf` reads it. */
  places: array(seats(), MOST_PLAYERS),
});

/** The feet, in metres, and metres a second. A fighter moves by the sum of its two velocities. */
export const Body = component("body", {
  x: position(),
  y: position(),
  /** From running, jumping and gravity. */
  vx: velocity(),
  vy: velocity(),
  /** From the last hit. It fades by itself, and cannot be steered away. */
  launchX: velocity(),
  launchY: velocity(),
  grounded: bool(),
});

/**
 * On `player.entity`, with `Body`, `Intent` and `Score`. A player who came too late to fight has none
 * of the four.
 */
export const Fighter = component("fighter", {
  /** A key of `content.fighters`. */
  kind: string(LONGEST_ID),
  action: oneOf(ACTIONS),
  /** Hitlag pushes this back, so read it through `actionTicks` or `clipTicks`. */
  sinceTick: tick(),
  /** The tick in which the action gives way by itself, or 0 if it never does. */
  untilTick: tick(),
  /** The last tick of hitlag. */
  frozenUntilTick: tick(),
  /** The first tick in which hits land again. */
  invulnerableUntilTick: tick(),
  facingLeft: bool(),
  /** In percent. */
  damage: int(0, MOST_DAMAGE),
  doubleJumpSpent: bool(),
  recoverySpent: bool(),
  /** Those whom the current attack has hit. */
  struckSeats: seats(),
  /** Who gets the KO if this fighter falls before it stands on its feet again. */
  lastHitBy: entity(),
});

/** The input buffer: presses that wait for the fighter to be free, each through the tick given. */
export const Intent = component("intent", {
  jumpUntilTick: tick(),
  attackUntilTick: tick(),
  specialUntilTick: tick(),
  downUntilTick: tick(),
  /** Where the stick was when attack was pressed. */
  aim: oneOf(AIMS),
});

export const Score = component("score", {
  lives: int(0, LIVES),
  kos: int(0, MOST_TALLY),
  falls: int(0, LIVES),
  damageDealt: int(0, MOST_TALLY),
  /** The tick in which the last life was lost, or 0. */
  eliminatedTick: tick(),
});

export type MatchState = Values<typeof Match.fields>;
export type BodyState = Values<typeof Body.fields>;
export type FighterState = Values<typeof Fighter.fields>;
export type IntentState = Values<typeof Intent.fields>;
export type ScoreState = Values<typeof Score.fields>;
