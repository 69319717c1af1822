import { hostRecord, int, message, string } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Runner, runnerOf, tagGame } from "../../test/tag.fixture.ts";

const Say = message("say", { text: string(20) });
const Said = message("said", { seat: int(0, 3), text: string(20) });
const Point = message("point", { at: int(0, 9999) }, { delivery: "newest" });
const Rename = hostRecord("rename", { seat: int(0, 3), label: string(20) }, (world, { seat, label }) => {
  world.get(runnerOf(world, seat), Runner).label = label;
});

function chatty(link = {}, sync = {}) {
  const host = (post) => ({
    onMessage(incoming, seat) {
      const say = incoming.as(Say);
      if (!say) return post.send(incoming, [1 - seat]);
      post.send(Said({ seat, text: say.text }));
      post.record(Rename({ seat, label: say.text }));
    },
  });
  const match = testMatch(tagGame({ messages: [Say, Said, Point], records: [Rename], host, sync }), {
    players: 2,
    link,
  });
  match.run(60);
  return match;
}

const received = (client, type) => client.messages.flatMap((one) => one.as(type) ?? []);
const BAD = { rttMs: 150, loss: 0.25, duplicates: 0.25, reordering: 0.25 };

test("reliable messages arrive once and in order, and can enter the world as records", () => {
  const match = chatty(BAD);
  const texts = Array.from({ length: 100 }, (_, line) => `línea ${line}`);
  for (const text of texts) {
    match.clients[1].send(Say({ text }));
    match.run(2);
  }
  match.run(300);
  for (const client of match.clients)
    expect(received(client, Said)).toEqual(texts.map((text) => ({ seat: 1, text })));
  const { world } = match.clients[0];
  expect(world.get(runnerOf(world, 1), Runner).label).toBe("línea 99");
});

test("newest messages may be lost, but never go backwards, and reach only the seats named", () => {
  const match = chatty(BAD);
  for (let at = 1; at <= 300; at++) {
    match.clients[0].send(Point({ at }));
    match.run();
  }
  match.run(60);
  const points = received(match.clients[1], Point).map(({ at }) => at);
  expect(points).toEqual([...new Set(points)].sort((a, b) => a - b));
  expect(points.length).toBeGreaterThan(60);
  expect(points.length).toBeLessThan(250);
  expect(match.clients[0].messages).toEqual([]);
});

test("a spectator gets what is sent to everyone, and is not heard", () => {
  const match = chatty();
  const spectator = match.join({ seats: 0 });
  match.run(30);
  spectator.send(Say({ text: "boo" }));
  match.clients[0].send(Say({ text: "hello" }));
  match.run(30);
  expect(received(spectator, Said)).toEqual([{ seat: 0, text: "hello" }]);
});

test("a string that a client makes too long reaches the game cut to its limit", () => {
  const match = chatty();
  const forged = Say({ text: "short" });
  forged.store.texts[0] = "x".repeat(5000);
  match.clients[0].send(forged);
  match.run(30);
  expect(received(match.clients[1], Said)).toEqual([{ seat: 0, text: "x".repeat(20) }]);
});

test("a flood of messages ends that one client", () => {
  const match = chatty();
  for (let count = 0; count < 3000; count++) match.clients[0].send(Say());
  match.run(120);
  expect(match.clients.map(({ endReason }) => endReason)).toEqual([
    expect.stringContaining("more than 120 a second"),
    undefined,
  ]);
});

test("a message that the game did not declare is named", () => {
  expect(() => chatty().clients[0].send(message("stray", {})())).toThrow(
    `"stray" is not among the game's messages`,
  );
});

test("a newcomer's first message is heard once they are in the world", () => {
  const heard = [];
  const host = () => ({ onMessage: (_, seat, world) => heard.push(world.player(seat)?.name) });
  const match = testMatch(tagGame({ messages: [Say], host }), { players: 2, link: { rttMs: 100 } });
  match.join({ name: "Late" }).send(Say());
  match.run(60);
  expect(heard).toEqual(["Late"]);
});

test("a newest message that could outgrow a datagram is refused when it is declared", () => {
  const declare = (length) => () =>
    message("long", { a: string(length), b: string(length) }, { delivery: "newest" });
  expect(declare(160)).not.toThrow();
  expect(declare(170)).toThrow("can take 1025 bytes");
});
