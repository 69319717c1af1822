import fc from "fast-check";
import { describe, expect, test } from "vitest";
import game from "../../examples/turrets/rules.ts";
import { binding, faultOf, loadWith, open, shipped, withBody } from "./turrets.fixture.ts";

const load = (source) => loadWith({ "a.lua": source });

describe("nothing is kept between calls", () => {
  const top =
    "local T = { list = { 1, 2 }, n = 0 } LIMIT = 1 local KEYED = { [{ n = 0 }] = 1 } local function inner() return T.list end";

  test.each([
    "count = 1",
    "LIMIT = 2",
    "script.count = 1",
    "script.run = nil",
    "T.n = T.n + 1",
    "inner()[1] = 5",
    "table.insert(T.list, 3)",
    "table.remove(T.list)",
    "table.sort(T.list, function(x, y) return x > y end)",
    "math.pi = 3",
    "world.tick = 0",
    "string.len = nil",
    "_ENV.x = 1",
  ])("%s is a fault", async (body) => {
    expect(await faultOf(body, { top })).toMatch(
      /^turret\.lua:3: "\w+" cannot be assigned: .* declare it in vars/,
    );
  });

  test.each([
    ["local n = 0\nreturn { tick = function()\nn = n + 1 end }", 3, "n"],
    ["local n\nlocal function bump()\n\nn = 1 end\nreturn { tick = function() bump() end }", 4, "n"],
    ["local n\nreturn { tick = function() return (function()\nn = 1 end)() end }", 3, "n"],
    [
      "local function counter() local c = 0\nreturn function() c = c + 1 end end\nreturn { tick = counter() }",
      2,
      "c",
    ],
    ["return { tick = function()\n_ENV = {} end }", 2, "_ENV"],
    [
      `local n\nreturn { tick = function(self)\n${"self.a = 1.5\n".repeat(200)}${"\n".repeat(200)}n = 1 end }`,
      403,
      "n",
    ],
  ])("assigning an outer local is refused on loading (%#)", async (source, line, name) => {
    await expect(load(source)).rejects.toThrow(new RegExp(`^a\\.lua:${line}: "${name}" outlives .* vars$`));
  });

  test("an iterator cannot be kept", async () => {
    await expect(
      load("local step = pairs({ 1 })\nreturn { tick = function() return step() end }"),
    ).rejects.toThrow("the result of pairs cannot be kept");
  });

  test("locals may change while a file loads, and within a call", async () => {
    const { call } = await withBody(
      "local n = total local function add() n = n + 1 end add() add() return n",
      {
        top: "local total = 0 local function grow() total = total + 5 end grow()",
      },
    );
    expect([call("run"), call("run")]).toEqual([7, 7]);
  });

  test("files do not share globals", async () => {
    expect(await faultOf("return SHARED", { files: { "a.lua": "SHARED = 1 return {}" } })).toContain(
      '"SHARED" is not defined',
    );
  });
});

test.each([
  "io",
  "os",
  "require",
  "load",
  "pcall",
  "coroutine",
  "debug",
  "setmetatable",
  "getmetatable",
  "rawset",
  "next",
  "collectgarbage",
  "_G",
])("%s is not available", async (name) => {
  expect(await faultOf(`return ${name}`)).toBe(`turret.lua:3: "${name}" is not available to scripts`);
});

