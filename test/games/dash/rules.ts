// Whoever first presses the button wins, so a test decides when a match ends. The serial tells matches apart.
import { button, choices, defineGame, snapshots } from "trifulca";

const Rules = choices("rules", { serial: { label: "Serial", min: 0, max: 999, initial: 0 } });

export default defineGame({
  name: "dash",
  players: { min: 2, max: 4 },
  input: { go: button() },
  components: [],
  options: Rules,
  sync: snapshots({ predict: "none" }),
  systems: [],
  result(world) {
    const winner = world.players.find(({ input }) => input.go);
    const others = world.players.filter((player) => player !== winner);
    return winner && { places: [winner, ...others].map(({ seat }) => [seat]) };
  },
});
