/** What a game declares so that each client is sent only what its players perceive. */
import { bool, oneOf } from "../wire/choice-fields.ts";
import type { Field, Fields } from "../wire/field.ts";
import { angle, fixed } from "../wire/number-fields.ts";
import { declareComponent } from "./component.ts";
import type { WorldView } from "./world-view.ts";

const FARTHEST = 1 << 20;
const reach = (min: number): Field<number> => fixed(min, FARTHEST, 1 / 64, { smooth: false });

/**
 * Lets an entity's owner perceive what is within `sight` and `sound` of it. With no owner, it serves the spectators.
 * `cone`, unless it is 0, narrows sight to that many radians about `facing`.
 */
export const Focus = declareComponent(
  "$focus",
  {
    shape: oneOf(["circle", "square", "cell"]),
    sight: reach(0),
    sound: reach(0),
    facing: angle(),
    cone: fixed(0, 2 * Math.PI, 1 / 256, { smooth: false }),
  },
  "owner",
);

/**
 * How far out an entity can be perceived: a focus has only to reach this near to it. A negative `sight` makes it
 * harder to see, and `hidden` impossible. With a `sound` above 0, it is also perceived by whoever hears it.
 */
export const Nimbus = declareComponent(
  "$nimbus",
  { sight: reach(-FARTHEST), sound: reach(0), hidden: bool() },
  "none",
);

/** The settings of interest filtering. Distances are in the units of the game's `position`. */
export interface Interest<I extends Fields = Fields, Content = unknown> {
  /** The side of the grid's cells, of which a `cell` focus takes whole ones. About half of a usual `sight` is fastest. */
  readonly cellSize: number;
  /** How much further what is already perceived may go before it is lost. The default is a quarter of a cell. */
  readonly hysteresis?: number;
  /** The most that each client's snapshots take. What does not fit waits, and nearer things go first. */
  readonly bytesPerSecond?: number;
  /** Whether a player also perceives all that their team does. */
  readonly sharedByTeam?: boolean;
  /** Whether a wall stops sight from one point to another. It does not stop sound. */
  blocked?(world: WorldView<I, Content>, fromX: number, fromY: number, toX: number, toY: number): boolean;
}
