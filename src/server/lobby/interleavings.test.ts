import fc from "fast-check";
import { expect, test } from "vitest";
import { pass, testLobby } from "./lobby.fixture.ts";

const NAMES = ["Ana", "Ben", "Cy", "Dee"];
const NODES = 2;

const answer = (type, list) => (page, step) => {
  const invitations = page.yours[list];
  page.tell({ type, invitation: invitations[step.other % invitations.length]?.id ?? "none" });
};
const REQUESTS = {
  invite: (page, { other, game }) => page.tell({ type: "invite", to: `id-${NAMES[other]}`, game }),
  accept: answer("accept", "received"),
  decline: answer("decline", "received"),
  cancel: answer("cancel", "sent"),
  search: (page, { game }) => page.tell({ type: "search", game }),
  stopSearch: (page) => page.tell({ type: "stopSearch" }),
  createRoom: (page, { game }) => page.tell({ type: "createRoom", game }),
  leaveRoom: (page) => page.tell({ type: "leaveRoom" }),
};
const often = ["invite", "invite", "accept", "accept", "search", "leaveRoom"];
const step = fc.record({
  what: fc.constantFrom(...Object.keys(REQUESTS), ...often, "open", "close", "enter"),
  who: fc.nat(NAMES.length - 1),
  other: fc.nat(NAMES.length - 1),
  game: fc.constantFrom("duel", "duel", "party"),
  thenMs: fc.constantFrom(0, 0, 0, 0, 10, 30, 100, 1500),
});

/** Each room's users, read from the rooms themselves. */
function seated(servers) {
  return servers.flatMap(({ rooms }) =>
    [...rooms.rooms.values()].flatMap(({ host, address }) =>
      [...host.members].filter(({ session }) => !session.ending).map(({ user }) => ({ user, ...address })),
    ),
  );
}

test("however requests interleave on two processes, nobody is in two rooms and nothing is left behind", async () => {
  let matches = 0;
  const steps = fc.array(step, { minLength: 30, maxLength: 70 });
  const property = fc.asyncProperty(steps, fc.nat(), async (steps, seed) => {
    const { open, enter, stored, stop, servers, held } = await testLobby({ nodes: NODES, seed });
    const visitors = servers.map((_, node) => open(undefined, node));
    const tabs = NAMES.map((name, index) => [open(name, index % NODES)]);
    const clients = new Map();
    try {
      await pass(200);
      for (const step of steps) {
        const { what, who, other } = step;
        const page = tabs[who][other % tabs[who].length];
        if (what === "open" || !page) tabs[who].push(open(NAMES[who], other % NODES));
        else if (what === "close") tabs[who].shift().close();
        else if (what !== "enter") REQUESTS[what](page, step);
        else {
          const seat = seated(servers).find(({ user }) => user === page.id);
          const key = JSON.stringify(seat);
          if (seat && !clients.has(key)) clients.set(key, await enter(NAMES[who], seat));
        }
        if (step.thenMs > 0) await pass(step.thenMs);
        if (step.thenMs < 1000) continue;
        const users = seated(servers).map(({ user }) => user);
        expect(users).toEqual([...new Set(users)]);
      }

      // Once it has settled, every page knows what is so, and has had an answer to each request.
      await pass(7000);
      for (const page of tabs.flat()) page.tell({ type: "stopSearch" });
      await pass(7000);
      const seats = seated(servers);
      const online = NAMES.filter(
        (name, who) => tabs[who][0] || seats.some(({ user }) => user === `id-${name}`),
      );
      for (const page of [...visitors, ...tabs.flat()]) {
        expect(Object.keys(page.whereabouts).sort()).toEqual(online);
        expect(new Set([...page.rooms.values()].map(({ code }) => code))).toEqual(
          new Set(seats.map(({ code }) => code)),
        );
        expect(page.of("reply")).toHaveLength(page.lastId);
        if (page.id)
          expect(seats.filter(({ user }) => user === page.id).map(({ code }) => code)).toEqual(
            [page.yours.room?.code ?? []].flat(),
          );
      }
      matches += servers[0].codes.size + servers[1].codes.size;

      for (const page of tabs.flat()) page.close();
      for (const client of clients.values()) client.vanish();
      await pass(125_000);
      expect(await stored()).toMatchObject({ users: [], rooms: [] });
      expect([seated(servers), held.size]).toEqual([[], 0]);
      for (const { people, rooms } of visitors) expect([people.size, rooms.size]).toEqual([0, 0]);
    } finally {
      stop();
    }
  });
  const numRuns = process.env.SOAK ? 1000 : 30;
  await fc.assert(property, { numRuns });
  expect(matches).toBeGreaterThan(2 * numRuns);
}, 1_800_000);
