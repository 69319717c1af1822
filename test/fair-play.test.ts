import { defineGame } from "trifulca";
import { testMatch } from "trifulca/testing";
import { describe, expect, test, vi } from "vitest";
import tag from "../examples/tag/rules.ts";
import { matchMessage, ORDER_MESSAGE } from "../src/room/payload-header.ts";
import { Roll } from "../src/room/roll.ts";
import { NIM, nim, Pile, Take } from "./nim.fixture.ts";

const hashOf = ({ world }) => world.state.hash("shared");
const outcomes = ({ participants }) =>
  participants.map(({ name, outcome, forfeited }) => [name, outcome, forfeited]);
const SECOND_FORFEITS = [
  ["Player 1", "win", false],
  ["Player 2", "loss", true],
];

describe("offences", () => {
  test.each([
    [
      "a move out of turn",
      "moves that are not allowed",
      (guest) => guest.sendCommand(Take({ count: 1 }), 0, () => {}),
    ],
    [
      "a command for another seat",
      "a seat that is not yours",
      (guest) => guest.sendCommand(Take({ count: 1 }), 1, () => {}),
    ],
    [
      "a request for another seat",
      "a seat that is not yours",
      (guest) => guest.ask({ type: "removeSeat", seat: 0 }),
    ],
  ])("%s changes nothing, and keeping at it forfeits", (_, reason, offend) => {
    const match = testMatch(nim);
    const [, cheat] = match.clients;
    const before = hashOf(match);
    function tryTimes(count) {
      for (let done = 0; done < count; done++) {
        offend(cheat.guest);
        match.run(3);
      }
    }
    tryTimes(8);
    expect([hashOf(match), cheat.endReason]).toEqual([before, undefined]);
    tryTimes(20);
    expect(cheat.endReason).toContain(reason);
    expect(outcomes(match.reports[0])).toEqual(SECOND_FORFEITS);
  });

  test("a slip every few seconds is never punished", () => {
    const match = testMatch(defineGame({ ...NIM, wakeTick: undefined, systems: [] }));
    for (let count = 0; count < 60; count++) {
      match.clients[1].guest.sendCommand(Take({ count: 1 }), 0, () => {});
      match.run(300);
    }
    expect(match.clients[1].endReason).toBeUndefined();
  });

  test("a value outside its field never reaches the rules", () => {
    const match = testMatch(nim);
    const writer = matchMessage(ORDER_MESSAGE, 1);
    // Its own first seat, a command, the first kind, and a count of 0.
    writer.unsigned(0);
    writer.flag(true);
    writer.unsigned(0);
    writer.flag(true);
    writer.bits(0, 2);
    const hear = vi.spyOn(match.clients[0].guest.desk, "hear");
    const apply = vi.spyOn(Take.rules, "apply");
    match.clients[0].guest.session.sendMessage(writer.toBytes());
    match.run(10);
    expect(hear).toHaveBeenCalledWith({ type: "answer", number: 0, refusal: "take.count is out of range." });
    expect(apply).not.toHaveBeenCalled();
  });

  test("packets that are sent again do nothing", () => {
    const match = testMatch(nim);
    const [ana, ben] = match.clients;
    const { link } = ana.guest.session.active;
    const sent = vi.spyOn(link, "send");
    ana.command(Take({ count: 1 }));
    match.run(5);
    ben.command(Take({ count: 1 }));
    match.run(5);
    for (const [packet] of [...sent.mock.calls]) link.send(packet);
    match.run(30);
    expect(match.world.get(match.world.root, Pile)).toMatchObject({ sticks: 19, turn: 0 });
  });

  test("a clock that runs fast moves nobody, and is put out in the end", () => {
    const match = testMatch(
      defineGame({ ...tag, result: undefined, sync: { ...tag.sync, predict: "none" } }),
    );
    const [, cheat] = match.clients;
    const { clock } = cheat.guest.match;
    cheat.guest.match.leadTicks = () => Infinity;
    clock.advance = () => (clock.position = match.world.tick + 600);
    match.run(5);
    cheat.hold({ dash: true });
    match.run(60);
    expect([match.world.player(1).input.dash, cheat.endReason]).toEqual([false, undefined]);
    match.runUntil(() => cheat.endReason, 40 * 60);
    expect(cheat.endReason).toContain("running ahead");
  });

  test.each(["none", "own", "world"])(
    "a host that runs slow puts nobody out, with prediction of %s",
    (predict) => {
      const match = testMatch(defineGame({ ...tag, result: undefined, sync: { ...tag.sync, predict } }));
      const tick = match.host.tick.bind(match.host);
      let turns = 0;
      match.host.tick = (nowMs) => turns++ % 3 === 0 && tick(nowMs);
      match.run(60 * 60);
      expect(match.clients.map(({ endReason }) => endReason)).toEqual([undefined, undefined]);
      match.clients[1].hold({ dash: true });
      match.runUntil(() => match.world.player(1).input.dash, 240);
    },
  );
});