describe("budgets", () => {
  test.each([
    ["while true do end", "more than 20000 instructions"],
    ["local function f() return f() end f()", "more than 20000 instructions"],
    ["string.rep('', 1e15)", "more than 20000 instructions"],
    ["for i = 1, 500 do self:collisions() end", "more than 20000 instructions"],
    ["for i = 1, 500 do self:damage(0) end", "more than 20000 instructions"],
    ["for i = 1, 100 do self:add_child('bolt') end", "more than 20000 instructions"],
    [`for i = 1, 200 do local t = { ${"nil,".repeat(200)} } end`, "more than 256 kB of memory"],
    ["local s = ('x'):rep(200) for i = 1, 2000 do local t = s .. i end", "more than 256 kB of memory"],
    ["local s = 'x' while true do s = s .. s end", "at most 256 bytes"],
    ["('x'):rep(1e9)", "at most 256 bytes"],
    ["string.format('%99d%99d%99d', 1, 2, 3)", "at most 256 bytes"],
    ["local function f() return 1 + f() end f()", "nested too deeply"],
    ["local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()", "nested too deeply"],
    ["table.unpack({}, 1, 1e9)", "nested too deeply"],
    ["('a'):gsub('a', 'b')", '"string.gsub" is not defined'],
    ["table.move({}, 1, 1e15, 2)", '"table.move" is not defined'],
  ])("%# stops, and the state runs other worlds as before", async (body, message) => {
    const loaded = await loadWith({
      "turret.lua": `return { ok = function(self) return #("ab" .. self.kind) end,\nrun = function(self) ${body} end }`,
    });
    const first = open(loaded);
    first.call("run");
    expect(first.faults()).toEqual([expect.stringMatching(new RegExp(`^turret\\.lua:2: .*(${message})`))]);
    const second = open(loaded);
    expect([second.call("ok"), second.faults()]).toEqual([8, []]);
  });

  test("what nested calls use is charged to the caller", async () => {
    const nested = (work) => ({ files: { "runner.lua": `return { damaged = function() ${work} end }` } });
    const body = "for i = 1, 5 do world.entities('runner')[1]:damage(0) end";
    expect(await faultOf(body, nested(""))).toBe("");
    expect(await faultOf(body, nested("for i = 1, 9000 do end"))).toMatch(/^turret\.lua:3: ran for more/);
    expect(await faultOf(body, nested(`for i = 1, 30 do local t = { ${"nil,".repeat(200)} } end`))).toMatch(
      /^turret\.lua:3: used more/,
    );
  });

  test("children that add children stop at a limit", async () => {
    const bolt = "return { tick = function(self) self:add_child('bolt') end }";
    const { match, call, world, faults } = await withBody("self:add_child('bolt')", {
      files: { "bolt.lua": bolt },
    });
    call("run");
    match.run(20);
    expect(faults()).toEqual([expect.stringContaining("bolt.lua:1: an entity can have at most 256 others")]);
    expect(world.state.slotCount).toBeLessThan(600);
  });

  test("a call stops at the same instruction, whatever ran before it", async () => {
    const loaded = await loadWith({
      "turret.lua": `local script = { vars = { done = int(0, 99999) } }
        function script.texts(self, n) for i = 1, n do local s = "text " .. i end end
        function script.deep(self, n) if n > 0 then script.deep(self, n % 400 - 1) end end
        function script.fail(self) error("no") end
        function script.run(self)
          local kept = {}
          script.deep(self, 60)
          for i = 1, 1e9 do
            kept[{ ${"nil,".repeat(30)} }], kept["text " .. i], kept["text " .. i - 1] = i, i, nil
            self.done = i
          end
        end
        return script`,
    });
    const outcome = () => {
      const { call, scripts, world, turret, faults } = open(loaded);
      call("run");
      return [scripts.variable(world, turret, "done"), faults()];
    };
    const expected = outcome();
    expect(expected).toEqual([expect.toSatisfy((done) => done > 100), [expect.stringContaining("memory")]]);
    const history = fc.array(fc.tuple(fc.constantFrom("texts", "texts", "deep", "fail"), fc.nat(3000)));
    fc.assert(
      fc.property(history, (calls) => {
        for (const [hook, n] of calls) open(loaded).call(hook, n);
        expect(outcome()).toEqual(expected);
      }),
      { numRuns: process.env.SOAK ? 5000 : 60 },
    );
  });

  test("garbage never adds up", async () => {
    const { call, faults } = await withBody(
      `for i = 1, 60 do local t = { ${"nil,".repeat(200)} } end return #("tick " .. a)`,
    );
    const calls = process.env.SOAK ? 100_000 : 2000;
    for (let n = 0; n < calls; n++) expect(call("run", n)).toBe(`tick ${n}`.length);
    expect(faults()).toEqual([]);
  });

  test("faults that use up all of Lua's memory within one call end that call, and no other", async () => {
    const hog = `return { damaged = function() while true do local t = { ${"nil,".repeat(200)} } end end }`;
    const hogs = Array.from({ length: 20 }, (_, n) => `hog${n}.lua`);
    const { call, scripts, world, turret, faults } = await withBody(
      "if a then return 1 end for _, child in ipairs(self.children) do child:damage(1) end",
      { files: Object.fromEntries(hogs.map((path) => [path, hog])) },
    );
    for (const path of hogs) scripts.attach(world, binding.addChild(world, turret, "bolt", 0, 0), path);
    call("run");
    expect(faults().at(-1)).toBe("turret.lua:2: Lua ran out of memory");
    expect(open({ game, content: { scripts } }).call("run", true)).toBe(1);
  });

  test("a binding that overflows JavaScript's stack is a fault like any other", async () => {
    const endless = () => 1 + endless();
    expect(await faultOf("self:endless()", { binding: { ...binding, methods: { endless } } })).toMatch(
      /^turret\.lua:3: Maximum call stack/,
    );
  });
});

