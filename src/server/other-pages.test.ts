import { expect, onTestFinished, test } from "vitest";
import tag from "../../examples/tag/rules.ts";
import { startServer } from "./server.ts";

const FRIEND = "https://friend.example";

async function serving(allowOrigin) {
  const server = await startServer({ games: [{ rules: tag }], port: 0, logLevel: "silent", allowOrigin });
  onTestFinished(() => server.close());
  return (origin, route, body, cookie = "") =>
    fetch(server.url + route, {
      method: body ? "POST" : "GET",
      headers: { ...(origin && { origin }), cookie, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
}

const JOIN = { game: tag.name, version: "0", room: "a", names: ["Ana"] };
const verdict = ({ status, headers }) => [status, headers.get("access-control-allow-origin")];

test.each([
  [undefined, FRIEND, false],
  [[`${FRIEND}/`], FRIEND, true],
  [[FRIEND], "http://friend.example", false],
  [[FRIEND], "https://friend.example.net", false],
  [["*"], FRIEND, true],
])("with %o allowed, a page of %s may play: %s", async (allowed, origin, may) => {
  const ask = await serving(allowed);
  expect(verdict(await ask(origin, "/api/games"))).toEqual([200, may ? origin : null]);
  expect(verdict(await ask(origin, "/api/join", JOIN))).toEqual(may ? [200, origin] : [403, null]);
});

test("an allowed page reaches nothing that is a user's", async () => {
  const ask = await serving([FRIEND]);
  expect(verdict(await ask(FRIEND, "/api/guests", { name: "Ana" }))).toEqual([403, null]);
  expect(verdict(await ask(FRIEND, "/api/me"))).toEqual([200, null]);
});

test.each(["friend.example", `${FRIEND}/game`, "ftp://friend.example"])("%s is no origin", async (given) => {
  await expect(serving([given])).rejects.toThrow("is not an origin to allow");
});
