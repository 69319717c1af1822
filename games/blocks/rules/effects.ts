/** What a view shows and plays. Each happens at `x` and `y`, and `seat` is the player whose block it concerns. */
import { effect, fixed, int, oneOf } from "trifulca";
import { FARTHEST } from "trifulca/flat";
import { MOST_PLAYERS } from "./components.ts";

const coordinate = fixed(-FARTHEST, FARTHEST, 1 / 8, { smooth: false });
const seat = int(0, MOST_PLAYERS - 1);
const at = { x: coordinate, y: coordinate, seat };

/** At the feet. Footfalls carry less far than sight, which spares a crowd most of them. */
export const Jump = effect("jump", at, { loudness: 2 });
/** At the feet. A fall from a full jump has a `speed` of about 21, and none has more than 30. */
export const Land = effect("land", { ...at, speed: int(0, 31) }, { loudness: 2 });
/** At the spring. */
export const Bounce = effect("bounce", at);
export const Death = effect("death", at, { loudness: 20 });
export const Revival = effect("revival", at);
/** At the checkpoint. */
export const Saved = effect("saved", at);
/** At the switch, as it is pressed. */
export const Click = effect("click", at, { loudness: 30 });
/** At the exit. Everyone in a level hears it. */
export const Home = effect("home", at, { loudness: 1000 });
/** From the shooter's centre to a wall, or to the end of its range. */
export const Beam = effect("beam", { ...at, toX: coordinate, toY: coordinate });
export const Throw = effect("throw", at);
/** At whoever has become It. They were `chosen` if nobody tagged them, and `by` is then their own seat. */
export const Tag = effect(
  "tag",
  { ...at, by: seat, how: oneOf(["beam", "ball", "chosen"]) },
  { loudness: 30 },
);
/** At It, whom the runner `by` has hit for a point. */
export const Sting = effect("sting", { ...at, by: seat });

export const EFFECTS = [Jump, Land, Bounce, Death, Revival, Saved, Click, Home, Beam, Throw, Tag, Sting];
