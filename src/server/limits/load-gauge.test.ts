// A gate in virtual time, on a machine that is imitated: each tick of a room moves the clock on by its cost.
import { expect, onTestFinished, test, vi } from "vitest";
import { TICK_MS } from "../../sim/sync-settings.ts";
import { AddressRooms } from "./address-rooms.ts";
import { ClientAddresses } from "./client-address.ts";
import { RoomGate } from "./room-gate.ts";

/** `roomMs` is a room's tick on a core of its own, `otherMs` the rest of the loop's work in a tick, and `slowdown` others' doing. */
function testNode(given = {}) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const machine = { roomMs: 0.1, otherMs: 0, slowdown: 1, memory: 0.1, mostLoad: 1, ...given };
  const totals = { activeMs: 0, cpuMs: 0 };
  const usage = () => ({ ...totals, atMs: performance.now(), memory: machine.memory });
  const gate = new RoomGate(usage, machine.mostLoad, new AddressRooms(new ClientAddresses(), 1));
  const rooms = [];
  const work = (cpuMs) => {
    totals.cpuMs += cpuMs;
    totals.activeMs += cpuMs * machine.slowdown;
    return cpuMs * machine.slowdown;
  };
  return Object.assign(machine, {
    gate,
    rooms,
    /** Returns how many were let in. */
    open(count, { phase = "playing", turns = false } = {}) {
      let opened = 0;
      for (; opened < count && gate.hasSpace; opened++) {
        rooms.push({ host: { phase } });
        gate.opened(rooms.at(-1), { loaded: { game: { sync: { turns } } } });
      }
      return opened;
    },
    close(count) {
      for (const room of rooms.splice(0, count)) gate.closed(room);
    },
    run(seconds) {
      for (const endMs = performance.now() + seconds * 1000; performance.now() < endMs; ) {
        const playing = rooms.filter(({ host }) => host.phase === "playing").length;
        const tickMs = work(playing * machine.roomMs);
        gate.ticked(tickMs);
        vi.advanceTimersByTime(Math.max(TICK_MS, tickMs + work(machine.otherMs)));
      }
    },
    /** Opens rooms at this rate, as far as it may. */
    press(perSecond, seconds) {
      for (let tenth = 0; tenth < seconds * 10; tenth++) {
        machine.open(perSecond / 10);
        machine.run(0.1);
      }
    },
    /** The share of a tick's time that its rooms take. */
    demand: () => (rooms.length * machine.roomMs * machine.slowdown) / TICK_MS,
  });
}

function warmNode(given) {
  const node = testNode({ ...given, otherMs: 10 });
  node.run(60);
  node.otherMs = 0;
  node.run(10);
  return node;
}

test.each([0.04, 0.1, 0.3, 0.6])(
  "rooms of %d ms a tick are let in until the core is nearly used, and no further",
  (roomMs) => {
    const node = warmNode({ roomMs });
    node.press(10, 60);
    expect(node.demand()).toBeGreaterThan(0.6);
    expect(node.demand()).toBeLessThan(0.95);
    expect(() => node.gate.checkSpace()).toThrow(
      expect.objectContaining({ statusCode: 503, message: expect.stringMatching(/too busy/) }),
    );
  },
);

test("a hundred matches that a core can carry get in at once, though a new process runs them at half speed", () => {
  const node = testNode({ roomMs: 0.2, otherMs: 4 });
  node.press(30, 3.4);
  expect(node.rooms.length).toBe(102);
  node.run(3);
  node.roomMs = 0.1;
  node.run(60);
  node.close(102);
  node.run(1);
  node.press(30, 3.4);
  expect(node.rooms.length).toBe(102);
});

test("a new process on a busy machine takes two dozen rooms, though its first matches cost fifty times the usual", () => {
  const node = testNode({ roomMs: 5, slowdown: 4 });
  node.open(2);
  node.run(2);
  for (let second = 0; second < 11; second++) {
    expect(node.open(2)).toBe(2);
    node.run(1);
    node.roomMs *= 0.7;
  }
});

test("a process that gets a tenth of a core takes two dozen too", () => {
  const node = testNode({ roomMs: 3, slowdown: 10 });
  node.press(10, 1);
  node.run(15);
  expect(node.open(14)).toBe(14);
});

test("a few rooms that each cost much fill a node, once that has lasted", () => {
  const node = warmNode({ roomMs: 2.4 });
  node.open(5);
  node.run(10);
  expect(node.open(1)).toBe(0);
});

test("rooms that have yet to cost anything count for what they will", () => {
  const node = warmNode();
  node.open(60);
  node.run(5);
  const before = node.gate.load;
  expect(node.open(1000, { phase: "waiting" })).toBeLessThan(70);
  expect(node.gate.load).toBeGreaterThan(before + 0.4);
  node.run(10);
  expect(node.open(1)).toBe(0);
  node.run(6);
  expect(node.gate.load).toBeCloseTo(before, 1);
});

test("a burst on an empty node is bounded, and turn-based rooms count for little", () => {
  const node = testNode();
  expect(node.open(2000, { phase: "waiting" })).toBeLessThan(250);
  node.close(2000);
  expect(node.open(2000, { phase: "waiting", turns: true })).toBe(2000);
});

test.each(["roomMs", "otherMs"])("one stall of seconds in %s refuses nothing", (key) => {
  const node = warmNode();
  node.open(80);
  node.run(10);
  const usual = node[key];
  node[key] = key === "roomMs" ? 50 : 4000;
  node.run(0.01);
  node[key] = usual;
  for (let step = 0; step < 50; step++) {
    expect(node.gate.hasSpace).toBe(true);
    node.run(0.25);
  }
});

test("a full node opens again only once it has clearly more space", () => {
  const node = warmNode();
  node.press(10, 30);
  node.close(5);
  node.run(20);
  expect([node.gate.load < 1, node.gate.hasSpace]).toEqual([true, false]);
  node.close(20);
  expect(node.gate.hasSpace).toBe(true);
});

test("a machine that is busy with others takes a first few rooms, and not the many that it would take alone", () => {
  const node = warmNode({ roomMs: 0.3, slowdown: 8 });
  node.press(10, 60);
  expect(node.rooms.length).toBeGreaterThan(16);
  expect(node.rooms.length).toBeLessThan(35);
});

test.each([
  ["an event loop that is busy with other work", { otherMs: TICK_MS }, { otherMs: 0 }],
  ["memory that is nearly used", { memory: 0.9 }, { memory: 0.5 }],
])("%s refuses all but a few rooms, while it lasts", (_, bad, good) => {
  const node = Object.assign(warmNode(), bad);
  node.run(3);
  expect(node.gate.load).toBeLessThan(0.2);
  node.run(10);
  expect(node.open(100)).toBe(4);
  Object.assign(node, good).run(4);
  expect(node.open(20)).toBe(20);
});

test("the limit can be lowered", () => {
  const node = warmNode({ mostLoad: 0.5 });
  node.press(10, 30);
  expect(node.demand()).toBeCloseTo(0.35, 1);
});
