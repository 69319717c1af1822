import type { Participant } from "../room/roll.ts";
import type { Witness } from "../room/witness.ts";

/** Keeps a user who sits in a match twice, from two tabs or by leaving and coming back, from gaining by it. */
export class SelfPlay {
  private readonly fromStart: ReadonlySet<string>;
  private readonly later = new Set<string>();

  /** `doubled` are the users who hold seats from two clients as the match starts. It does not count for them. */
  constructor(doubled: Iterable<string>) {
    this.fromStart = new Set(doubled);
  }

  /** For one who took another seat during the match, only a loss counts. Otherwise a second tab would cancel it. */
  add(user: string): void {
    this.later.add(user);
  }

  /** A witness whose report names each user at most once, and only where the match counts for them. */
  guard(witness: Witness): Witness {
    return {
      tick: (records, state) => witness.tick(records, state),
      end: (report) => witness.end({ ...report, participants: this.sift(report.participants) }),
    };
  }

  private sift(participants: readonly Participant[]): Participant[] {
    // The list goes from best to worst.
    const worst = new Map(participants.map((each) => [each.user, each]));
    return participants.map((each) => {
      const { user, outcome } = each;
      if (user === undefined) return each;
      const isBarred = this.fromStart.has(user) || (this.later.has(user) && outcome !== "loss");
      return isBarred || worst.get(user) !== each ? { ...each, user: undefined } : each;
    });
  }
}
