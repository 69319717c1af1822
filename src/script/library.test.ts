import fc from "fast-check";
import { expect, test } from "vitest";
import { math } from "../index.ts";
import { faultOf, show, withBody } from "./turrets.fixture.ts";

test("pairs goes through numbers, text, booleans and entities, each in order", async () => {
  const before = `local function keys(t) local out = {} for k in pairs(t) do table.insert(out, k) end return table.concat(out, ",") end`;
  const members = "zebra = 1, [true] = 1, [10] = 1, apple = 1, [-1.5] = 1, [false] = 1, [2] = 1";
  expect(
    await show(`keys({ [self] = 1, ${members} }), keys(KEPT)`, {
      before,
      top: `local KEPT = { ${members} }`,
    }),
  ).toBe("-1.5,2,10,apple,zebra,false,true,entity -1.5,2,10,apple,zebra,false,true");
  expect(await faultOf("for _ in pairs({ [{}] = 1 }) do end")).toMatch(/^turret\.lua:3: pairs needs keys/);
});

test("a frozen table reads like any other", async () => {
  const before = "local sum = 0 for _, n in ipairs(LIST) do sum = sum + n end";
  expect(
    await show("#LIST, sum, LIST.none, double(2), table.unpack(LIST)", {
      before,
      top: "local LIST = { 4, 5, 6 } function double(n) return 2 * n end",
    }),
  ).toBe("3 15 nil 4 4 5 6");
});

test("text shows no address and no sign of NaN", async () => {
  expect(
    await show("{}, pairs, self, circle(1), 0/0, -(0/0), string.format('%s %s', {}, 0/0), type(self)"),
  ).toBe("table function entity userdata nan nan table nan entity");
});

test("string and table functions", async () => {
  expect(
    await show(
      `("%5.2f|%-3d|%03d|%x|%s%%"):format(1.5, 7, -4, 255, "a"), ("a.b"):find(".", 1), ("ab"):rep(2):upper():sub(2), ("A"):byte(), tonumber("0x10")`,
    ),
  ).toBe(" 1.50|7  |-04|ff|a% 2 BAB 65 16");
  const before =
    "local t = { 1, 2 } table.insert(t, 3) table.insert(t, 1, 0) local gone = table.remove(t, 2) + table.remove(t)";
  expect(await show("table.concat(t, '-'), gone, table.remove({})", { before })).toBe("0-2 4 nil");
});

test("table.sort is stable", async () => {
  const { call } = await withBody(`
    local items = {}
    for at = 1, #a do items[at] = { key = a:byte(at), at = at } end
    table.sort(items, function(x, y) return x.key < y.key end)
    local order = {}
    for at, item in ipairs(items) do order[at] = item.at end
    return table.concat(order, " ") == b`);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(..."abcd"), { maxLength: 40, size: "max" }), (keys) => {
      const order = [...keys.keys()].sort((x, y) => keys[x].localeCompare(keys[y])).map((at) => at + 1);
      expect(call("run", keys.join(""), order.join(" "))).toBe(true);
    }),
  );
});

test("math is the engine's, and random numbers are the world's", async () => {
  const { call } = await withBody("return math.sin(a) + math.cos(a) * math.atan(a, b)");
  expect(call("run", 1.25, -3)).toBe(math.sin(1.25) + math.cos(1.25) * math.atan2(1.25, -3));
  expect(
    await show("math.clamp(5, 0, 2), math.sign(-3), math.floor(2.5), math.max(1, 4), math.sqrt(9), 2^10"),
  ).toBe("2 -1 2 4 3.0 1024.0");

  const rolled = await withBody("return math.random(a, b)");
  const { random } = (await withBody("")).world;
  expect([rolled.call("run"), rolled.call("run", 6), rolled.call("run", -9, 9)]).toEqual([
    random.next(),
    random.int(1, 6),
    random.int(-9, 9),
  ]);
});
