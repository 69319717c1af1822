import type { FighterKind } from "../../rules/index.ts";

/** The mean, over the moves that strike, of each one's hardest blow. */
function powerOf({ states }: FighterKind): number {
  const blows = states
    .map(({ move }) => Math.max(0, ...(move?.hitboxes ?? []).map(({ damage }) => damage)))
    .filter((damage) => damage > 0);
  return blows.reduce((sum, damage) => sum + damage, 0) / Math.max(1, blows.length);
}

const MEASURES: Readonly<Record<string, (kind: FighterKind) => number>> = {
  Power: powerOf,
  Weight: ({ weight }) => weight,
  Speed: ({ ground }) => ground.speed,
  Jump: ({ jump }) => jump.fullHeight + jump.airJumps * jump.doubleHeight,
};

export const MOST_PIPS = 8;
const FEWEST_PIPS = 3;

/** How a fighter compares with the rest: the best at each thing has `MOST_PIPS`. Without a fighter, all are 0. */
export function ratingsOf(kind: FighterKind | undefined, all: readonly FighterKind[]): [string, number][] {
  return Object.entries(MEASURES).map(([label, measure]) => {
    if (!kind) return [label, 0];
    const [least, most] = [Math.min(...all.map(measure)), Math.max(...all.map(measure))];
    const share = most > least ? (measure(kind) - least) / (most - least) : 0.5;
    return [label, Math.round(FEWEST_PIPS + share * (MOST_PIPS - FEWEST_PIPS))];
  });
}
