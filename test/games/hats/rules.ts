import { button, choices, defineGame, stick } from "trifulca";

export const Rules = choices("rules", { teams: { label: "Teams", initial: false } });
export const Pick = choices("pick", { hat: { label: "Hat", among: { cap: "Cap", fez: "Fez" } } });

export default defineGame({
  name: "hats",
  players: { min: 2, max: 4 },
  input: {
    move: stick(),
    attack: button(),
    jump: button(),
    special: button(),
    shield: button(),
    grab: button(),
  },
  components: [],
  options: Rules,
  picks: Pick,
  systems: [],
});
