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

const seeds = process.env.SOAK ? [1, 2, 3, 4, 5] : [1];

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

test("when UDP is blocked, play moves to the socket before the player could notice", () => {
  const match = testMatch(game, { players: 1, bots: 1, link: { rttMs: 40, reliable: true } });
  const [client] = match.clients;
  const datagrams = client.addLink({ rttMs: 40 }, "rtc");
  client.hold({ special: true });
  match.run(300);
  datagrams.blocked = true;
  for (let tick = 0; tick < 120; tick++) {
    match.run();
    expect([tick, client.guest.match.waiting, match.world.player(0).input.special]).toEqual([
      tick,
      false,
      true,
    ]);
  }
  expect(client.member.session.active.link.kind).toBe("ws");
});

test("a player whose snapshots stop lets go of everything, though their packets still arrive", () => {
  const match = testMatch(game, { players: 1, bots: 1, link: { rttMs: 40 } });
  const [client] = match.clients;
  client.hold({ special: true });
  match.run(60);
  client.links[0].down.conditions = { loss: 1 };
  match.run(90);
  expect(match.world.player(0).input.special).toBe(false);
  client.setLink({ rttMs: 40 });
  match.run(60);
  expect(match.world.player(0).input.special).toBe(true);
});

test("a round trip that rises and falls, as on busy Wi-Fi, never stops snapshots for a second", () => {
  for (let seed = 1; seed <= (process.env.SOAK ? 12 : 1); seed++) {
    const match = testMatch(game, { players: 1, bots: 1, link: { rttMs: 40, reliable: true }, seed });
    const [client] = match.clients;
    client.addLink({ rttMs: 40 }, "rtc");
    client.autoplay();
    const [periodTicks, riseMs] = [45 + (seed % 6) * 15, 130 + (seed % 4) * 75];
    let oldest = 0;
    for (let tick = 0; tick < 1800 && !match.result; tick++) {
      client.setLink({ rttMs: 40 + (riseMs * (tick % periodTicks)) / periodTicks });
      match.run();
      oldest = Math.max(oldest, match.world.tick - client.guest.match.receiver.newest.tick);
    }
    expect(oldest, `seed ${seed}`).toBeLessThan(60);
  }
});
