/** Seeing a blow coming, and what to do about it. */
import type { Actor } from "../actor.ts";
import { FULL_SHIELD, Thing } from "../components.ts";
import { TICK_SECONDS } from "../timing.ts";
import { thingKindOf } from "../world.ts";
import { type Gesture, LEAP_TICKS } from "./gesture.ts";
import { forecast, inward, isOverStage, type Outlook } from "./outlook.ts";
import { sweepsOf, wouldTouch } from "./reach.ts";

/** It answers a blow no sooner than this before it is due. */
const HORIZON_TICKS = 14;
/** Metres that it keeps between itself and a hazard. */
const BERTH = 1.1;
/** The share of close approaches against which it shields on a guess, as no quick attack can be seen in time. */
const GUESS_SHARE = 0.06;

/** In how many ticks a foe's move will strike here, if it will and there is time to answer. */
function dueFrom({ self, arena, lagTicks }: Outlook, foe: Actor): number | undefined {
  const { ticks } = foe;
  const sweep = sweepsOf(foe.state).find(
    ({ tick, hitbox }) => !hitbox.grab && tick > ticks + lagTicks && tick <= ticks + lagTicks + HORIZON_TICKS,
  );
  if (!sweep) return undefined;
  const due = sweep.tick - ticks;
  const [from, at] = [forecast(arena, foe, due), forecast(arena, self, lagTicks)];
  return sweepsOf(foe.state).some(
    (other) => other.tick >= sweep.tick && wouldTouch(other, from, foe.facing, self, at, 0.4),
  )
    ? due
    : undefined;
}

function guard({ self, arena, random, lagTicks }: Outlook, dueTicks: number): Gesture | undefined {
  const x = inward(arena, self.body.x);
  const counter = (["downSpecial", "neutralSpecial"] as const).find(
    (name) => self.kind.statesByName.get(name)?.move?.hint?.as === "counter",
  );
  if (counter && dueTicks > lagTicks + 4 && random.chance(0.25))
    return { x: 0, y: counter === "downSpecial" ? -1 : 0, press: "special" };
  if (!self.body.grounded)
    return isOverStage(arena, self.body) && random.chance(0.3) ? { x: 0, press: "shield" } : undefined;
  const holdTicks = Math.max(6, dueTicks - lagTicks + 6);
  if (self.shield > FULL_SHIELD * 0.4 && random.chance(0.85)) return { x: 0, press: "shield", holdTicks };
  return random.chance(0.5)
    ? { x, press: "shield", holdTicks: 4 }
    : { x: 0, y: -1, press: "shield", holdTicks: 4 };
}

/** Shields, dodges, or gets out of the way of a foe's move, a projectile or a hazard. */
export function avoidDanger(outlook: Outlook): Gesture | undefined {
  const { world, arena, self, foes, skill, random, lagTicks } = outlook;
  if (
    self.fighter.invulnerableUntilTick > self.tick + lagTicks + HORIZON_TICKS ||
    !random.chance(skill.defends)
  )
    return undefined;
  for (const foe of foes) {
    const gap = foe.body.x - self.body.x;
    if (Math.abs(gap) > 6) continue;
    const due = dueFrom(outlook, foe);
    if (due !== undefined) return guard(outlook, due);
    const approaches =
      Math.abs(gap) < 3 && gap * foe.body.vx < -4 && Math.abs(foe.body.y - self.body.y) < 2.5;
    if (approaches && self.body.grounded && random.chance(GUESS_SHARE)) return guard(outlook, lagTicks + 12);
  }

  const here = forecast(arena, self, lagTicks);
  for (const [entity, thing] of world.query(Thing)) {
    const owner = world.owner(entity);
    if (owner && !foes.some(({ player }) => player.seat === owner.seat)) continue;
    const { shape } = thingKindOf(world, thing);
    if (thing.y + shape.minY > here.y + self.kind.body.height + 0.5 || thing.y + shape.maxY < here.y - 0.5)
      continue;
    const gap = here.x - thing.x;
    const clear = Math.abs(gap) - shape.maxX - self.kind.body.radius;
    const closing = thing.vx * Math.sign(gap);
    const due = closing > 1 ? clear / closing / TICK_SECONDS : Number.POSITIVE_INFINITY;
    if (due > lagTicks && due < lagTicks + HORIZON_TICKS) {
      return owner && random.chance(0.6)
        ? guard(outlook, due)
        : { x: -Math.sign(gap), press: "jump", holdTicks: LEAP_TICKS };
    }
    if (owner || closing > 1 || clear > BERTH) continue;
    const away = Math.sign(gap) || 1;
    return { x: isOverStage(arena, { x: here.x + away * 2, y: here.y }) ? away : -away };
  }
  return undefined;
}