describe("loading", () => {
  test.each([
    ["local a = 1\nif a then\nreturn {}", "a.lua:3: 'end' expected (to close 'if' at line 2)"],
    ["\nlocal a = nil + 1", "a.lua:2: attempt to perform arithmetic on a nil value"],
    ["\nwhile true do end", "a.lua:2: ran for more than 1000000 instructions"],
    ["local t = {}\nfor i = 1, 1e9 do t[i] = { i } end", "a.lua:2: used more than 2048 kB"],
    ["\nlocal roll = math.random()", "a.lua:2: there is no world while a script loads"],
    ["local script = {}\n\n", 'a.lua:1: a script must end by returning its table: "return script"'],
    ["", "a.lua:1: a script must end by returning"],
    ["\nreturn { vars = {\nn = 0 } }", "a.lua:3: vars.n must be int(min, max)"],
    ["\nreturn { vars = { n = int(5, 1) } }", "a.lua:2: int(5, 1) needs min < max"],
    ["return { vars = {\nhealth = bool() } }", 'a.lua:2: entities already have "health"'],
    ["return { vars = { bool() } }", "a.lua:1: vars needs names"],
    [
      `\nreturn { vars = { ${[..."abcdefghijklm"].map((name) => `${name} = bool()`)} } }`,
      "a.lua:2: a script can declare at most 12",
    ],
    [`\nreturn { f = function() return "${"x".repeat(257)}" end }`, "a.lua:2: text can be at most 256 bytes"],
    ["\nlocal name = “jab”", 'a.lua:2: "“" (U+201C) can appear only in text or a comment'],
    ["\x1bLua", "a.lua:1: attempt to load a binary chunk"],
    ["-".repeat(300_000), "a.lua:1: a script can be at most 256 kB"],
    [`return ${"{".repeat(5000)}`, "a.lua:1: "],
  ])("a bad file is refused with its name and line (%#)", async (source, message) => {
    await expect(load(source)).rejects.toThrow(message);
  });

  test("all scripts together have a memory limit", async () => {
    const heavy = `local t = {} for i = 1, 500 do t[i] = { ${"1,".repeat(200)} } end return { f = function() return t end }`;
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.lua`, heavy]));
    await expect(loadWith(files)).rejects.toThrow("the game's scripts hold more than 16 MB");
  });

  const source = "-- año\nreturn { run = function()\nerror('ñ' .. #[[a\nb]]) end }\n";
  const windows = `\ufeff${source.replaceAll("\n", "\r\n")}`;
  test.each([
    ["clean", source],
    ["with a byte order mark and CRLF", windows],
    ["as UTF-16", Buffer.from(windows, "utf16le")],
    ["as big-endian UTF-16", Buffer.from(windows, "utf16le").swap16()],
  ])("a file saved %s reads the same", async (_, saved) => {
    const { call, faults } = open(await loadWith({ "turret.lua": saved }));
    call("run");
    expect(faults()).toEqual([expect.stringMatching(/^turret\.lua:3: ñ3$/)]);
  });

  test("a script with a piece cut out is refused or runs, and never throws in a match", async () => {
    const edits = fc.tuple(fc.constantFrom(...Object.keys(shipped)), fc.nat(1000), fc.nat(12));
    await fc.assert(
      fc.asyncProperty(edits, async ([name, place, length]) => {
        const at = place % shipped[name].length;
        const files = { ...shipped, [name]: shipped[name].slice(0, at) + shipped[name].slice(at + length) };
        const loaded = await loadWith(files).catch(
          ({ message }) => void expect(message).toMatch(/^\w+\.lua:[1-9]\d*: /),
        );
        if (!loaded) return;
        const { match, faults } = open(loaded);
        match.run(150);
        expect(match.warnings).toEqual(faults());
      }),
      { numRuns: process.env.SOAK ? 3000 : 40 },
    );
  });
});
