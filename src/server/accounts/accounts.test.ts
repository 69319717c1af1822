import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SESSION_MS } from "../store/sessions.ts";
import { NEW_GUEST_HELD_MS } from "../store/users.ts";
import { isForeignOrigin } from "./origin.ts";
import { PASSWORD, passTime, tempFolder, testServer, visitor } from "./visitor.fixture.ts";

test("a guest needs only a name, is known by a cookie that scripts cannot read, and may change the name", async () => {
  const server = await testServer();
  const ana = visitor(server);
  expect(await ana.me()).toBeNull();
  const { user, headers } = await ana.guest("  Ana ");
  expect(user).toEqual({ id: expect.any(String), name: "Ana", guest: true });
  expect(headers.get("set-cookie")).toMatch(
    /^trifulca_session=[\w-]{43}; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Lax$/,
  );
  expect(await visitor(server).guest("\u0410NA")).toMatchObject({
    status: 409,
    error: expect.stringContaining("is taken"),
  });

  await ana.guest("ANA");
  await ana.guest("Anita");
  expect(await ana.me()).toEqual({ ...user, name: "Anita" });
  expect((await visitor(server).guest("Ana")).status).toBe(200);
  expect((await ana.guest("Ana")).status).toBe(409);
  expect((await ana.me()).name).toBe("Anita");
});

test("names are kept as typed, and lead to their player's record", async () => {
  const server = await testServer();
  const names = [
    "<b>&amp;</b>",
    `'; drop table users;--"`,
    "👩‍👩‍👧‍👦 🏳️‍🌈",
    "שרה כהן",
    "می\u200cخواهم",
    "a/b?c#d%",
    "1e3",
    "語".repeat(24),
  ];
  for (const name of names) {
    const player = visitor(server);
    await player.guest(name);
    expect((await player.me()).name).toBe(name);
    expect((await player.get(`/api/players/${encodeURIComponent(name)}`)).user.name).toBe(name);
  }
});

test("of many who ask for one name at once, one gets it", async () => {
  const server = await testServer();
  const answers = await Promise.all([
    ...Array.from({ length: 40 }, (_, index) => visitor(server).guest(index % 2 ? "Sam" : "SAM")),
    visitor(server).register("sam"),
    visitor(server).register("Sam"),
  ]);
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(41);
  expect(answers.filter(({ user }) => user)).toHaveLength(1);
});

test("a guest who registers stays the same user, under a new token, and can sign in elsewhere", async () => {
  const server = await testServer();
  const ana = visitor(server);
  const { user } = await ana.guest("Ana");
  const asGuest = visitor(server, ana.cookie);
  expect(await ana.register("Ana", "contraseña")).toMatchObject({
    status: 201,
    user: { ...user, guest: false },
  });
  expect(await asGuest.me()).toBeNull();
  expect((await ana.guest("Other")).error).toMatch(/Sign out/);

  const phone = visitor(server);
  await phone.guest("Phone");
  expect((await phone.signIn("ANA", "contrasen\u0303a")).user).toEqual({ ...user, guest: false });
  expect((await visitor(server).guest("Phone")).status).toBe(200);

  const stolen = visitor(server, phone.cookie);
  expect((await phone.call("DELETE", "/api/sessions")).headers.get("set-cookie")).toContain("Max-Age=0");
  expect(await stolen.me()).toBeNull();
  expect((await ana.me()).id).toBe(user.id);
});

test("a wrong password, an unknown name and a guest's name are refused alike", async () => {
  const server = await testServer();
  await visitor(server).register("Ana");
  await visitor(server).guest("Gus");
  for (const name of ["Ana", "Nobody", "Gus"]) {
    const { status, error, headers } = await visitor(server).signIn(name, "wrong");
    expect([status, error, headers.get("set-cookie")]).toEqual([
      401,
      "The name or the password is wrong.",
      null,
    ]);
  }
});

test("changing the password takes the current one, and ends the other sessions", async () => {
  const server = await testServer();
  const [ana, phone] = [visitor(server), visitor(server)];
  await ana.register("Ana");
  await phone.signIn("Ana");
  const change = (current) => ana.call("PUT", "/api/me/password", { current, password: "battery staple" });
  expect((await change("wrong")).status).toBe(403);
  expect(await phone.me()).not.toBeNull();

  expect((await change(PASSWORD)).status).toBe(200);
  expect(await phone.me()).toBeNull();
  expect((await ana.me()).name).toBe("Ana");
  expect((await phone.signIn("Ana")).status).toBe(401);
  expect((await phone.signIn("Ana", "battery staple")).status).toBe(200);
});

