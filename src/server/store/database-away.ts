import { Refused } from "../refused.ts";

/** The database did not answer, so a write may or may not have been made. Asking again later is right. */
export class DatabaseAway extends Refused {
  /** For the operator. */
  readonly reason: string;

  constructor(reason: string) {
    super(503, "The server cannot reach its database just now. Try again in a moment.");
    this.reason = reason;
  }
}
