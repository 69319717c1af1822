import { button, stick } from "trifulca";

export const input = {
  /** Runs. It also aims, while `aim` is let go. */
  move: stick(),
  /** The longer it is held, the higher. With `move` down, it drops through a ledge or off a friend. */
  jump: button(),
  /** Goes back to the last checkpoint. It is no way out of a game of tag. */
  retry: button(),
  /** These three matter only in a game of tag. */
  aim: stick(),
  beam: button(),
  ball: button(),
};
