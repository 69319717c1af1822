import type { Random } from "trifulca";
import { standsOnPlatform } from "../footing.ts";
import { forecast, inland } from "./forecast.ts";
import type { Gesture } from "./gesture.ts";
import type { Duel } from "./offence.ts";

/** How the bot goes at its foe for a while. */
export type Mood = "rush" | "leapIn" | "backOff";

/** Metres from the edge at which the bot stops. */
const EDGE_MARGIN = 1.2;
/** Metres from the foe: inside the reach of most attacks, and outside its body. */
const STRIKING_GAP = 0.9;
const RESPECTFUL_GAP = 4;
/** A foe this much higher or lower is on another floor. */
const STOREY = 1.5;

/** Moves to where an attack could land, by way of the platforms, and never off the stage. */
export function pursue({ self, foe, stage, lagTicks }: Duel, mood: Mood, random: Random): Gesture {
  const { body, fighter } = self;
  const here = forecast(self, stage, lagTicks + 3);
  const there = forecast(foe, stage, lagTicks + 3);
  const toward = there.x < here.x ? -1 : 1;
  const distance = Math.abs(there.x - here.x);
  const above = there.y - here.y;
  const gap = mood === "backOff" ? RESPECTFUL_GAP : Math.abs(above) > STOREY ? 0 : STRIKING_GAP;
  const offset = inland(stage, there.x - toward * gap, EDGE_MARGIN) - here.x;
  const isFacingFoe = fighter.facingLeft === toward < 0;
  const x = Math.abs(offset) > 0.4 ? Math.sign(offset) : isFacingFoe ? 0 : toward * 0.5;
  const isInland = inland(stage, here.x, EDGE_MARGIN) === here.x;

  if (!body.grounded) {
    if (!isInland || body.vy > 2) return { x };
    if (above > 1 && distance < 2.5 && !fighter.doubleJumpSpent) return { x, press: "leap" };
    return above < -STOREY && random.chance(0.3) ? { x, y: -1 } : { x };
  }
  if (above < -STOREY && distance < 4 && standsOnPlatform(self, stage)) return { x: 0, y: -1 };
  if (!isInland) return { x };
  if (mood === "backOff") return random.chance(0.12) ? { x, press: "leap" } : { x };
  if (above > STOREY && distance < 3) return { x, press: "leap" };
  return mood === "leapIn" && distance < 3.5 ? { x, press: "hop" } : { x };
}
