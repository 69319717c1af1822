/**
 * Blocks' own state. Everything with a place also has the kit's `Position` and a `Drawable` of its size and colour.
 * Hazards are the kit's `DeathZone`, and lifts its `Platform`. Walls are not entities: see `Level`.
 */
import { bool, component, entity, fixed, int, oneOf, tick } from "trifulca";

export const MOST_PLAYERS = 256;
export const MOST_CIRCUITS = 256;
export const NOBODY = -1;

/** The `Drawable.layer` of each kind of thing. */
export const LAYERS = { marker: -2, fitting: -1, block: 0, hazard: 1, ball: 2 } as const;

/** A player's rectangle, which they own. It has the kit's `Movable`. */
export const Block = component("block", {
  facing: oneOf(["right", "left"]),
  /** A `dead` one is about to come back, and one that is `home` has gone through the exit. Neither is drawn. */
  state: oneOf(["alive", "dead", "home"]),
});

/** On a block: what makes its jumps forgiving. */
export const Legs = component(
  "legs",
  { coyoteUntilTick: tick(), bufferUntilTick: tick(), wasGrounded: bool(), isJumping: bool() },
  { visibleTo: "owner" },
);

/** On a player's entity. Read it with `blockOf`. */
export const Avatar = component("avatar", { block: entity() });

/** On a player's entity, so everyone in the zone knows it. */
export const Progress = component("progress", {
  /** The `Checkpoint.number` of the last that they touched, or 0. */
  checkpoint: int(0, 0xffff),
  deaths: int(0, 0xffff),
  /** When they went through the exit, or 0. */
  homeTick: tick(),
  /** In a game of tag. */
  score: int(0, 1e6),
});

/** On the root, in a level with an exit. Each is 0 until it has happened. */
export const Clock = component("clock", {
  /** When somebody first moved. The time runs from here. */
  startTick: tick(),
  /** Set when the first player is home: the others have until then. */
  closingTick: tick(),
  /** When the level was over. The result follows a moment later. */
  endTick: tick(),
});

/** Its number counts from 1. It is lit for the players whose `Progress.checkpoint` that is. */
export const Checkpoint = component("checkpoint", { number: int(1, 0xffff) });

export const Exit = component("exit");

/** Throws whoever touches it this many units up. */
export const Spring = component("spring", { height: fixed(0, 64, 1 / 4, { smooth: false }) });

/** Powers its circuit while it is held, and afterwards until `untilTick`. See `isOn`. */
export const Switch = component("switch", {
  /** A plate lets go almost at once, a timer after `holdTicks`, and a lever never. */
  kind: oneOf(["plate", "timer", "lever"]),
  circuit: int(0, MOST_CIRCUITS - 1),
  holdTicks: tick(),
  /** The seat of someone who stands on it, or `NOBODY`. */
  holder: int(NOBODY, MOST_PLAYERS - 1),
  untilTick: tick(),
});

/** On a door, or on a platform that runs only with power. It has the colour of its circuit's switches. */
export const Wired = component("wired", { circuit: int(0, MOST_CIRCUITS - 1) });

/** Opens with power, or closes if it is a bridge. It changes at once: a view slides it from `changedTick` on. */
export const Door = component("door", { isOpen: bool(), isBridge: bool(), changedTick: tick() });

/** On every block in a game of tag. */
export const Tagger = component("tagger", {
  isIt: bool(),
  /** When it last became It. */
  sinceTick: tick(),
  /** It cannot be tagged before this. */
  safeUntilTick: tick(),
});

/** On every block in a game of tag: when it can next fire and throw, and when it last fired. */
export const Arms = component(
  "arms",
  { beamReadyTick: tick(), ballReadyTick: tick(), firedTick: tick() },
  { visibleTo: "owner" },
);

/** A thrown ball, which its thrower owns. Its `Drawable` is the square around it. */
export const Ball = component("ball", { untilTick: tick() });

export const COMPONENTS = [
  Block,
  Legs,
  Avatar,
  Progress,
  Clock,
  Checkpoint,
  Exit,
  Spring,
  Switch,
  Wired,
  Door,
  Tagger,
  Arms,
  Ball,
];
