import fc from "fast-check";
import { expect, test } from "vitest";
import { openLog } from "./log.ts";

function logged(write, options = {}) {
  const lines = [];
  write(openLog(options, { write: (line) => lines.push(line) }));
  expect(lines).toEqual([expect.stringMatching(/^[^\n]+\n$/)]);
  return JSON.parse(lines[0]);
}

test("a line has its level, its time, its message and its fields", () => {
  expect(logged((log) => log.child({ room: "brawl/A" }).warn({ tick: 3 }, "two\nlines"))).toEqual({
    level: "warn",
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    room: "brawl/A",
    tick: 3,
    msg: "two\nlines",
  });
});

test("fields that hold secrets are hidden at any depth", () => {
  const fields = { a: [{ headers: { cookie: "x", authorization: "x", host: "h" } }], seatToken: "x" };
  expect(logged((log) => log.child({ password: "x" }).info(fields))).toMatchObject({
    a: [{ headers: { cookie: "[hidden]", authorization: "[hidden]", host: "h" } }],
    seatToken: "[hidden]",
    password: "[hidden]",
  });
});

test.each([
  ["redis://:hunter2@cache:6379/1 is away", "redis://[hidden]@cache:6379/1 is away"],
  [
    "postgres://db/games?password=hunter2&sslmode=require",
    "postgres://db/games?password=[hidden]&sslmode=require",
  ],
  ["a=1; trifulca_session=hunter2; b=2", "a=1; trifulca_session=[hidden]; b=2"],
  ["Bearer hunter2", "Bearer [hidden]"],
  ["he typed correct-horse-battery!", "he typed [hidden]!"],
  [
    "at file:///app/node_modules/@fastify/static/index.js:1",
    "at file:///app/node_modules/@fastify/static/index.js:1",
  ],
])("the text %j is logged as %j", (text, shown) => {
  expect(logged((log) => log.info(text), { operatorToken: "correct-horse-battery" }).msg).toBe(shown);
});

test("no password in a URL shows, whatever its characters", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{1,40}$/), (password) => {
      const { err } = logged((log) => log.error({ err: new Error(`postgres://me:${password}@db/games`) }));
      expect(err.message).toBe("postgres://[hidden]@db/games");
    }),
  );
});

test("an error keeps its code, stack and cause, and loses what a driver hung on it", () => {
  const cause = Object.assign(new Error("WRONGPASS"), { code: "E1", command: { args: ["hunter2"] } });
  const error = Object.assign(new Error("away", { cause: new AggregateError([cause]) }), {
    detail: "hunter2",
  });
  cause.cause = error;
  const line = logged((log) => log.error({ err: error }, "failed"));
  expect(line.err).toMatchObject({
    stack: expect.stringContaining("log.test.ts"),
    cause: { cause: { message: "WRONGPASS", code: "E1" } },
  });
  expect(JSON.stringify(line)).not.toContain("hunter2");
});
