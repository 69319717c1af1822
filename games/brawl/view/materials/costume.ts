import { Color, Uniform } from "three";

/** What one fighter, or one of its things, changes in the materials that it shares with its kind. */
export class Costume {
  /** Tints the material named `team`. */
  readonly team = new Color(1, 1, 1);
  readonly flash = new Color(1, 1, 1);
  /** Set its `value`, from 0 to 1: how far the whole figure turns to the colour `flash`. */
  readonly flashAmount = new Uniform(0);
}
