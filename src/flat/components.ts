/** The parts that most 2D games are made of. The y axis points up, and every box is centred on its `Position`. */
import { type AnyComponent, component } from "../sim/component.ts";
import { entity } from "../sim/entity.ts";
import { Mirrored, Predicted, Riding } from "../sim/marks.ts";
import { Timeline } from "../sim/timeline.ts";
import { bool, oneOf } from "../wire/choice-fields.ts";
import { array, struct } from "../wire/compound-fields.ts";
import { fixed, int } from "../wire/number-fields.ts";

/** No coordinate is further than this from the origin. */
export const FARTHEST = 65_536;
/** The most points that a platform's path has. */
export const MOST_PATH_POINTS = 16;
/** A body in more triggers and death zones than this at once is noticed by the rest when it leaves some. */
export const MOST_VISITS = 4;

const STEP = 1 / 256;
const coordinate = fixed(-FARTHEST, FARTHEST, STEP);
const still = fixed(-FARTHEST, FARTHEST, STEP, { smooth: false });
/** Half of a length is a whole number of steps, so that a box can rest exactly on another. */
const length = fixed(0, 2 * FARTHEST, 2 * STEP, { smooth: false });
const speed = fixed(-256, 256, 1 / 16, { smooth: false });
const box = { width: length, height: length };

/** Where an entity's centre is. Give it to `defineGame` as `position`. */
export const Position = component("position", { x: coordinate, y: coordinate });

/** A rectangle for a view to draw. `colour` is 0xRRGGBB, and higher layers are in front. */
export const Drawable = component("drawable", { ...box, colour: int(0, 0xffffff), layer: int(-8, 7) });

/**
 * A box that `blocks` bodies from all sides, only from above, or not at all. A body whose own box blocks nothing
 * still meets walls and platforms, but no other body.
 */
export const Collidable = component("collidable", { ...box, blocks: oneOf(["all", "above", "nothing"]) });

/** With `Position` and `Collidable`, it makes a body, which `moveBodies` moves. Speeds are in units a second. */
export const Movable = component("movable", {
  vx: speed,
  vy: speed,
  /** Downward, in units a second squared. */
  gravity: fixed(-1024, 1024, 1 / 4, { smooth: false }),
  /** The share of its speed that it keeps when it hits something. At 0 it slides. */
  bounce: fixed(0, 2, 1 / 64, { smooth: false }),
  /** Set it to fall through what blocks only from above. The next move clears it. */
  dropping: bool(),
  /** Whether it ended its last move standing. */
  grounded: bool(),
  /** Where it stands on its `Riding` carrier, from centre to centre. `moveBodies` keeps them. */
  offsetX: still,
  offsetY: still,
});

/** Takes its entity along `path`, there and back or round a loop, as a function of its timeline. See `platform`. */
export const Platform = component("platform", {
  path: array(struct({ x: still, y: still }), MOST_PATH_POINTS),
  /** In units a second. */
  speed: fixed(0, 120, 1 / 16, { smooth: false }),
  /** How long it rests at each end, or at the start of a loop. */
  waitTicks: int(0, 36_000),
  loops: bool(),
  /** The share of a round trip that it has behind it at time 0. */
  phase: fixed(0, 1, 1 / 256, { smooth: false }),
});

/** A box that raises `Entered` and `Left` about each visitor. */
export const Trigger = component("trigger", box);

/** A box that raises `Died` about each visitor that enters it. */
export const DeathZone = component("deathZone", box);

/** Makes triggers and death zones notice a body. `inside` lists those that it is in. */
export const Visitor = component("visitor", { inside: array(entity(), MOST_VISITS) });

/** A place for `respawn` to stand a body on: its position is where the feet go. */
export const SpawnPoint = component("spawnPoint");

/** All that the kit needs among a game's `components`. */
export const flatComponents: readonly AnyComponent[] = [
  Position,
  Drawable,
  Collidable,
  Movable,
  Platform,
  Trigger,
  DeathZone,
  Visitor,
  SpawnPoint,
  Riding,
  Predicted,
  Mirrored,
  Timeline,
];
