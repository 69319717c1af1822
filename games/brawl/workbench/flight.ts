/** Finds where a blow sends a fighter, by landing it in a real match and letting that run. */
import { circleShape } from "trifulca";
import type { WorkbenchContext } from "trifulca/client";
import { Bout } from "../rules/bout.ts";
import type { Blow } from "../rules/content/kit.ts";
import { landBlows } from "../rules/fighting/blows.ts";
import { hitlagTicks, knockbackOf } from "../rules/fighting/knockback.ts";
import { type Actor, actorsOf, arenaOf, type Content, type Input, Match } from "../rules/index.ts";
import { takeOut } from "../rules/match/lives.ts";
import type { Spot } from "./edited-fighter.ts";

export const MOST_PERCENT = 300;
const LONGEST_FLIGHT_TICKS = 600;
const SETTLE_TICKS = 3;
const PROBE = circleShape(0.05);

export type Rehearse = WorkbenchContext<Input, Content>["rehearse"];

/** A victim who stands at `x` with `percent` of damage, holds nothing, and is struck toward the right. */
export interface Strike {
  readonly blow: Blow;
  /** 1, or more for a charge. */
  readonly power: number;
  readonly victim: string;
  readonly stage: string;
  readonly x: number;
  readonly percent: number;
}

export interface Flight {
  readonly knockback: number;
  readonly hitlagTicks: number;
  readonly stunTicks: number;
  readonly tumbles: boolean;
  /** Its feet when struck, and in each tick after the hitlag until the launch has worn off. */
  readonly path: readonly Spot[];
  /** How many of those steps it is stunned for. A crash ends the stun early. */
  readonly stunnedSteps: number;
  /** A fall after the stun is not counted, since a player would have jumped. */
  readonly isKo: boolean;
}

export function flightOf(rehearse: Rehearse, { blow, power, victim, stage, x, percent }: Strike): Flight {
  const options = { mode: "training", stage, crates: false, hazards: false };
  const { world, step } = rehearse(options, [{ fighter: victim }, { fighter: victim }]);
  const seated = (seat: number): Actor => {
    const actor = actorsOf(world)[seat];
    if (!actor) throw new Error(`seat ${seat} has no fighter`);
    return actor;
  };
  world.get(world.root, Match).startTick = world.tick;
  takeOut(seated(1), 2 * LONGEST_FLIGHT_TICKS);
  const {
    solids,
    stage: { blastLines, core },
  } = arenaOf(world);
  const floor = solids.sweep(PROBE, x, blastLines.top, 0, blastLines.bottom - blastLines.top, {
    dropThrough: true,
  });
  const { body, fighter, kind } = seated(0);
  Object.assign(body, { x, y: floor?.pointY ?? core.y });
  Object.assign(fighter, { damage: percent, facingLeft: true });
  for (let count = 0; count < SETTLE_TICKS; count++) step();

  const damage = Math.round(blow.damage * power);
  const bout = new Bout(world);
  const struck = {
    blow,
    damage,
    side: 1,
    x,
    y: body.y,
    source: world.root,
    attacker: undefined,
    shielded: false,
  };
  for (const actor of bout.actors.slice(0, 1)) bout.contacts.push({ ...struck, victim: actor });
  landBlows(bout);
  const hit = seated(0);
  const facts = {
    knockback: knockbackOf({ ...blow, damage }, fighter.damage, kind.weight),
    hitlagTicks: hitlagTicks(damage),
    stunTicks: hit.isStunned ? fighter.untilTick - fighter.sinceTick : 0,
    tumbles: hit.is("tumble"),
  };
  const path = [{ x: body.x, y: body.y }];
  let stunnedSteps = 0;
  for (let count = 0; count < LONGEST_FLIGHT_TICKS; count++) {
    const { isStunned } = seated(0);
    if (!isStunned && body.launchX === 0 && body.launchY === 0) break;
    step();
    if (!seated(0).isFrozen) path.push({ x: body.x, y: body.y });
    if (isStunned) stunnedSteps = path.length - 1;
    if (seated(0).is("out"))
      return { ...facts, path, stunnedSteps, isKo: isStunned || body.y > blastLines.bottom };
  }
  return { ...facts, path, stunnedSteps, isKo: false };
}

/** The damage from which the blow knocks out, found by halving. It is undefined if `MOST_PERCENT` is not enough. */
export function koPercentOf(rehearse: Rehearse, strike: Omit<Strike, "percent">): number | undefined {
  const isKo = (percent: number): boolean => flightOf(rehearse, { ...strike, percent }).isKo;
  if (!isKo(MOST_PERCENT)) return undefined;
  let [safe, fatal] = [-1, MOST_PERCENT];
  while (fatal - safe > 1) {
    const middle = Math.floor((safe + fatal) / 2);
    if (isKo(middle)) fatal = middle;
    else safe = middle;
  }
  return fatal;
}
