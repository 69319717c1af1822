/** What the bot does with its hands until it next thinks. */
export interface Gesture {
  readonly x: number;
  readonly y?: number;
  /** A hop is a tap of jump, and a leap holds it. */
  readonly press?: "hop" | "leap" | "attack" | "special";
}
