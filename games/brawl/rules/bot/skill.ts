import type { Level } from "../choices.ts";

/** What sets the levels apart. All have the same reaction time, and see only what a player sees. */
export interface Skill {
  /** The least and most ticks between two thoughts. */
  readonly thinkTicks: readonly [number, number];
  /** The shares of its chances that it takes: to attack, to shield or dodge, and to tech and bend a launch. */
  readonly attacks: number;
  readonly defends: number;
  readonly techs: number;
  /** How far it misjudges a distance, in metres. */
  readonly blur: number;
  /** How much chance weighs against judgement in its choice of a move. */
  readonly whim: number;
}

export const SKILLS: Readonly<Record<Exclude<Level, "still">, Skill>> = {
  easy: { thinkTicks: [9, 15], attacks: 0.4, defends: 0.15, techs: 0, blur: 0.7, whim: 30 },
  normal: { thinkTicks: [5, 8], attacks: 0.7, defends: 0.45, techs: 0.4, blur: 0.3, whim: 14 },
  hard: { thinkTicks: [2, 4], attacks: 1, defends: 0.9, techs: 0.9, blur: 0, whim: 6 },
};
