import { describe, expect, test } from "vitest";
import { boxShape, NO_ENTITY, Solids } from "../index.ts";
import { binding, faultOf, loadWith, open, show, Thing, withBody } from "./turrets.fixture.ts";

describe("calls", () => {
  test("pass each kind of value, and return numbers and booleans", async () => {
    const { call, runners } = await withBody(
      `if a == 1.5 and b == false and c == "ñu" then return d and d.x end return false`,
    );
    expect(call("run", 1.5, false, "ñu", { entity: runners[0] })).toBe(-7);
    expect(call("run", 1.5, false, "ñu", { entity: NO_ENTITY })).toBeUndefined();
    expect(call("run")).toBe(false);
  });

  test("do nothing without a script or a hook", async () => {
    const { scripts, world, call, turret } = await withBody("return 1");
    expect([
      call("walk"),
      scripts.call(world, world.root, "run"),
      scripts.call(world, NO_ENTITY, "run"),
    ]).toEqual([undefined, undefined, undefined]);
    expect([scripts.isOn(world, turret), scripts.isOn(world, world.root)]).toEqual([true, false]);
  });

  test("reach nested tables by dotted names", async () => {
    const top =
      "script.states = { run = function() return 7 end, air = { dive = function() end }, up = script }";
    const { scripts, call } = await withBody("", { top });
    expect(scripts.hooks("turret.lua")).toEqual(["run", "states.air.dive", "states.run"]);
    expect(call("states.run")).toBe(7);
    expect(() => scripts.hooks("turet.lua")).toThrow('did you mean "turret.lua"?');
  });
});

describe("variables", () => {
  const vars = "charge = int(3, 120), armed = bool(), aim = fixed(-1, 1, 1/64), prey = entity()";
  const all = ({ scripts, world, turret }) =>
    ["charge", "armed", "aim", "prey", "other"].map((name) => scripts.variable(world, turret, name));

  test("start nearest zero, are rounded and clamped, and start again with a new attach", async () => {
    const game = await withBody("self.charge, self.armed, self.aim, self.prey = 500, true, -0.26, a", {
      vars,
    });
    expect(all(game)).toEqual([3, false, 0, NO_ENTITY, undefined]);
    game.call("run", { entity: game.runners[1] });
    expect(all(game)).toEqual([120, true, -17 / 64, game.runners[1], undefined]);
    game.scripts.attach(game.world, game.turret, "turret.lua");
    expect(all(game)).toEqual([3, false, 0, NO_ENTITY, undefined]);
  });

  test("read back in Lua, and one that names a removed entity says so", async () => {
    const before = `local none = self.prey self.prey = self:add_child("bolt") self.prey:remove() self.aim = 0.5`;
    expect(await show("self.charge, self.armed, self.aim, none, self.prey.exists", { vars, before })).toBe(
      "3 false 0.5 nil false",
    );
  });
});

test("a script reads any entity", async () => {
  const before = `local runner = world.entities("runner")[2]`;
  expect(
    await show(
      "runner.name, runner.kind, runner.x, runner.y, runner.health, runner.parent, runner.exists, runner == self, #world.entities(), world.entities('turret')[1] == self, world.tick",
      { before },
    ),
  ).toBe("Player 2 runner -5 -6 100 nil true false 3 true 1");
});

test("a script moves, animates, and adds and removes children", async () => {
  const { call, world, turret } = await withBody(`
    self:move_to(1, 2) self:move(0.5, -1) self.animation = "spin" .. #self.children
    local first, second = self:add_child("bolt", 3, 4), self:add_child("bolt", 5, 6)
    first:remove() first:remove()
    return self.children[1] == second and second.parent == self and self.animation == "spin0"`);
  expect(call("run")).toBe(true);
  expect(world.get(turret, Thing).toJSON()).toMatchObject({ x: 1.5, y: 1, animation: "spin0" });
  expect(world.children(turret).map((child) => world.get(child, Thing).x)).toEqual([5]);
});

describe("damage", () => {
  const hit = "return world.entities('runner')[1]:damage(30)";
  const target = (body) => ({
    files: { "runner.lua": `return { damaged = function(self, amount, source)\n${body} end }` },
  });

  test("goes through the target's hook, which knows the source", async () => {
    const { call, world, runners } = await withBody(
      hit,
      target("if source.kind == 'turret' then return amount / 2 end"),
    );
    expect([call("run"), world.get(runners[0], Thing).health]).toEqual([15, 85]);
  });

  test.each([
    "while true do end",
    "local t = {} while true do t = { t, t, t, t, t, t } end",
    "local function f() f() end f()",
    "error('no')",
  ])("is dealt in full when the target's hook faults, and the attacker goes on: %s", async (body) => {
    const { call, faults, world, runners } = await withBody(
      `local kept = { n = 1 } local dealt = (function() ${hit} end)() return dealt + kept.n`,
      target(body),
    );
    expect([call("run"), world.get(runners[0], Thing).health]).toEqual([31, 70]);
    expect(faults()).toEqual([expect.stringMatching(/^runner\.lua:2: /)]);
  });

  test("that is returned for ever stops at a depth", async () => {
    expect(
      await faultOf("self:damage(1)", { top: "function script.damaged(self) self:damage(1) end" }),
    ).toMatch(/^turret\.lua:1: more than 8 hooks/);
  });
});

