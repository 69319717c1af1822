import { choices } from "trifulca";
import { LARGEST_SIZE } from "./board.ts";

export const Rules = choices("rules", {
  size: { label: "Cells across", min: 3, max: LARGEST_SIZE, initial: 4 },
  target: { label: "Particles to win", min: 5, max: 250, step: 5, initial: 50 },
  clock: {
    label: "Turn clock",
    among: { 10: "10 s", 20: "20 s", 30: "30 s", 60: "60 s", off: "None" },
    initial: "30",
  },
  steal: { label: "Play on their cells", initial: false },
  reaction: { label: "Reactions", among: { chain: "Chain", plain: "Colour only" } },
});

export const Pick = choices("pick", {
  level: {
    label: "Level",
    among: { easy: "Easy", medium: "Medium", hard: "Hard" },
    initial: "medium",
    only: "bots",
  },
});
