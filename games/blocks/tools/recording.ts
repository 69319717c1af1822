/** One player's inputs as text: `R12 RJ24 -3` is right for 12 ticks, right with jump for 24, and nothing for 3. */
import type { Held } from "../rules/bot/hands.ts";

/** Each level's runs: alone with each build, and as a team of two. */
export type Recordings = Record<string, { alone: Record<string, string>; team: string[] }>;

function lettersOf({ move = { x: 0, y: 0 }, jump }: Held): string {
  return `${move.x < 0 ? "L" : move.x > 0 ? "R" : ""}${move.y < -0.5 ? "D" : ""}${jump ? "J" : ""}` || "-";
}

export function writeRecording(ticks: readonly Held[]): string {
  const runs: { letters: string; count: number }[] = [];
  for (const letters of ticks.map(lettersOf)) {
    const last = runs.at(-1);
    if (last?.letters === letters) last.count++;
    else runs.push({ letters, count: 1 });
  }
  return runs.map(({ letters, count }) => letters + count).join(" ");
}

export function readRecording(text: string): Held[] {
  return text.split(" ").flatMap((run) => {
    const has = (letter: string): number => Number(run.includes(letter));
    const held = { move: { x: has("R") - has("L"), y: 0 - has("D") }, jump: has("J") > 0 };
    return Array.from({ length: Number(run.replace(/\D/g, "")) }, () => held);
  });
}
