import type { SplitPlayer } from "trifulca/client";
import type { Actor } from "./cast.ts";

/** In units: how far a view looks ahead of a runner and above their feet, and how high they jump before it follows. */
const LEAD = 2;
const LIFT = 1.2;
const HEADROOM = 3.1;
/** Each is how fast a gap closes, in e-folds a second. */
const LEAD_RATE = 1.6;
const SETTLE_RATE = 5;
const MOST_WATCHED = 4;

/** The local players who are still out in the level, or else all of them. A spectator follows the first few, or It. */
function subjectsAmong(actors: readonly Actor[]): Actor[] {
  const local = actors.filter(({ isLocal }) => isLocal);
  const it = actors.filter(({ isIt }) => isIt).slice(0, 1);
  const among = local.length > 0 ? local : it.length > 0 ? it : actors;
  const out = among.filter(({ state }) => state !== "home");
  const subjects = (out.length > 0 ? out : among).toSorted((a, b) => a.seat - b.seat);
  return local.length > 0 ? subjects : subjects.slice(0, MOST_WATCHED);
}

/** Chooses the points that the camera follows: ahead of a runner, and level through a jump. */
export class Following {
  private aims = new Map<number, { lead: number; floor: number }>();

  update(actors: readonly Actor[], seconds: number, isCalm: boolean): SplitPlayer[] {
    const before = this.aims;
    this.aims = new Map();
    return subjectsAmong(actors).map(({ seat, x, y, vx, grounded }) => {
      const aim = before.get(seat) ?? { lead: 0, floor: y };
      this.aims.set(seat, aim);
      if (vx !== 0)
        aim.lead += ((isCalm ? 0 : Math.sign(vx) * LEAD) - aim.lead) * (1 - Math.exp(-LEAD_RATE * seconds));
      if (grounded) aim.floor += (y - aim.floor) * (1 - Math.exp(-SETTLE_RATE * seconds));
      aim.floor = Math.max(y - HEADROOM, Math.min(y, aim.floor));
      return { id: seat, x: x + aim.lead, y: aim.floor + LIFT };
    });
  }
}
