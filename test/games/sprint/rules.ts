// The first seat wins after a second, unless someone named "Slow" is in the match.
import { button, defineGame, snapshots } from "trifulca";

export default defineGame({
  name: "sprint",
  players: { min: 2, max: 2 },
  input: { go: button() },
  components: [],
  sync: snapshots({ predict: "none" }),
  systems: [],
  result: (world) =>
    world.tick >= 60 && !world.players.some(({ name }) => name === "Slow")
      ? { places: [[0], [1]] }
      : undefined,
});