test("deleting an account takes its password, and frees its name", async () => {
  const server = await testServer();
  const ana = visitor(server);
  expect((await ana.call("DELETE", "/api/me")).status).toBe(401);
  await ana.register("Ana");
  const copy = visitor(server, ana.cookie);
  expect((await ana.call("DELETE", "/api/me")).status).toBe(400);
  expect((await ana.call("DELETE", "/api/me", { password: "wrong" })).status).toBe(403);
  expect(await ana.call("DELETE", "/api/me", { password: PASSWORD })).toMatchObject({
    status: 200,
    user: null,
  });
  expect(await copy.me()).toBeNull();
  expect((await ana.guest("Ana")).status).toBe(200);
  expect((await ana.call("DELETE", "/api/me")).status).toBe(200);
});

test("a session lasts while it is used, and ends when it is not", async () => {
  const ana = visitor(await testServer());
  await ana.register("Ana");
  for (let visit = 0; visit < 2; visit++) {
    passTime(SESSION_MS - 1000);
    expect(await ana.me()).not.toBeNull();
  }
  passTime(SESSION_MS + 1000);
  expect(await ana.me()).toBeNull();
});

test("a guest with no matches who stays away loses the name to whoever asks for it", async () => {
  const server = await testServer();
  const [away, active] = [visitor(server), visitor(server)];
  await away.guest("Away");
  await active.guest("Active");
  passTime(NEW_GUEST_HELD_MS - 5000);
  await active.me();
  expect((await visitor(server).guest("Away")).status).toBe(409);
  passTime(10_000);
  expect((await visitor(server).guest("Active")).status).toBe(409);
  expect((await visitor(server).guest("Away")).status).toBe(200);
  expect(await away.me()).toBeNull();
});

test("bad requests are refused with their cause", async () => {
  const ana = visitor(await testServer(), "trifulca_session=%E0%A4; =; junk");
  const refusals = [
    [await ana.register("Ana", "short"), /8 to 256/],
    [await ana.register("Ana", "x".repeat(257)), /8 to 256/],
    [await ana.register("\u200d"), /can be seen/],
    [await ana.signIn({ $ne: "" }), /1 to 24/],
    [await ana.signIn("Ana", ""), /Give your password/],
    [await ana.call("POST", "/api/guests"), /JSON object/],
  ];
  for (const [{ status, error }, cause] of refusals)
    expect([status, error]).toEqual([400, expect.stringMatching(cause)]);
  expect(await ana.me()).toBeNull();
});

test("a page of another site can write nothing", async () => {
  const server = await testServer();
  const ana = visitor(server);
  await ana.call("POST", "/api/guests", { name: "Ana" }, { origin: server.url });
  const writes = [
    "POST guests",
    "POST accounts",
    "POST sessions",
    "DELETE sessions",
    "PUT me/password",
    "DELETE me",
    "POST join",
  ];
  for (const [method, path] of writes.map((write) => write.split(" "))) {
    const body = { name: "Eve", password: PASSWORD };
    const { status, error } = await ana.call(method, `/api/${path}`, body, {
      origin: "http://other.example",
    });
    expect([status, error]).toEqual([403, "This request came from a page of another site."]);
  }
  expect((await ana.me()).name).toBe("Ana");

  const behindTls = await ana.call(
    "POST",
    "/api/guests",
    { name: "Ana" },
    { origin: server.url.replace("http", "https") },
  );
  expect(behindTls.headers.get("set-cookie")).toContain("Secure");
});

test.each([
  [undefined, "game.example", false],
  ["https://game.example", "GAME.example:443", false],
  ["http://[::1]:4700", "[::1]:4700", false],
  ["http://game.example:8080", "game.example", true],
  ["http://game.example.other.example", "game.example", true],
  ["null", "game.example", true],
  ["ftp://game.example", "game.example", true],
  ["http://game.example", undefined, true],
])("origin %s at host %s is foreign: %s", (origin, host, foreign) => {
  expect(isForeignOrigin({ origin, host })).toBe(foreign);
});

test("accounts outlast the server, whose files hold no password and no token", async () => {
  const dataFolder = await tempFolder();
  const first = await testServer({ dataFolder, database: undefined });
  const ana = visitor(first);
  const { user } = await ana.register("Anastasia");
  await visitor(first).signIn("typed my secret here", "wrong");
  await first.close();

  const files = await Promise.all(
    (await readdir(dataFolder)).map((file) => readFile(join(dataFolder, file), "latin1")),
  );
  expect(files.join()).toContain("Anastasia");
  for (const secret of [PASSWORD, ana.cookie.split("=")[1], "secret"])
    expect(files.join().includes(secret)).toBe(false);
  expect(await visitor(await testServer({ dataFolder, database: undefined }), ana.cookie).me()).toEqual(user);
});
