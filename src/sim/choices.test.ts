import { expect, expectTypeOf, test } from "vitest";
import { syncTest, testMatch, testWorld } from "../testing/index.ts";
import { choices } from "./choices.ts";
import { defineGame } from "./game.ts";

const Rules = choices("rules", {
  mode: { label: "Mode", among: { stock: "Stock", timed: "Timed" } },
  stage: { label: "Stage", among: (content: { stages: Record<string, string> }) => content.stages },
  lives: { label: "Lives", min: 1, max: 9, initial: 3 },
  teams: { label: "Teams", initial: false },
});
const Pick = choices("pick", { hat: { label: "Hat", among: { cap: "Cap", fez: "Fez" }, initial: "fez" } });

function watched() {
  const seen = { options: [], hats: [] };
  const game = defineGame({
    name: "hats",
    players: { min: 2, max: 4 },
    input: {},
    components: [],
    options: Rules,
    picks: Pick,
    load: () => ({ stages: { moon: "Moon", pier: "Pier" } }),
    setup(world) {
      expectTypeOf(world.get(world.root, Rules).mode).toEqualTypeOf<"stock" | "timed">();
      seen.options.push(JSON.parse(JSON.stringify(world.get(world.root, Rules))));
    },
    onJoin: (world, player) => void seen.hats.push(world.get(player.entity, Pick).hat),
    systems: [],
    result: (world) => (world.tick >= 30 ? { places: [] } : undefined),
  });
  return { seen, loaded: { game, content: { stages: { moon: "Moon", pier: "Pier" } } } };
}

test("setup sees the options and onJoin the picks, with defaults for the rest", () => {
  const { seen, loaded } = watched();
  testWorld(loaded, { options: { lives: 5, teams: "on" }, picks: [{ hat: "cap" }] });
  expect(seen.options).toEqual([{ mode: "stock", stage: "moon", lives: 5, teams: true }]);
  expect(seen.hats).toEqual(["cap", "fez"]);
});

test("clients are sent the options and everyone's picks, a bot's too", () => {
  const picks = [{}, { hat: "cap" }];
  const match = testMatch(watched().loaded, { players: 1, bots: 1, options: { stage: "pier" }, picks });
  const [{ world }] = match.clients;
  expect(world.get(world.root, Rules).stage).toBe("pier");
  expect(world.players.map(({ entity }) => world.get(entity, Pick).hat)).toEqual(["fez", "cap"]);
});

test("the sync test draws whatever is not fixed", () => {
  const { seen, loaded } = watched();
  expect(syncTest(loaded, { ticks: 900, options: { lives: 2 } }).mismatches).toBe(0);
  expect(new Set(seen.options.map(({ stage, lives }) => stage + lives))).toEqual(new Set(["moon2", "pier2"]));
  expect(new Set(seen.hats).size).toBe(2);
});

test.each([
  [{ options: { mdoe: "stock" } }, 'There is no option "mdoe"; did you mean "mode"?'],
  [{ options: { stage: "peer" } }, 'The option "stage" cannot be "peer"; did you mean "pier"?'],
  [{ options: { lives: 10 } }, "it goes from 1 to 9."],
  [{ picks: [{ hat: "sombrero" }] }, "the choices are cap, fez."],
])("%j is refused", (options, message) => {
  expect(() => testWorld(watched().loaded, options)).toThrow(message);
});

test("a default that cannot be chosen is refused where it is declared", () => {
  expect(() => choices("a", { b: { label: "B", min: 1, max: 3, initial: 4 } })).toThrow("a.b.initial");
  expect(() => choices("a", { b: { label: "B", among: { c: "C" }, initial: "d" } })).toThrow("a.b.initial");
});
