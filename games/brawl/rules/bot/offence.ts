import { type Random, shapesOverlap } from "trifulca";
import type { Actor } from "../actor.ts";
import { moveFor } from "../attacks.ts";
import type { Move } from "../content/fighter-kind.ts";
import type { Stage } from "../content/stage.ts";
import { AIMS, type Aim } from "../input.ts";
import { knockbackOf } from "../knockback.ts";
import { isInvulnerable } from "../timing.ts";
import { forecast, isOverStage } from "./forecast.ts";
import type { Gesture } from "./gesture.ts";

/** What the bot knows when it chooses. */
export interface Duel {
  readonly self: Actor;
  readonly foe: Actor;
  readonly stage: Stage;
  readonly tick: number;
  /** Until a choice takes effect. */
  readonly lagTicks: number;
}

const STICKS: Readonly<Record<Aim, Gesture>> = {
  none: { x: 0 },
  left: { x: -1 },
  right: { x: 1 },
  up: { x: 0, y: 1 },
  down: { x: 0, y: -1 },
};
/** Knockback that is likely to take a life. */
const FINISHING_KNOCKBACK = 140;
/** How long after an aerial begins the bot wants to be over the stage still. */
const AERIAL_SAFETY_TICKS = 20;

/** The knockback that a move looks set to deal, or 0 if it would miss. */
function promiseOf({ self, foe, stage, lagTicks }: Duel, move: Move, facingLeft: boolean): number {
  for (const hitbox of move.hitboxes) {
    const ticks = lagTicks + hitbox.fromTick;
    // A ground attack stops its maker within a few ticks.
    const from = forecast(self, stage, self.body.grounded ? lagTicks + 3 : ticks);
    const to = forecast(foe, stage, ticks);
    const shape = facingLeft ? hitbox.left : hitbox.right;
    if (!shapesOverlap(shape, from.x, from.y, foe.kind.shape, to.x, to.y)) continue;
    return knockbackOf(hitbox, foe.fighter.damage + hitbox.damage, foe.kind.weight);
  }
  return 0;
}

/** One of the attacks that look set to land, with a liking for any that would finish the foe. */
export function chooseAttack(duel: Duel, random: Random): Gesture | undefined {
  const { self, foe, stage, tick, lagTicks } = duel;
  const { grounded } = self.body;
  if (isInvulnerable(foe.fighter, tick + lagTicks)) return undefined;
  if (!grounded && !isOverStage(stage, forecast(self, stage, lagTicks + AERIAL_SAFETY_TICKS)))
    return undefined;
  let best: Aim | undefined;
  let bestAppeal = 0;
  for (const aim of AIMS) {
    const turns = grounded && (aim === "left" || aim === "right");
    const facingLeft = turns ? aim === "left" : self.fighter.facingLeft;
    const knockback = promiseOf(duel, self.kind.moves[moveFor(aim, grounded, facingLeft)], facingLeft);
    const appeal = knockback === 0 ? 0 : random.next() + (knockback > FINISHING_KNOCKBACK ? 0.5 : 0);
    if (appeal <= bestAppeal) continue;
    best = aim;
    bestAppeal = appeal;
  }
  return best && { ...STICKS[best], press: "attack" };
}
