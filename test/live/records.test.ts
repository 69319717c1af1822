import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder, visitor } from "../../src/server/accounts/visitor.fixture.ts";
import sprint from "../games/sprint/rules.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { eventually, trifulca } from "./product.fixture.ts";
import { SPRINT, seat, serveFrom } from "./sprint.fixture.ts";

test("every write that was confirmed survives kill -9, and a stop writes the match that it cuts short", async () => {
  const folder = await tempFolder();
  const first = await serveFrom(folder);
  const [ana, bo] = [visitor(first), visitor(first)];
  const { user } = await ana.register("Ana");
  await bo.guest("Bo");
  const { guest } = await seat(first, ana, "one");
  await seat(first, bo, "one");
  await eventually(() => guest.room?.phase).toBe("finished");
  const { matches } = await ana.get("/api/players/Ana/matches");
  expect(matches).toMatchObject([
    { finished: true, players: [{ userId: user.id, outcome: "win" }, { name: "Bo" }] },
  ]);

  const confirmed = [];
  async function writeUntilKilled(writer) {
    for (let count = 0; ; count++) {
      const each = visitor(first);
      confirmed.push({ user: (await each.guest(`Guest ${writer}-${count}`)).user, cookie: each.cookie });
      if (confirmed.length === 100) void first.stop("SIGKILL");
    }
  }
  await Promise.allSettled([1, 2, 3, 4].map(writeUntilKilled));
  expect(confirmed.length).toBeGreaterThanOrEqual(100);

  const second = await serveFrom(folder);
  for (const { user, cookie } of confirmed) expect(await visitor(second, cookie).me()).toEqual(user);
  const again = visitor(second);
  expect((await again.signIn("Ana")).user).toEqual(user);
  expect((await again.get("/api/players/Ana/matches")).matches).toEqual(matches);
  const file = join(folder, "saved.replay");
  const replay = await fetch(`${second.url}/api/matches/${matches[0].id}/replay`);
  await writeFile(file, Buffer.from(await replay.arrayBuffer()));
  expect(await trifulca(["replay", "verify", file, ...SPRINT])).toMatchObject({ code: 0, stderr: "" });

  const playing = await seat(second, again, "two");
  await nodeClient(second.url, sprint, { room: "two", names: ["Slow"] });
  await eventually(() => playing.guest.match?.started).toBe(true);
  expect(await second.stop()).toBe(0);
  const { standings } = await visitor(await serveFrom(folder)).get("/api/players/Ana");
  expect(standings).toMatchObject([{ game: "sprint", wins: 1, losses: 0, abandoned: 1, ratedMatches: 1 }]);
});

test("serve refuses a damaged database in one sentence, and leaves it alone", async () => {
  const folder = await tempFolder();
  const path = join(folder, "trifulca.db");
  await writeFile(path, "not a database at all");
  expect(await trifulca(["serve", "--port", 0, "--data", folder])).toEqual({
    code: 1,
    stdout: "",
    stderr: `${path} is damaged, or is not a database. It was left as it is: move it away, and then restore a backup or start afresh.\n`,
  });
  expect(await readFile(path, "utf8")).toBe("not a database at all");
});
