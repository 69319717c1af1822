/** What the bot does when it is not free to fight: launched, floored, hanging, holding or held. */
import { TECH_TICKS } from "../fighting/defence.ts";
import { hasFloor } from "../fighting/footing.ts";
import { AT_REST, type Gesture, LEAP_TICKS } from "./gesture.ts";
import { distanceBetween, forecast, inward, type Outlook } from "./outlook.ts";

/** From this percent it throws for the KO, and below it for a combo. */
const THROW_OUT_DAMAGE = 70;

function reel({ self, arena, lagTicks, skill, random }: Outlook): Gesture {
  const { body, fighter } = self;
  const x = inward(arena, body.x);
  if (!random.chance(skill.techs)) return { x: x * 0.5 };
  // Across the launch, toward the far corner.
  if (self.isFrozen)
    return Math.abs(body.launchX) > Math.abs(body.launchY) ? { x: x * 0.5, y: 1 } : { x: -x };
  const ahead = lagTicks + TECH_TICKS / 2;
  const later = forecast(arena, self, ahead);
  const crashes =
    later.y < body.y && hasFloor(arena, later.x, later.y, 0.1) && fighter.untilTick > self.tick + ahead;
  return crashes && self.is("tumble") ? { x: random.pick([0, x]), press: "shield" } : { x };
}

function leaveLedge({ self, foes, random }: Outlook): Gesture {
  const isGuarded = foes.some(({ body }) => distanceBetween(body, self.body) < 4);
  const climb = { x: 0, y: 1 };
  const leap: Gesture = { x: self.facing, press: "jump", holdTicks: LEAP_TICKS };
  return random.pick<Gesture>(
    isGuarded ? [leap, { x: 0, press: "attack" }, { x: 0, press: "shield" }, climb] : [leap, climb],
  );
}

function chooseThrow({ self, foes, arena, random }: Outlook): Gesture {
  const held = foes.find(({ entity }) => entity === self.fighter.grip);
  if (!held) return AT_REST;
  if (held.fighter.untilTick > self.tick + 80 && random.chance(0.6)) return { x: 0, press: "attack" };
  const outward = { x: -inward(arena, self.body.x) };
  return held.fighter.damage >= THROW_OUT_DAMAGE
    ? outward
    : random.pick([outward, { x: 0, y: 1 }, { x: 0, y: -1 }]);
}

/** Undefined if the fighter is in no such state. */
export function copeWith(outlook: Outlook): Gesture | undefined {
  const { self, arena, random, lagTicks } = outlook;
  const x = inward(arena, self.body.x);
  if (self.isStunned && self.fighter.untilTick > self.tick + lagTicks) return reel(outlook);
  switch (self.state.name) {
    case "held":
      return { x: random.pick([-1, 1]), press: random.pick(["attack", "grab"]) };
    case "holding":
    case "pummel":
      return chooseThrow(outlook);
    case "knockdown":
      return random.pick<Gesture>([{ x }, { x: 0, y: 1 }, { x: 0, press: "attack" }]);
    case "ledgeHang":
      return leaveLedge(outlook);
    case "ledgeClimb":
    case "ledgeRoll":
    case "ledgeStrike":
      return AT_REST;
    case "respawn":
      return { x };
    default:
      return undefined;
  }
}
