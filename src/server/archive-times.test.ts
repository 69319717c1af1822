import { pino } from "pino";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { HostMatch } from "../room/host-match.ts";
import { consoleRecord } from "../sim/console.ts";
import { forgedJson } from "../sync/replay/recording.fixture.ts";
import { Replay } from "../sync/replay/replay.ts";
import { verifyReplay } from "../sync/replay/verify.ts";
import { Archive } from "./archive.ts";
import { hostGame } from "./hosted-game.ts";
import { testStore } from "./store/store.fixture.ts";

const TIME = { board: "park", ticks: 45 };

/** A match that is decided at tick 50 and ends at 60. Each stay is a name, the tick of joining, and that of leaving. */
async function played(stays, result = {}, editTick = 0) {
  const { store } = await testStore();
  const archive = new Archive(store, { keepMs: 1e9, mostBytes: 1e6 }, pino({ level: "silent" }));
  const placed = (world) => [world.players.map(({ seat }) => seat)];
  const rules = tagGame({
    result: (world) =>
      world.tick >= 60
        ? { places: placed(world), decidedTick: 50, together: true, time: TIME, ...result }
        : undefined,
  });
  const game = await hostGame({ rules });
  const users = { Ana: await store.users.claim("Ana"), Bo: await store.users.claim("Bo") };
  const witness = (start) => archive.witness(game, start, { private: false });
  const match = new HostMatch(game.loaded, 1, [1, 2], {}, {}, { witness });
  for (let tick = 1; tick <= 60; tick++) {
    for (const [seat, [name, from = 1, until]] of stays.entries()) {
      if (tick === from) match.join({ seat, name, bot: name === "Computer", user: users[name]?.id }, {});
      if (tick === until) match.leave(seat);
    }
    if (tick === editTick) match.zones[0].pending.push(consoleRecord("edit 5 body.x 9", 0));
    match.step();
  }
  await archive.settled();
  const [stored] = (await store.matches.recent({ limit: 1 })).matches;
  const verify = (file) => verifyReplay(new Replay(file), game.loaded);
  const best = async (name) => (await store.bestTimes.of(users[name].id)).map(({ players }) => players);
  const standing = async (name) => (await store.standings.of(users[name].id))[0];
  return { stored, file: await store.replays.read(stored.id), verify, best, standing };
}

test.each([
  ["alone", [["Ana"]], 1, [1], []],
  ["as two", [["Ana"], ["Bo", 20]], 2, [2], [2]],
  ["with a helper who leaves", [["Ana"], ["Bo", 1, 30]], 2, [2], []],
  ["before another comes", [["Ana"], ["Bo", 55]], 1, [1], []],
  ["before a computer comes", [["Ana"], ["Computer", 55]], 1, [1], []],
  ["with a computer that makes way", [["Ana"], ["Computer", 1, 30]], 2, [], []],
  ["with a nameless seat", [["Ana"], ["Cy"]], 2, [2], []],
  ["after leaving and coming back", [["Ana"], ["Bo", 1, 10], ["Bo", 20]], 2, [2], [2]],
])(
  "a run that is finished %s is stored as such, unrated, and verifies",
  async (_, stays, players, anas, bos) => {
    const { stored, file, verify, best, standing } = await played(stays);
    expect(stored).toMatchObject({ together: true, time: { ...TIME, players, withBots: anas.length === 0 } });
    expect([await best("Ana"), await best("Bo")]).toEqual([anas, bos]);
    expect(await standing("Ana")).toMatchObject({ wins: 1, draws: 0, ratedMatches: 0 });
    const { wins = 0, ratedMatches = 0 } = (await standing("Bo")) ?? {};
    expect([wins, ratedMatches]).toEqual([bos.length, 0]);
    expect(new Replay(file).ending).toMatchObject({ together: true, time: stored.time });
    expect(verify(file)).toMatchObject({ ticks: 60, mismatch: undefined, damage: undefined });
  },
);

test("all who are placed together win, though in several places, and rivals with a time are rated", async () => {
  const places = [[1], [0]];
  const team = await played([["Ana"], ["Bo"]], { places });
  expect(await team.standing("Ana")).toMatchObject({ wins: 1, ratedMatches: 0 });
  expect(team.verify(team.file).mismatch).toBeUndefined();
  const rivals = await played([["Ana"], ["Bo"]], { places, together: false });
  expect(await rivals.standing("Ana")).toMatchObject({ losses: 1, ratedMatches: 1 });
  expect(rivals.verify(rivals.file).mismatch).toBeUndefined();
});

test("a run that the console changed has no time, unless it was decided by then", async () => {
  const { stored, file, verify, best } = await played([["Ana"]], {}, 20);
  expect([stored.time, await best("Ana"), verify(file).mismatch]).toEqual([undefined, [], undefined]);
  expect(await (await played([["Ana"]], {}, 55)).best("Ana")).toEqual([1]);
});

test("an ending with another time, board, company or side does not verify", async () => {
  const { file, verify } = await played([["Ana"], ["Computer"]]);
  const times = [{ ticks: 44 }, { board: "hill" }, { players: 1 }, { withBots: false }];
  const edits = [
    ...times.map((change) => (ending) => Object.assign(ending.time, change)),
    ...[{ time: undefined }, { together: false }].map((change) => (ending) => Object.assign(ending, change)),
    (ending) => Object.assign(ending.players[0], { outcome: "draw" }),
  ];
  for (const edit of edits)
    expect(verify(forgedJson(file, "E", edit)).mismatch).toEqual({ tick: 60, in: "result" });
});

test.each([
  [{ time: { board: "park", ticks: 4.5 } }, "time.ticks must be a whole number, 0 or more, not 4.5"],
  [{ time: { board: "park", ticks: Number.NaN } }, "time.ticks must be a whole number, 0 or more, not NaN"],
  [{ time: { board: "park", ticks: -1 } }, "time.ticks must be a whole number, 0 or more, not -1"],
  [{ time: { board: "", ticks: 1 } }, 'time.board must be one line of 1 to 100 characters, not ""'],
  [{ time: { board: "a\0", ticks: 1 } }, "time.board must be one line"],
  [{ time: { board: "a".repeat(101), ticks: 1 } }, "time.board must be one line"],
  [{ time: { board: 3, ticks: 1 } }, "time.board must be one line of 1 to 100 characters, not 3"],
  [{ time: 45 }, "time must be { board, ticks }, not 45"],
  [{ together: 1 }, "together must be true or false, not 1"],
  [{ places: [0] }, "places must be a list of lists of seats, not [0]"],
  [{ decidedTick: -2 }, "decidedTick must be a tick, not -2"],
])("a result with %j is a fault of the rules", async (result, message) => {
  await expect(played([["Ana"]], result)).rejects.toThrow(`game "tag": in its result, ${message}`);
});
