import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempFolder, visitor } from "../../src/server/accounts/visitor.fixture.ts";
import { RESULTS_FOLDER } from "../../src/server/result-folder.ts";
import { eventually, soakTest, trifulca } from "./product.fixture.ts";
import { describeWith, POSTGRES_PASSWORD, startPostgres } from "./services.fixture.ts";
import { seat, serveFrom } from "./sprint.fixture.ts";

const AWAY = { status: 503, error: "The server cannot reach its database just now. Try again in a moment." };

async function ownPostgres() {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  return postgres;
}

/** Ana beats Bo once. Resolves to her, and to a function that plays a rematch to its end. */
async function playFirst(server) {
  const [ana, bo] = [visitor(server), visitor(server)];
  await ana.register("Ana");
  await bo.guest("Bo");
  const guests = [(await seat(server, ana, "one")).guest, (await seat(server, bo, "one")).guest];
  const finished = (after) =>
    eventually(() => guests.every(({ room }) => room?.phase === "finished" && room.match > after)).toBe(true);
  await finished(-1);
  async function rematch() {
    const { match } = guests[0].room;
    for (const guest of guests) guest.ask({ type: "rematch" });
    await finished(match);
  }
  return { ana, rematch };
}

/** Her history, her standing and her rating are written apart, and each must count a match once. */
async function expectWins(server, wins) {
  const read = async () => ({
    matches: (await visitor(server).get("/api/players/Ana/matches")).matches?.length,
    standings: (await visitor(server).get("/api/players/Ana")).standings,
  });
  await eventually(read).toMatchObject({ matches: wins, standings: [{ wins, ratedMatches: wins }] });
}

describeWith(["PostgreSQL"], "a server on PostgreSQL", () => {
  soakTest(
    "plays on while it is stopped or hung, and stores each result once afterwards, even after kill -9",
    async () => {
      const [postgres, folder, spare] = await Promise.all([ownPostgres(), tempFolder(), tempFolder()]);
      const waiting = join(folder, RESULTS_FOLDER);
      const first = await serveFrom(folder, "--database", postgres.url);
      const { ana, rematch } = await playFirst(first);
      await expectWins(first, 1);

      async function expectAway() {
        expect(await ana.get("/api/me")).toMatchObject(AWAY);
        await eventually(() => ana.get("/readyz")).toMatchObject({ reasons: ["The database is away."] });
        const askedAtMs = performance.now();
        const paths = ["/api/players/Ana", "/api/players/Ana/matches", "/api/leaderboards/sprint"];
        const asked = [...paths.map(ana.get), visitor(first).guest("Cy"), visitor(first).signIn("Ana")];
        for (const answer of await Promise.all(asked)) expect(answer).toMatchObject(AWAY);
        // Any that waited for the database would take three seconds or more.
        expect(performance.now() - askedAtMs).toBeLessThan(2500);
        expect(await ana.get("/healthz")).toMatchObject({ status: "ok", clients: 2 });
      }

      await postgres.freeze();
      await Promise.all([rematch(), expectAway()]);
      expect(await readdir(waiting)).toHaveLength(1);
      postgres.thaw();
      await expectWins(first, 2);
      await eventually(() => readdir(waiting)).toEqual([]);
      expect(await ana.get("/readyz")).toMatchObject({ status: 200 });

      await postgres.stop();
      await Promise.all([rematch(), expectAway()]);
      await first.stop("SIGKILL");
      await cp(waiting, spare, { recursive: true });
      expect(await readdir(spare)).toHaveLength(1);
      await postgres.start();
      const second = await serveFrom(folder, "--database", postgres.url);
      await expectWins(second, 3);

      // As if it had been killed between storing the result and deleting its file.
      await second.stop("SIGKILL");
      await cp(spare, waiting, { recursive: true });
      const third = await serveFrom(folder, "--database", postgres.url);
      await eventually(() => readdir(waiting)).toEqual([]);
      await expectWins(third, 3);
      expect(first.output.stderr.match(/the database is (away|back)/g)).toHaveLength(3);
      expect(first.output.stderr).not.toContain(POSTGRES_PASSWORD);
    },
  );

  soakTest("stops in good order while it hangs, and will not start without it", async () => {
    const [postgres, folder] = await Promise.all([ownPostgres(), tempFolder()]);
    const flags = ["--database", postgres.url];
    const first = await serveFrom(folder, ...flags);
    const { rematch } = await playFirst(first);
    await expectWins(first, 1);
    await postgres.freeze();
    await rematch();
    expect(await first.stop()).toBe(0);
    expect(first.output.stderr).toContain("results wait for the next start");
    const refusal = await trifulca(["serve", "--port", 0, "--data", folder, ...flags]);
    expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot be used") });
    await postgres.kill();
    await postgres.start();
    await expectWins(await serveFrom(folder, ...flags), 2);
  });

  soakTest("takes over a SQLite database with `db copy`, and hands it back through a backup", async () => {
    const [postgres, from, to] = await Promise.all([ownPostgres(), tempFolder(), tempFolder()]);
    const db = async (...args) => JSON.parse((await trifulca(["db", ...args, "--json"])).stdout);
    const done = { ok: true, rows: { users: 2, matches: 1, replays: 1 } };
    const first = await serveFrom(from);
    const { ana } = await playFirst(first);
    await first.stop();
    const copy = ["copy", "--data", from, "--database", postgres.url];
    expect(await db(...copy)).toMatchObject(done);
    expect(await db(...copy)).toMatchObject({ ok: false, message: expect.stringContaining("is not empty") });

    const second = await serveFrom(await tempFolder(), "--database", postgres.url);
    await expectWins(second, 1);
    const file = join(from, "monday.db.gz");
    expect(await db("backup", file, "--database", postgres.url)).toMatchObject(done);
    expect(await db("restore", file, "--data", to)).toMatchObject(done);
    const third = await serveFrom(to);
    await expectWins(third, 1);
    expect(await visitor(third, ana.cookie).me()).toMatchObject({ name: "Ana" });
  });
});
