// A turn-based game: take one to three sticks in your turn, and whoever takes the last wins.
import { command, component, defineGame, effect, int, lockstep, tick } from "trifulca";

export const TURN_TICKS = 600;
export const Pile = component("pile", {
  sticks: int(0, 99),
  turn: int(0, 1),
  untilTick: tick(),
  luck: int(0, 99),
});
export const Taken = effect("taken", { count: int(1, 3) });

function take(world, count) {
  const pile = world.get(world.root, Pile);
  pile.sticks -= count;
  pile.luck = world.random.int(0, 99);
  world.emit(Taken({ count }));
  if (pile.sticks > 0) Object.assign(pile, { turn: 1 - pile.turn, untilTick: world.tick + TURN_TICKS });
}

export const Take = command(
  "take",
  { count: int(1, 3) },
  {
    refuse(world, { seat }, { count }) {
      const { turn, sticks } = world.get(world.root, Pile);
      return turn !== seat ? "It is not your turn." : count > sticks ? "There are not that many." : undefined;
    },
    apply: (world, _, { count }) => take(world, count),
  },
);

export const NIM = {
  name: "nim",
  players: { min: 2, max: 2 },
  input: {},
  components: [Pile],
  effects: [Taken],
  commands: [Take],
  sync: lockstep({ rate: "turns" }),
  setup: (world) => world.add(world.root, Pile({ sticks: 21, untilTick: TURN_TICKS })),
  onLeave: (world, { seat }) => Object.assign(world.get(world.root, Pile), { sticks: 0, turn: 1 - seat }),
  wakeTick: (world) => world.get(world.root, Pile).untilTick,
  systems: [(world) => world.tick === world.get(world.root, Pile).untilTick && take(world, 1)],
  result(world) {
    const { sticks, turn } = world.get(world.root, Pile);
    return sticks === 0 ? { places: [[turn], [1 - turn]] } : undefined;
  },
  bot:
    (random) =>
    (world, { seat }) => {
      const { turn, sticks } = world.get(world.root, Pile);
      return turn === seat ? Take({ count: random.int(1, Math.min(3, sticks)) }) : undefined;
    },
};

export const nim = defineGame(NIM);
