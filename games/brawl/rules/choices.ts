import { choices, type Values } from "trifulca";
import { MOST_LIVES } from "./components.ts";
import type { Content } from "./content/content.ts";

/** Stands for any stage or fighter, so no folder may have this name. */
export const RANDOM = "random";

function namesOf(pieces: ReadonlyMap<string, { readonly name: string }>): Record<string, string> {
  return { [RANDOM]: "Random", ...Object.fromEntries([...pieces].map(([id, { name }]) => [id, name])) };
}

/** The room's options, on `world.root`. */
export const Rules = choices("rules", {
  mode: { label: "Mode", among: { stock: "Stock", timed: "Timed", training: "Training" } },
  stage: { label: "Stage", among: (content: Content) => namesOf(content.stages) },
  lives: { label: "Lives", min: 1, max: MOST_LIVES, initial: 3 },
  minutes: { label: "Minutes", min: 1, max: 9, initial: 2 },
  teams: { label: "Teams", initial: false },
  crates: { label: "Crates", initial: true },
  hazards: { label: "Hazards", initial: true },
});

/** In the order of `Score.side`. */
export const TEAMS = ["red", "blue", "yellow", "green"] as const;

/** Each player's choices, on `player.entity`. */
export const Picks = choices("picks", {
  fighter: { label: "Fighter", among: (content: Content) => namesOf(content.fighters) },
  team: { label: "Team", among: { any: "Any", red: "Red", blue: "Blue", yellow: "Yellow", green: "Green" } },
  level: {
    label: "Level",
    only: "bots",
    among: { easy: "Easy", normal: "Normal", hard: "Hard", still: "Stands still" },
    initial: "normal",
  },
});

export type RulesState = Values<typeof Rules.fields>;
export type Level = Values<typeof Picks.fields>["level"];
