import { choices } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { Random } from "../sim/random.ts";

const picks = choices("pick", { hat: { label: "Hat", min: 0, max: 9 } });
const crowd = (bots) =>
  testMatch(tagGame({ players: { min: 2, max: 200 }, picks }), { players: 1, bots, gather: true });

test("what a newcomer costs each client does not grow with the room", () => {
  const costAmong = (bots) => {
    const match = crowd(bots);
    const before = match.clients[0].stats.downBytes;
    match.join();
    match.run(10);
    return match.clients[0].stats.downBytes - before;
  };
  expect(costAmong(150)).toBeLessThan(costAmong(10) + 20);
});

test("through comings, goings and picks, every client knows the seats as the host does", () => {
  const match = crowd(6);
  const random = new Random(1);
  for (let step = 0; step < 120; step++) {
    const client = random.pick(match.clients.filter(({ endReason }) => !endReason));
    if (random.chance(0.3)) match.join();
    else if (random.chance(0.25) && client !== match.clients[0]) client.leave();
    else client.ask({ type: "pick", seat: client.seats[0], picks: { hat: random.int(0, 9) } });
    match.run(12);
    for (const { room, endReason } of match.clients)
      if (!endReason) expect(room.seats).toEqual(match.host.status().seats);
  }
  expect(match.host.status().seats.length).toBeGreaterThan(12);
});
