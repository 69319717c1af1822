/** Getting back to the stage. */
import { math } from "trifulca";
import type { Ledge } from "trifulca/terrain";
import { type Gesture, LEAP_TICKS } from "./gesture.ts";
import { forecast, inward, type Outlook, type Spot } from "./outlook.ts";

/** What a fighter with no hint for its up special is taken to gain. */
const USUAL_RECOVERY = { forward: 2, up: 3 };
/** Metres below the main floor. A deeper one is no way home, and it takes its chance in the open air. */
export const DEEPEST_SHELF = 4;

/** The ledge that is least trouble to reach. On a stage with none, the near end of the core stands in. */
function homeOf({ arena }: Outlook, { x, y }: Spot): Ledge {
  const cost = (ledge: Ledge): number => {
    const out = (x - ledge.x) * ledge.side;
    return (out < 0 ? -3 * out : out) + Math.max(0, ledge.y - y);
  };
  const { left, right, y: top } = arena.stage.core;
  const fallback: Ledge =
    inward(arena, x) < 0 ? { x: right, y: top, side: 1 } : { x: left, y: top, side: -1 };
  return (
    arena.ledges.filter((ledge) => top - ledge.y <= DEEPEST_SHELF).toSorted((a, b) => cost(a) - cost(b))[0] ??
    fallback
  );
}

/** Drifts home, and spends first its jumps and then its recovery, each as late as is safe. */
export function headHome(outlook: Outlook): Gesture {
  const { self, arena, lagTicks, skill } = outlook;
  const { body, kind, fighter, state } = self;
  const soon = forecast(arena, self, lagTicks + skill.thinkTicks[1] / 2);
  const ledge = homeOf(outlook, soon);
  const out = (soon.x - ledge.x) * ledge.side - kind.body.radius;
  /** How far the hands are below the ledge. */
  const below = ledge.y - soon.y - kind.body.height;
  // Beneath an overhang, it must first get out from under it.
  const isUnder = below > -0.3 && out < -0.1;
  const x = isUnder ? ledge.side : below > 0.8 && out < 0.35 ? 0 : -ledge.side;

  if (state.name === "upSpecial") {
    const [across, up] = [isUnder ? out - 0.6 : out, Math.max(0.8, below + 0.6)];
    const length = math.hypot(across, up);
    return { x: Math.abs(across) > 1.5 ? x : (-ledge.side * across) / length + x * 0.2, y: up / length };
  }
  const isFalling = body.vy - (kind.air.gravity * lagTicks) / 60 < 0;
  if (!isFalling) return { x };
  if (fighter.jumpsLeft > 0) {
    return soon.y < ledge.y + Math.min(1.5, out * 0.4 - 0.6)
      ? { x, press: "jump", holdTicks: LEAP_TICKS }
      : { x };
  }
  const hint = kind.statesByName.get("upSpecial")?.move?.hint;
  const reach = hint ? { forward: hint.forward[1], up: hint.up[1] } : USUAL_RECOVERY;
  const isWithinReach = below > 0.2 && out < reach.forward * 0.8 && !isUnder;
  const isLastChance = below > reach.up * (out > reach.forward + 1.5 ? 0.1 : 0.45);
  return isWithinReach || isLastChance ? { x: x * 0.6, y: 1, press: "special" } : { x };
}
