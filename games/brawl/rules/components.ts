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
import { AIMS } from "./input.ts";

export const MOST_PLAYERS = 8;
export const MOST_LIVES = 9;
export const MOST_DAMAGE = 999;
/** Where a score stops counting. */
export const MOST_TALLY = 99_999;
export const MOST_COMBO = 99;
export const MOST_POWER = 4;
export const MOST_AIR_JUMPS = 7;
const MOST_STATES = 128;
export const MOST_PLATFORMS = 32;
export const MOST_CRATES = 64;
/** Of all fighters and stages together. */
export const MOST_THING_KINDS = 4096;
export const MOST_ANIMATIONS = 16;
/** The longest name of a content folder. */
export const LONGEST_ID = 32;
/** Metres a second. */
export const FASTEST_LAUNCH = 120;
/** Blast lines lie within this many metres of the origin, which leaves a body room to cross them. */
export const STAGE_REACH = 56;
export const WORLD_REACH = 64;
/** In percent of damage. */
export const FULL_SHIELD = 50;

const position = (): Field<number> => fixed(-WORLD_REACH, WORLD_REACH, 1 / 256);
const velocity = (): Field<number> => fixed(-128, 128, 1 / 32);
/** A set of seats, with a bit for each. */
const seats = (): Field<number> => int(0, (1 << MOST_PLAYERS) - 1);

/** On `world.root`. Every tick that Brawl stores is one of the match's own clock: see `clockOf`. */
export const Match = component("match", {
  /** A key of `content.stages`. */
  stage: string(LONGEST_ID),
  /** The first tick of the fight, or 0 until the countdown begins. */
  startTick: tick(),
  /** The first tick of the fight that settles a tie on time, or 0. */
  suddenDeathTick: tick(),
  /** The tick in which the match was decided, or 0. */
  endTick: tick(),
  /** Whether a player in training has stopped the clock, and whether it stands still in this tick: a step does not. */
  stopped: bool(),
  paused: bool(),
  /** How far the match's clock has fallen behind the world's. */
  pausedTicks: tick(),
  /** The fewest lives that anyone has had. It decides what a late joiner gets. */
  fewestLives: int(0, MOST_LIVES),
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
  /** The platform that it stands on, counted from 1, or 0. */
  carrier: int(0, MOST_PLATFORMS),
});

/**
 * On `player.entity`, with `Body`, `Intent` and `Score`. A player who came too late to fight has none
 * of the four.
 */
export const Fighter = component("fighter", {
  /** A key of `content.fighters`. */
  kind: string(LONGEST_ID),
  /** An index into its kind's `states`. */
  state: int(0, MOST_STATES - 1),
  /** Hitlag and charging push this back, so read it through `Actor.ticks`. */
  sinceTick: tick(),
  /** The tick in which the state gives way by itself, or 0 if it never does. */
  untilTick: tick(),
  /** The last tick of hitlag. */
  frozenUntilTick: tick(),
  /** The first tick in which hits land again. */
  invulnerableUntilTick: tick(),
  /** Whether its move stays on this tick for one more. */
  waiting: bool(),
  facingLeft: bool(),
  /** In percent. */
  damage: int(0, MOST_DAMAGE),
  /** Blows taken since it could last act. */
  combo: int(0, MOST_COMBO),
  /** Multiplies the damage of this move's hitboxes. A second's charge is 60 steps. */
  power: fixed(0, MOST_POWER, 1 / 150, { smooth: false }),
  jumpsLeft: int(0, MOST_AIR_JUMPS),
  airDodgeSpent: bool(),
  /** Only the first ledge since it last stood or was launched makes it invulnerable. */
  ledgeSpent: bool(),
  /** The first tick in which it can take a ledge again. */
  ledgeBarredUntilTick: tick(),
  /** The shield's strength at `shieldTick`. It wears and mends at fixed rates: read it through `Actor.shield`. */
  shield: fixed(0, FULL_SHIELD, 1 / 10, { smooth: false }),
  shieldTick: tick(),
  /** Whom it holds, or who holds it. */
  grip: entity(),
  /** Those whom the current move has hit, and whether it has carved the stage. */
  struckSeats: seats(),
  carved: bool(),
  /** Who gets the KO if this fighter falls before it stands on its feet again. */
  lastHitBy: entity(),
});

/** The input buffer: presses that wait for the fighter to be free, each through the tick given. */
export const Intent = component("intent", {
  jumpUntilTick: tick(),
  downUntilTick: tick(),
  sideUntilTick: tick(),
  /** Of these only the latest waits, with where the stick then was. */
  press: oneOf(["attack", "smash", "special", "grab", "shield"]),
  pressUntilTick: tick(),
  aim: oneOf(AIMS),
  /** The last press of shield that can soften a crash. */
  techTick: tick(),
});

export const Score = component("score", {
  /** Its team, or else its seat. Fighters of one side do not hurt each other. */
  side: int(0, MOST_PLAYERS - 1),
  lives: int(0, MOST_LIVES),
  kos: int(0, MOST_TALLY),
  falls: int(0, MOST_TALLY),
  damageDealt: int(0, MOST_TALLY),
  /** The tick in which the last life was lost, or 0. */
  eliminatedTick: tick(),
});

/** A projectile or a hazard. It belongs to its fighter's player, or to nobody if it is the stage's. */
export const Thing = component("thing", {
  /** An index into `content.things`. */
  kind: int(0, MOST_THING_KINDS - 1),
  x: position(),
  y: position(),
  vx: velocity(),
  vy: velocity(),
  facingLeft: bool(),
  /** An index into its kind's `animations`, and the tick in which that began. */
  animation: int(0, MOST_ANIMATIONS - 1),
  sinceTick: tick(),
  /** The tick in which it is removed. */
  untilTick: tick(),
  struckSeats: seats(),
});

/** With the engine's `Prop`. */
export const Crate = component("crate", {
  /** Which of the stage's own `props` it is, from 1, or 0 for a common crate. */
  prop: int(0, MOST_CRATES),
  /** The last tick in which a fighter or a blow moved it. */
  movedTick: tick(),
  /** Whether that was a blow, which makes it hurt whoever it meets, and whose it was. */
  hurled: bool(),
  hurledBy: entity(),
});

/** With the engine's `Prop`: a piece of terrain that was cut loose. */
export const Debris = component("debris", {
  /** Its place among the terrain's loose pieces. */
  piece: int(0, 4095),
  untilTick: tick(),
});

export type MatchState = Values<typeof Match.fields>;
export type BodyState = Values<typeof Body.fields>;
export type FighterState = Values<typeof Fighter.fields>;
export type IntentState = Values<typeof Intent.fields>;
export type ScoreState = Values<typeof Score.fields>;
export type ThingState = Values<typeof Thing.fields>;
export type CrateState = Values<typeof Crate.fields>;
