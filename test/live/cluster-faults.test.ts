// Three `trifulca serve` processes, while they and their services are killed, frozen and restarted.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { SENT_BACK } from "../../src/protocol/sent-back.ts";
import { Random } from "../../src/sim/random.ts";
import { openBlocks, runTo, untilDrawn } from "./blocks.fixture.ts";
import { launchBrowser, linkOn } from "./browser.fixture.ts";
import { get, IDLE_KEYS, roomCounts, startServices, three } from "./cluster.fixture.ts";
import { Matches } from "./matches.fixture.ts";
import { Person, until } from "./person.fixture.ts";
import { eventually, soakTest } from "./product.fixture.ts";
import { heard, play } from "./quarks.fixture.ts";
import { describeWith } from "./services.fixture.ts";
import { accept, arriveInRoom, button, enterAsGuest, invite, region } from "./site.fixture.ts";

const { SOAK, SEED = 1 } = process.env;
const FAULTLESS = { lost: 0, doubled: 0, countedThoughCut: 0, strayWins: 0, strayLosses: 0 };
const GONE_WITHIN_MS = 15_000;
const HOUR_MS = 3_600_000;

describeWith(["Redis", "PostgreSQL"], "three processes", () => {
  let services;
  let nodes;
  beforeAll(async () => {
    services = await startServices();
    nodes = await three(() => services.addProcess(["--game", "test/games/dash", "--zone-nodes", 3]));
  }, 180_000);
  afterAll(() => services.close());

  const allReady = () =>
    until(async () =>
      (await Promise.all(nodes.map(({ url }) => get(url, "/readyz")))).every(({ ready }) => ready),
    );

  /** Every node lists just these people, in the lobby, and no room. Once they go, nothing is left anywhere. */
  async function expectNoGhosts({ people }) {
    const expected = Object.fromEntries(people.map(({ name }) => [name, "lobby"]));
    for (const { url } of nodes) {
      const { page } = await Person.arrive(url);
      await eventually(() => [page.whereabouts, page.rooms.size], 90_000).toEqual([expected, 0]);
    }
    for (const person of people) person.goAway();
    await eventually(() => roomCounts(nodes), 90_000).toEqual([0, 0, 0]);
    await eventually(services.users).toEqual([]);
    await eventually(services.keys).toEqual(IDLE_KEYS);
  }

  test("faults lose and double no result, and leave no ghost", { timeout: HOUR_MS }, async () => {
    const random = new Random(Number(SEED));
    const run = {
      nodes,
      random: new Random(random.int(0, 1e9)),
      label: "Player",
      longestMs: SOAK ? 6000 : 1000,
    };
    const matches = await Matches.start({ ...run, pairs: SOAK ? 10 : 4 });
    const pause = () => sleep(SOAK ? random.int(500, 4000) : 300);
    const noticedAfterMs = [];

    /** Silences a node in the middle of a match, and waits until its players and the directory know. */
    async function strike(node, signal) {
      const match = await matches.holdOneAt(node);
      const { page } = await Person.arrive(nodes.find((other) => other !== node).url);
      const isListed = () => [...page.rooms.values()].some(({ options }) => options.serial === match.serial);
      await until(isListed);
      const atMs = performance.now();
      node.isUp = false;
      node.signal(signal);
      await until(() => match.endedAtMs && !isListed());
      noticedAfterMs.push(Math.round(performance.now() - atMs));
      expect(match).toMatchObject({ winner: undefined, endReason: SENT_BACK.lost });
    }
    const restart = async (service) => {
      await service.kill();
      await pause();
      await service.start();
    };
    const FAULTS = {
      redis: () => restart(services.redis),
      /** A match ends while the database is away, and then its node dies: the result is only on disk. */
      async databaseAndNode(node) {
        const match = await matches.holdOneAt(node);
        await services.postgres.kill();
        matches.held.delete(match);
        await until(() => match.winner);
        await node.stop("SIGKILL");
        await services.postgres.start();
        await node.start();
      },
      database: () => restart(services.postgres),
      async node(node) {
        await strike(node, "SIGKILL");
        await node.start();
      },
      async frozenNode(node) {
        await strike(node, "SIGSTOP");
        node.signal("SIGCONT");
        node.isUp = true;
      },
      async nodeAndRedis(node) {
        await Promise.all([node.stop("SIGKILL"), restart(services.redis)]);
        await node.start();
      },
    };

    const done = {};
    const names = Object.keys(FAULTS).slice(0, SOAK ? undefined : 2);
    for (let due = [...names]; due.length > 0 || (SOAK && matches.played.length < 200); ) {
      const [name] =
        due.length > 0
          ? due.splice(random.int(0, due.length - 1), 1)
          : [names[random.int(0, names.length - 1)]];
      const enough = matches.played.length + (SOAK ? random.int(3, 10) : 2);
      await until(() => matches.played.length >= enough, 120_000);
      await FAULTS[name](nodes[random.int(0, 2)]);
      await allReady();
      done[name] = (done[name] ?? 0) + 1;
    }
    await matches.finish();
    const cut = matches.played.filter(({ winner }) => !winner);
    if (SOAK)
      console.log({
        seed: SEED,
        faults: done,
        matches: matches.played.length,
        cut: cut.length,
        noticedAfterMs,
        refusals: matches.refusals,
      });
    expect(cut.filter(({ endReason }) => endReason !== SENT_BACK.lost)).toEqual([]);
    expect(noticedAfterMs.filter((ms) => ms > GONE_WITHIN_MS)).toEqual([]);
    await eventually(() => matches.audit(services.query)).toEqual(FAULTLESS);
    await expectNoGhosts(matches);
  });

  soakTest(
    "a block in the hub runs into a zone at another node, and a page at the first still sees it",
    async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const origins = nodes.map(({ url }) => url);
      const enter = (name) =>
        openBlocks(
          browser,
          `${origins[0]}/play/blocks?room=hub&name=${name}&set.level=commons&pick.colour=${name}`,
          { origins },
        );
      const [red, blue] = [await enter("red"), await enter("blue")];
      const hostOf = (page) => page.evaluate(() => trifulca.node.id);
      await Promise.all([runTo(red, 82), runTo(blue, 93)]);
      await runTo(red, 102);
      await untilDrawn(red, ({ zone, red, blue }) => zone === "Towers" && red?.x > 101.5 && blue?.x > 92);
      await untilDrawn(blue, ({ zone, red }) => zone === "Meadow" && red?.x > 101.5);
      expect(await hostOf(red)).not.toBe(await hostOf(blue));
      await red.reload();
      await untilDrawn(red, (frame) => frame?.zone === "Towers" && frame.red?.x > 101.5);
      for (const page of [red, blue]) await page.evaluate(() => trifulca.leave());
    },
  );

  soakTest(
    "two browsers on different nodes meet and play, and land in the lobby when their room's node dies",
    async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const options = {
        viewport: { width: 900, height: 600 },
        framesPerSecond: 2,
        origins: nodes.map(({ url }) => url),
      };
      const ana = await enterAsGuest(browser, nodes[0].url, "Ana", undefined, options);
      const ben = await enterAsGuest(browser, nodes[1].url, "Ben", undefined, options);
      await invite(ana, "Ben", "Quarks");
      expect(await accept(ben, "Ana")).toBe(await arriveInRoom(ana));
      for (const page of [ana, ben]) await button(page, "Ready").click();
      await eventually(() => heard(ana)).toMatch(/Your turn|to play/);
      const [first, second] = /Your turn/.test(await heard(ana)) ? [ana, ben] : [ben, ana];
      await play(first, "A1");
      await second.reload();
      await eventually(() => heard(second)).toMatch(/Your turn/);
      await play(second, "B2");
      await eventually(() => heard(first)).toContain("played B2");
      for (const page of [ana, ben]) await eventually(() => linkOn(page)).toBe("rtc");
      const [host, same] = await Promise.all(
        [ana, ben].map((page) => page.evaluate(() => trifulca.node.url)),
      );
      expect(same).toBe(host);

      await nodes.find(({ url }) => `${url}/` === host).stop("SIGKILL");
      for (const page of [ana, ben]) await page.getByText(SENT_BACK.lost).waitFor();
      await region(ana, "Online").getByRole("button", { name: "Invite Ben" }).waitFor();
      const { url } = nodes.find(({ isUp }) => isUp);
      for (const name of ["Ana", "Ben"])
        expect((await get(url, `/api/players/${name}`)).standings).toEqual([]);
    },
  );

  test("a rolling restart cuts no match short", { timeout: HOUR_MS }, async () => {
    if (SOAK) await Promise.all(nodes.map((node) => node.isUp || node.start()));
    const run = { nodes, random: new Random(Number(SEED)), label: "Roller", longestMs: SOAK ? 8000 : 1000 };
    const matches = await Matches.start({ ...run, pairs: SOAK ? 12 : 4 });
    for (const node of SOAK ? [...nodes, ...nodes] : [nodes.find(({ isUp }) => isUp)]) {
      const match = await matches.holdOneAt(node);
      const exited = node.stop("SIGTERM");
      await eventually(() => get(node.url, "/readyz")).toMatchObject({
        reasons: ["The server is draining."],
      });
      matches.held.delete(match);
      expect(await exited).toBe(0);
      if (SOAK) await node.start();
    }
    await matches.finish();
    expect(matches.played.filter(({ winner }) => !winner)).toEqual([]);
    await eventually(() => matches.audit(services.query)).toEqual(FAULTLESS);
    if (!SOAK) return;
    await expectNoGhosts(matches);
    console.log({ matches: matches.played.length, refusals: matches.refusals });
  });
});