describe("collisions and sweeps", () => {
  const hit = (name, ...more) =>
    ["other", "x", "y", "normal_x", "normal_y", ...more].map((key) => `${name}.${key}`).join(", ");

  test("an overlap with an entity has its point and depth", async () => {
    const before = "self:move_to(-7, -5) local all_hits = self:collisions() local hit = all_hits[1]";
    expect(await show(`#all_hits, hit.other.name, ${hit("hit", "depth")}`, { before })).toBe(
      "1 Player 1 entity -7 -5.625 0 1 0.25",
    );
  });

  test("resting against the level is a collision of no depth, and being clear of it is none", async () => {
    const before =
      "self:move_to(3.7, 0) local clear = #self:collisions() self:move_to(3.75, 0) local hit = self:collisions()[1]";
    expect(await show(`clear, ${hit("hit", "depth")}`, { before })).toBe("0 nil 4.5 0 -1 0 0");
  });

  test("a sweep stops at the level", async () => {
    const before = "self:move_to(0, 0) local hit = self:sweep(7.5, 0)";
    expect(await show(`${hit("hit", "distance", "time")}, self:sweep(1, 0)`, { before })).toBe(
      "nil 4.5 0 -1 0 3.75 0.5 nil",
    );
    const shapes = ["circle(1)", "box(2, 4)", "capsule(1, 6)"].map(
      (shape) => `world.sweep(${shape}, 0, 0, 0, 20).distance`,
    );
    expect(await show(shapes.join(", "))).toBe("9 8 7");
  });

  test("a solid that stands for an entity names it once, and never meets that entity", async () => {
    const solids = (world) =>
      new Solids([...world.query(Thing)].map(([tag, { x, y }]) => ({ shape: boxShape(1, 1), x, y, tag })));
    const before = "self:move_to(-7, 0) local hit = self:sweep(0, -9) self:move_to(-7, -5)";
    const own = { ...binding, solids, entityOfSolid: (_world, { tag }) => tag };
    expect(await show("hit.other.name, #self:collisions()", { before, binding: own })).toBe("Player 1 1");
  });
});

test("a game adds its own properties and methods, and its own clock", async () => {
  let facing = 1;
  const own = {
    tick: () => 99,
    properties: {
      facing: {
        get: () => facing,
        set(_world, _entity, value) {
          facing = value.number(0);
        },
      },
    },
    methods: {
      say: (_world, _entity, args) =>
        `${args.text(0)}/${args.boolean(1)}/${args.number(2, 5)}/${args.has(3)}`,
      same: (_world, _entity, args) => ({ entity: args.entity(0) }),
    },
  };
  const options = { before: "self.facing = -self.facing", binding: own };
  expect(
    await show(
      "self.facing, self:say('hi', true), self:same(self) == self, world.tick, #world.entities()",
      options,
    ),
  ).toBe("-1 hi/true/5/false true 99 3");
  await expect(loadWith({}, { methods: { move() {} } })).rejects.toThrow(
    'adds "move", which entities already have',
  );
});

test.each([
  ["return self.nmae", 'this entity has no "nmae"; did you mean "name"?'],
  ["self.chrage = 1", 'this entity has no "chrage"; did you mean "charge"?'],
  ["self.velocity = 1", "a variable must be declared in vars"],
  ["self.x = 1", '"x" cannot be assigned; use move or move_to'],
  ["self.charge = 'full'", "charge must be a number, not text"],
  ["self.charge = 0/0", "charge must be a finite number, not NaN"],
  ["self:move(1, 1/0)", "argument 2 of move must be a finite number, not infinity"],
  ["self:move(1)", "argument 2 of move must be a number, not nil"],
  ["self.move(1, 1)", "call move with a colon"],
  ["return self[1]", "named by text, not by a number"],
  ["world.entities('runner')[1]:move(1, 0)", "only its player can move a runner"],
  ["self:remove() return self.x", 'cannot use "x" of an entity that was removed'],
  ["world.sweep(1, 0, 0, 1, 1)", "argument 1 of sweep must be a circle, a box or a capsule, not a number"],
  ["circle(-1)", "radius is -1"],
  ["return world.tik", '"world.tik" is not defined; did you mean "tick"?'],
  ["return math.flor(1)", 'did you mean "floor"?'],
])("%s is a fault at its line", async (body, message) => {
  const fault = await faultOf(body, { vars: "charge = int(0, 9)" });
  expect(fault).toMatch(/^turret\.lua:3: /);
  expect(fault).toContain(message);
});

test.each([
  ["return self.name", "name"],
  ["return self.x", "position"],
  ["self.animation = 'a'", "setAnimation"],
  ["self:move_to(0, 0)", "moveTo"],
  ["self:add_child('a')", "addChild"],
  ["self:remove()", "remove"],
  ["self:damage(1)", "damage"],
  ["world.sweep(circle(1), 0, 0, 1, 1)", "solids"],
])("%s names what the game's binding lacks", async (body, needed) => {
  expect(await faultOf(body, { binding: {} })).toContain(`its script binding lacks "${needed}"`);
});

test("a hook may not hand NaN to the game", async () => {
  const { call, faults } = open(
    await loadWith({ "turret.lua": "\nreturn { run = function() return 0/0 end }" }),
  );
  expect([call("run"), faults()]).toEqual([undefined, ["turret.lua:2: run returned NaN"]]);
});
