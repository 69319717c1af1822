import { testMatch, withContent } from "trifulca/testing";
import { expect, test } from "vitest";
import brawl from "../games/brawl/rules/index.ts";

const game = await withContent(brawl, new URL("../games/brawl/content", import.meta.url));
const LINK = { rttMs: 200, jitterMs: 30, loss: 0.1 };

/** Whether the host's state is reaching the client again, and the client's inputs the host. */
function isHealed(match, client) {
  const heard = match.host.match.inputs.get(client.seats[0]).heardAtTick;
  return match.world.tick - client.guest.match.receiver.newest.tick < 15 && match.world.tick - heard < 15;
}

const seeds = [1, 2, 3, 4, 5];

test.each([
  ["datagrams", [LINK]],
  ["a reliable link", [{ ...LINK, loss: 0, reliable: true }]],
  ["both", [{ ...LINK, reliable: true }, LINK]],
])("a blackout of five seconds on %s heals within a second of its end", (_, [first, second]) => {
  const healTicks = seeds.map((seed) => {
    const match = testMatch(game, { players: 2, bots: 2, link: first, seed });
    const [client, other] = match.clients;
    if (second) client.addLink(second);
    client.autoplay();
    match.run(300);
    for (const link of client.links) link.blocked = true;
    const before = other.stats.snapshots;
    match.run(300);
    expect(other.stats.snapshots - before).toBeGreaterThan(60);
    for (const link of client.links) link.blocked = false;
    const ticks = match.runUntil(() => isHealed(match, client));
    match.run(180);
    expect(client.world.tick).toBeGreaterThan(match.world.tick);
    expect([client.stats.desyncs, client.endReason]).toEqual([0, undefined]);
    return ticks;
  });
  expect(Math.max(...healTicks)).toBeLessThanOrEqual(60);
});

test("a match goes on without a desync while its datagram link comes and goes", () => {
  const match = testMatch(game, { players: 2, bots: 2, link: { ...LINK, reliable: true } });
  const links = match.clients.map((client) => client.addLink(LINK));
  for (const client of match.clients) client.autoplay();
  for (let spell = 0; spell < 24; spell++) {
    for (const link of links) link.blocked = spell % 2 === 1;
    match.run(40 + ((spell * 37) % 120));
  }
  for (const { stats, endReason, member } of match.clients) {
    expect([stats.desyncs, endReason]).toEqual([0, undefined]);
    expect(member.session.epoch).toBeGreaterThan(12);
  }
});
