// Keeps a count outside the world, which no rollback can restore.
import { component, defineGame, int } from "trifulca";

const Clock = component("clock", { calls: int(0, 1_000_000) });
let calls = 0;

export default defineGame({
  name: "leaky",
  players: { min: 1, max: 1 },
  input: {},
  components: [Clock],
  setup: (world) => world.add(world.root, Clock()),
  systems: [
    (world) => {
      if (world.tick >= 7) world.get(world.root, Clock).calls = ++calls;
    },
  ],
});
