import { snapshots } from "trifulca";
import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { HostMatch } from "../src/room/host-match.ts";
import { Lag } from "../src/sim/lag.ts";
import { ReplayRecorder } from "../src/sync/replay/recorder.ts";
import { Replay } from "../src/sync/replay/replay.ts";
import { verifyReplay } from "../src/sync/replay/verify.ts";
import { aimedShots } from "./aimed-shots.fixture.ts";
import { fieldGame } from "./field.fixture.ts";

const shots = 100;
const lagOf = ({ world }) => world.get(world.player(0).entity, Lag).ticks;

test.for([
  { rttMs: 200 },
  { rttMs: 200, jitterMs: 20, loss: 0.05 },
  { rttMs: 200, jitterMs: 20, reliable: true },
])("aimed shots at a running target hit over %o", (link) => {
  expect(aimedShots({ rewindMs: 500, link, shots }).hits).toBeGreaterThanOrEqual(0.99 * shots);
});

test("the host allows for the game's cushion", () => {
  const { hits } = aimedShots({ rewindMs: 700, cushionMs: 250, link: { rttMs: 100 }, shots: 20 });
  expect(hits).toBe(20);
});

test("without rewinding most of them miss", () => {
  expect(aimedShots({ rewindMs: 0, link: { rttMs: 200 }, shots }).hits).toBeLessThan(0.2 * shots);
});

test("a lag past the game's window is not made up for", () => {
  expect(aimedShots({ rewindMs: 100, link: { rttMs: 400 }, shots: 100 }).hits).toBeLessThan(20);
});

test("a client on a fast link gains little by claiming to be a second behind", () => {
  const tamper = ({ guest }) => {
    const { inputs } = guest.match;
    const stamp = inputs.stamp.bind(inputs);
    inputs.stamp = (tick, frames) => stamp(tick, frames, tick - 60);
  };
  const play = (more) => lagOf(aimedShots({ rewindMs: 1000, link: { rttMs: 20 }, shots: 3, ...more }).match);
  const honest = play();
  expect(honest).toBeLessThan(8);
  expect(play({ tamper })).toBeLessThan(honest + 11);
});

test("a replay rewinds as its match did", () => {
  const game = fieldGame({ sync: { rewindMs: 500 }, interest: { cellSize: 5 }, focus: { sight: 30 } });
  const loaded = { game, content: undefined };
  const verify = (heard) => {
    const pieces = [];
    const witness = (start) => {
      const recorder = new ReplayRecorder({ ...loaded, ...start, version: "1", startedAtMs: 0 }, (piece) =>
        pieces.push(piece),
      );
      return {
        tick: (records, state) => recorder.tick(records.map(heard), state),
        end: (report) => recorder.end(report),
      };
    };
    const match = new HostMatch(loaded, 1, [7, 9], {}, { send() {}, warn() {} }, { witness });
    for (let seat = 0; seat < 6; seat++) match.join({ seat, name: `Bot ${seat}`, bot: true }, {});
    for (let tick = 0; tick < 1800; tick++) match.step(0);
    match.close();
    return verifyReplay(new Replay(Buffer.concat(pieces)), loaded);
  };
  expect(verify((record) => record)).toMatchObject({ ticks: 1800, mismatch: undefined, damage: undefined });
  expect(verify((record) => ({ ...record, lagTicks: undefined })).mismatch).toBeDefined();
});

test("a game without a window is told how to get one", () => {
  const { world } = testWorld(fieldGame());
  expect(() => world.seenBy(world.player(0))).toThrow("rewindMs");
  expect(() => snapshots({ rewindMs: 100 })).toThrow("nothing for rewindMs to undo");
});
