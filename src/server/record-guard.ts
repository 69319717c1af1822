import type { Member } from "../room/member.ts";
import type { Participant } from "../room/roll.ts";
import type { Witness } from "../room/witness.ts";

/** Decides for whom one match counts. Nobody gains by sitting in it twice, or loses one that they never saw. */
export class RecordGuard {
  private readonly fromStart: ReadonlySet<string>;
  private readonly later = new Set<string>();
  private readonly seen = new Set<string>();

  /** `doubled` are the users who hold seats from two clients as the match starts. It does not count for them. */
  constructor(doubled: Iterable<string>) {
    this.fromStart = new Set(doubled);
  }

  /** For one who took another seat during the match, only a loss counts. Otherwise a second tab would cancel it. */
  addDoubled(user: string): void {
    this.later.add(user);
  }

  /** A rematch may start with the seat of someone who has closed their tab. It counts only for those who are seen in it. */
  addSeen(members: Iterable<Member>): void {
    for (const { user, connected, isSpectator } of members)
      if (user && connected && !isSpectator) this.seen.add(user);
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
      const isBarred =
        !this.seen.has(user) || this.fromStart.has(user) || (this.later.has(user) && outcome !== "loss");
      return isBarred || worst.get(user) !== each ? { ...each, user: undefined } : each;
    });
  }
}
