/** A workload as an ordinary Trifulca game: one system on the host steps the generator and writes the world. */
import {
  choices,
  defineGame,
  type Fields,
  type Game,
  hostOnly,
  int,
  snapshots,
  type World,
  type WorldView,
} from "trifulca";
import { testWorld } from "trifulca/testing";
import type { Picture } from "../check.ts";
import { Generators } from "../generators.ts";
import type { Trial } from "../trial.ts";
import { type Generator, SNAPSHOTS_PER_SECOND, TICKS_PER_SNAPSHOT } from "../workloads/workloads.ts";
import { ARENA_COMPONENTS, arenaPicture, spawnArena } from "./arena.ts";
import { herdOn } from "./herd.ts";

const Room = choices("room", { number: { label: "Room", min: 0, max: 999 } });
const CONTROLS: Fields = { moveX: int(-1, 1), buttons: int(0, 255) };

export interface WorkloadGame {
  readonly rules: Game;
  /** They run only where the game is hosted. */
  readonly generators: Generators;
  picture(world: WorldView): Picture;
}

export function workloadGame(trial: Trial): WorkloadGame {
  const { clients, inputs, pasture } = trial.workload;
  const generators = new Generators(trial);
  const herd = pasture && herdOn(pasture);
  const rooms = new WeakMap<World, { readonly generator: Generator; readonly write: () => void }>();

  function replicate(world: World): void {
    const room = rooms.get(world);
    if (!room) throw new Error("this world was not set up");
    if (inputs) {
      for (const { input, lastInput } of world.players)
        if (input.moveX !== lastInput.moveX) generators.inputChanges++;
    }
    // The generator starts in step with the snapshots, so that every run sends the same ticks of it.
    if (room.generator.tick > 0 || world.tick % TICKS_PER_SNAPSHOT === 1) generators.step(room.generator);
    if (world.tick % TICKS_PER_SNAPSHOT === 0) room.write();
  }

  const rules = defineGame<Fields, unknown>({
    name: "workload",
    players: { min: clients, max: clients },
    input: inputs ? CONTROLS : {},
    options: Room,
    sync: snapshots({ predict: "none", rate: SNAPSHOTS_PER_SECOND }),
    ...(herd?.definition ?? { components: ARENA_COMPONENTS }),
    setup(world) {
      const generator = generators.of(world.get(world.root, Room).number);
      const write = generator.kind === "arena" ? spawnArena(world, generator) : herd?.spawn(world, generator);
      if (write) rooms.set(world, { generator, write });
    },
    systems: [hostOnly(replicate)],
  });
  if (!herd) return { rules, generators, picture: arenaPicture };
  // `setup` numbers its entities alike in every world, so a client can tell which animal each one is.
  const entities = herd.entities(testWorld(rules).world);
  return { rules, generators, picture: (world) => herd.picture(world, entities) };
}