describe("results", () => {
  test("a player who stays away past the grace loses, and one who is back in time does not", () => {
    const match = testMatch(defineGame({ ...NIM, wakeTick: undefined, systems: [] }));
    const [ana, ben] = match.clients;
    ben.setLink({ loss: 1 });
    match.run(20 * 60);
    // Nor can the match be called off meanwhile.
    ana.ask({ type: "setup" });
    ben.addLink({});
    match.run(15 * 60);
    expect(match.reports).toEqual([]);
    ben.setLink({ loss: 1 });
    expect(match.runUntil(() => match.result) / 60).toBeCloseTo(30, -0.5);
    expect(outcomes(match.reports[0])).toEqual(SECOND_FORFEITS);
  });

  test("a match that is cut short is abandoned, and reported once", () => {
    const match = testMatch(nim);
    match.host.close("The server has stopped.");
    match.host.close("Again.");
    expect(
      match.reports.map(({ finished, participants }) => [
        finished,
        participants.map(({ outcome }) => outcome),
      ]),
    ).toEqual([[false, ["abandoned", "abandoned"]]]);
  });

  test("a place goes to whoever held the seat when the match was decided", () => {
    const roll = new Roll();
    for (const [seat, name] of ["Ana", "Ben", "Cai"].entries()) roll.enter({ seat, name, bot: false }, 1);
    roll.leave(2, 50);
    roll.leave(0, 110);
    roll.enter({ seat: 0, name: "Late", bot: false }, 120);
    const all = roll.participants({ places: [[0], [1]], decidedTick: 100 }, 200);
    expect(all.map(({ name, outcome, place }) => [name, outcome, place])).toEqual([
      ["Ana", "win", 1],
      ["Ben", "loss", 2],
      ["Cai", "loss", 3],
    ]);
  });
});

describe("chat", () => {
  function room() {
    const match = testMatch(nim);
    match.join({ seats: 0 });
    match.runUntil(() => match.clients[2].room);
    const heard = match.clients.map(({ guest }) => (guest.onChat = vi.fn()));
    function say(index, request) {
      match.clients[index].guest.chat(request);
      match.run(4);
    }
    return { say, heard: (index) => heard[index].mock.calls.map(([news]) => news) };
  }

  test("a line reaches everyone as typed, under its writer's name whatever it claims", () => {
    const { say, heard } = room();
    const text = `<b>"hi"</b> 👩‍👩‍👧 שלום`;
    say(0, { type: "typing" });
    say(0, { type: "chat", text, name: "Player 2" });
    const line = { type: "chat", name: "Player 1", text };
    expect([heard(0), heard(2)]).toEqual([[line], [{ type: "typing", name: "Player 1" }, line]]);
  });

  test("a spectator, a long line and a flood each get a reason, and reach nobody", () => {
    const { say, heard } = room();
    say(2, { type: "chat", text: "Take two!" });
    say(0, { type: "chat", text: "x".repeat(301) });
    for (let count = 0; count < 6; count++) say(0, { type: "chat", text: "hi" });
    const notices = (index) => heard(index).flatMap(({ type, text }) => (type === "notice" ? text : []));
    expect([...notices(2), ...notices(0)]).toEqual([
      "Only players can write in a room.",
      "A message needs 1 to 300 characters.",
      "You are writing too fast. Wait a moment.",
    ]);
    expect(heard(1)).toHaveLength(5);
  });
});
