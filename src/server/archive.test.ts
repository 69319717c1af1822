import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { HostMatch } from "../room/host-match.ts";
import { ReplayRecorder } from "../sync/replay/recorder.ts";
import { Replay } from "../sync/replay/replay.ts";
import { verifyReplay } from "../sync/replay/verify.ts";
import { Archive } from "./archive.ts";
import { hostGame } from "./hosted-game.ts";
import { breakTable, testStore } from "./store/store.fixture.ts";
import { DAY_MS, NEW_GUEST_HELD_MS } from "./store/users.ts";
import { openStoredData } from "./stored-data.ts";

const sprint = tagGame({ result: (world) => (world.tick >= 60 ? { places: [[1], [0]] } : undefined) });

async function archived({ rules = sprint, ...retention } = {}) {
  const { store, db } = await testStore();
  const logged = [];
  const log = pino({ level: "error" }, { write: (line) => logged.push(JSON.parse(line)) });
  const archive = new Archive(store, { keepMs: DAY_MS, mostBytes: 1e6, ...retention }, log);
  const game = await hostGame({ rules });
  const users = [await store.users.claim("Ana"), await store.users.claim("Bo")];

  function play(ticks = 60) {
    const witness = (start) => archive.witness(game, start, { private: false });
    const match = new HostMatch(game.loaded, 1, [1, 2], {}, {}, { witness });
    for (const [seat, { id, name }] of users.entries()) match.join({ seat, name, bot: false, user: id }, {});
    for (let tick = 0; tick < ticks; tick++) match.step();
    match.close();
    return archive.settled();
  }
  const stored = async () => (await store.matches.recent({ limit: 100 })).matches;
  const breakDisk = () => breakTable(db, "matches");
  return { store, archive, game, logged, play, stored, breakDisk };
}

test("a match is stored with its result and a replay that verifies", async () => {
  const { store, game, play, stored } = await archived();
  await play();
  const [match] = await stored();
  expect(match).toMatchObject({ game: "tag", finished: true, durationMs: 1000 });
  expect(match.players).toMatchObject([
    { name: "Bo", outcome: "win" },
    { name: "Ana", outcome: "loss" },
  ]);
  const found = verifyReplay(new Replay(await store.replays.read(match.id)), game.loaded);
  expect([found.ticks, found.mismatch, found.damage]).toEqual([60, undefined, undefined]);
});

test("a match that is cut short is abandoned, and one that never ran or has no end is not stored", async () => {
  const { play, stored } = await archived();
  await play(0);
  await play(30);
  expect(await stored()).toMatchObject([
    { finished: false, players: Array(2).fill({ outcome: "abandoned" }) },
  ]);

  const endless = await archived({ rules: tagGame({ result: undefined }) });
  await endless.play();
  expect(await endless.stored()).toEqual([]);
});

test("results wait while the store fails, and are written once when it is back", async () => {
  const { play, stored, logged, breakDisk } = await archived();
  const mendDisk = await breakDisk();
  await Promise.all([play(), play(), play()]);
  expect([await stored(), logged[0].msg]).toEqual([[], "a result waits to be stored"]);
  await mendDisk();
  await expect.poll(stored, { timeout: 20_000 }).toHaveLength(3);
});

test("closing writes what waits, and logs a result that cannot be written", async () => {
  const mended = await archived();
  const mendDisk = await mended.breakDisk();
  await mended.play();
  await mendDisk();
  await mended.archive.close();
  expect(await mended.stored()).toHaveLength(1);

  const broken = await archived();
  await broken.breakDisk();
  await broken.play();
  await broken.archive.close();
  expect(broken.logged.at(-1)).toMatchObject({
    msg: "a result was not stored",
    match: { participants: [{ name: "Bo" }, { name: "Ana" }] },
  });
});

test("a recorder that throws costs neither the match nor its result", async () => {
  const { play, stored, logged } = await archived();
  const spy = vi.spyOn(ReplayRecorder.prototype, "tick").mockImplementation(() => {
    throw new Error("a bug");
  });
  onTestFinished(() => spy.mockRestore());
  await play();
  expect(await stored()).toMatchObject([{ finished: true }]);
  expect(logged.map(({ msg }) => msg)).toEqual(["a replay was cut short"]);
});

test("replays stay within their bound as they come, or are not recorded at all", async () => {
  const { play, stored } = await archived({ mostBytes: 3000 });
  for (let count = 0; count < 12; count++) await play();
  const sizes = (await stored()).map(({ replayBytes = 0 }) => replayBytes);
  const total = sizes.reduce((sum, size) => sum + size);
  expect(sizes).toHaveLength(12);
  expect(total).toBeLessThanOrEqual(3000);
  expect(total).toBeGreaterThan(1500);

  const none = await archived({ keepMs: 0 });
  await none.play();
  expect(await none.stored()).toMatchObject([{ finished: true, replayBytes: undefined }]);
});

test("a guest keeps their name for as long as they are online", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { store, identity, close } = await openStoredData({}, pino({ level: "silent" }));
  onTestFinished(close);
  const [online, left] = [await store.users.claim("Online"), await store.users.claim("Left")];
  identity.hold(online.id);
  identity.hold(left.id)();
  vi.advanceTimersByTime(NEW_GUEST_HELD_MS + 1000);
  await expect.poll(() => identity.holderOf("Online")).toEqual(online);
  expect(await identity.holderOf("Left")).toBeUndefined();
});
