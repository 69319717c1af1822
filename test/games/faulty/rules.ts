// Throws once a player named "Gremlin" has been in the match for a moment.
import { button, defineGame, snapshots } from "trifulca";

export default defineGame({
  name: "faulty",
  players: { min: 1, max: 2 },
  input: { go: button() },
  components: [],
  sync: snapshots({ predict: "none" }),
  systems: [
    (world) => {
      if (world.tick > 30 && world.players.some(({ name }) => name === "Gremlin"))
        throw new Error("a gremlin got in");
    },
  ],
});
