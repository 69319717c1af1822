import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";

function room(balanceMs, roundTrips, loss = 0) {
  const match = testMatch(tagGame({ sync: { balanceMs, rate: 60 } }), { players: 0 });
  for (const rttMs of roundTrips) match.join({ link: { rttMs, loss } });
  match.run(360);
  /** From a tick on the host to the earliest tick that each player's answer to it can affect. */
  const reactions = () =>
    match.clients.map(({ world, guest }) => world.tick - guest.match.receiver.newest.tick);
  return { match, reactions, spread: () => Math.max(...reactions()) - Math.min(...reactions()) };
}

test("balancing gives a near player the reaction time of a far one", () => {
  expect(room(0, [20, 90, 160]).spread()).toBeGreaterThanOrEqual(8);
  expect(room(200, [20, 90, 160]).spread()).toBeLessThanOrEqual(1);
});

test("nobody is delayed past the cap", () => {
  expect(room(50, [20, 400]).match.clients.map(({ member }) => member.holdBackMs)).toEqual([50, 0]);
});

test("the delay changes at most every ten seconds, and loses nothing when it does", () => {
  const { match } = room(200, [20, 100], 0.1);
  const [near, far] = match.clients;
  for (const client of match.clients) client.autoplay();
  const changedAt = [];
  for (let tick = 0; tick < 3600; tick++) {
    if (tick % 100 === 0) far.setLink({ rttMs: 40 + ((tick * 7) % 1900) / 10 });
    const before = near.member.holdBackMs;
    match.run();
    if (near.member.holdBackMs !== before) changedAt.push(tick);
  }
  expect(changedAt.length).toBeGreaterThanOrEqual(5);
  expect(
    Math.min(...changedAt.slice(1).map((tick, index) => tick - changedAt[index])),
  ).toBeGreaterThanOrEqual(600);
  expect([near.stats.desyncs, near.endReason]).toEqual([0, undefined]);
});
