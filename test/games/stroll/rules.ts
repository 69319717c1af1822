// Everyone finishes together when a person presses the button, in the time that the room has set.
import { button, choices, defineGame, snapshots } from "trifulca";

export const Rules = choices("rules", {
  path: { label: "Path", among: { park: "Round the park", hill: "Up the hill" } },
  seconds: { label: "Seconds", min: 1, max: 99, initial: 40 },
});

export default defineGame({
  name: "stroll",
  title: "Stroll",
  players: { min: 1, max: 4 },
  input: { go: button() },
  components: [],
  options: Rules,
  sync: snapshots({ predict: "none" }),
  systems: [],
  bot: () => () => ({ go: false }),
  result(world) {
    if (!world.players.some(({ input }) => input.go)) return undefined;
    const { path, seconds } = world.get(world.root, Rules);
    const time = { board: path, ticks: seconds * 60 + 12 };
    return { places: [world.players.map(({ seat }) => seat)], together: true, time };
  },
});
