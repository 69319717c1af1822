/** Turns fighters into the plain points and boxes that the camera takes. */
import { clipTicks } from "../rules/index.ts";
import type { Box } from "./camera/framing.ts";
import type { LocalPlayer } from "./camera/lens.ts";
import { type Arena, fightBox, followedPoint, type Subject } from "./camera/subjects.ts";
import type { Entrant } from "./roster.ts";
import { seatColour } from "./seat-colours.ts";

/** How long the place of a KO stays in the picture. */
export const KO_LINGER_TICKS = 40;
/** The camera looks this far along a fighter's way. */
const LEAD_SECONDS = 0.25;

/** A jump is framed by its peak, which stays put. A fall is followed only where no floor will end it. */
function subjectOf({ mainFloor }: Arena, { body, kind }: Entrant): Subject {
  const toPeak = Math.max(0, body.vy) ** 2 / (2 * kind.air.gravity);
  const fall = body.y < mainFloor.y ? Math.min(0, body.vy) : 0;
  return {
    x: body.x,
    y: body.y,
    tall: kind.body.height,
    aheadX: body.x + (body.vx / 2 + body.launchX) * LEAD_SECONDS,
    aheadY: body.y + toPeak + (fall + body.launchY) * LEAD_SECONDS,
  };
}

/** The box that frames a fight, and the players for whom the screen may split. */
export function castOf(
  stage: Arena,
  entrants: readonly Entrant[],
  time: number,
): { box: Box; locals: LocalPlayer[] } {
  const subjects: Subject[] = [];
  const locals: LocalPlayer[] = [];
  for (const entrant of entrants) {
    const { fighter, seat, local } = entrant;
    if (fighter.action === "out" && clipTicks(fighter, time) > KO_LINGER_TICKS) continue;
    const subject = subjectOf(stage, entrant);
    subjects.push(subject);
    if (local) locals.push({ id: seat, colour: seatColour(seat), ...followedPoint(stage, subject) });
  }
  return { box: fightBox(stage, subjects), locals };
}
