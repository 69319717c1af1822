import type { Actor } from "../actor.ts";
import { standsOnPlatform } from "../fighting/footing.ts";
import { AT_REST, type Gesture, LEAP_TICKS } from "./gesture.ts";
import { forecast, inward, isOverStage, type Outlook, type Spot } from "./outlook.ts";

/** How it goes about a foe, for a second or so at a time. */
export type Mood = "rush" | "leapIn" | "wait" | "backOff";

/** Metres: it stops this short of a foe, and this short of an edge. */
const STANDOFF = 0.9;
const EDGE_MARGIN = 0.8;
/** A foe this much higher or lower is on another floor. */
const STOREY = 1.6;

/** Whether a wall or a crater's side rises within a step or two. */
function isBlocked({ arena, self }: Outlook, from: Spot, side: number): boolean {
  const wall = arena.solids.raycast(from.x, self.body.y + 0.4, side * (self.kind.body.radius + 0.6), 0, {
    dropThrough: true,
  });
  return wall !== undefined && wall.normalY < 0.7;
}

/** Moves toward a foe or away from it, and never off the stage. */
export function pursue(outlook: Outlook, foe: Actor, mood: Mood): Gesture {
  const { self, arena, lagTicks, skill, random } = outlook;
  const { body, fighter, kind } = self;
  const here = forecast(arena, self, lagTicks);
  const there = forecast(arena, foe, lagTicks + 6);
  const [gap, rise] = [there.x - here.x, there.y - here.y];
  const toward = Math.sign(gap) || self.facing;
  const distance = Math.abs(gap) - kind.body.radius - foe.kind.body.radius;

  let x = distance > STANDOFF ? toward : self.facing === toward ? 0 : toward * 0.4;
  if (mood === "backOff" && distance < 4) x = -toward;
  else if (mood === "wait" && distance < 3.5) x = toward * 0.4;
  const stride = EDGE_MARGIN + (Math.abs(x) * kind.ground.speed * skill.thinkTicks[1]) / 60;
  const isSafe = isOverStage(arena, { x: here.x + Math.sign(x) * stride, y: here.y + 1.5 });
  if (x !== 0 && !isSafe) {
    const home = inward(arena, here.x);
    if (Math.sign(x) !== home) return body.grounded ? AT_REST : { x: home };
    // A gap on the way in is jumped.
    if (body.grounded) return { x: home, press: "jump", holdTicks: LEAP_TICKS };
  }

  const leap: Gesture = { x, press: "jump", holdTicks: LEAP_TICKS };
  const wantsUp = rise > STOREY && distance < 3 && mood !== "backOff" && isOverStage(arena, there);
  if (!body.grounded) {
    if (wantsUp && body.vy < 2 && fighter.jumpsLeft > 0 && isOverStage(arena, here)) return leap;
    return rise < -STOREY && body.vy < 0 && isOverStage(arena, here) && random.chance(0.3)
      ? { x: x * 0.6, y: -1 }
      : { x };
  }
  if (wantsUp || (x !== 0 && isBlocked(outlook, body, Math.sign(x)))) return leap;
  if (
    rise < -0.6 &&
    distance < 4 &&
    standsOnPlatform(arena, self) &&
    isOverStage(arena, { x: body.x, y: body.y - 1 })
  )
    return { x: 0, y: -1 };
  if (
    mood === "leapIn" &&
    distance < 3 &&
    distance > STANDOFF &&
    isOverStage(arena, { x: here.x + toward * 3.5, y: here.y + 1.5 })
  ) {
    return { x, press: "jump" };
  }
  return { x };
}
