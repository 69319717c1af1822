import { expect, test } from "vitest";
import dash from "../../../test/games/dash/rules.ts";
import { SENT_BACK } from "../../protocol/sent-back.ts";
import { TICKET_MS } from "./door.ts";
import { LEASE_MS } from "./hub.ts";
import { pass, testNodes } from "./nodes.fixture.ts";

test("a ticket that is not used in time is void, and its room is free again", async () => {
  const { nodes, ticketFor } = await testNodes(dash);
  const { ticket, node } = await ticketFor("LATE");
  await pass(TICKET_MS - 1);
  expect(await nodes[1].cluster.holderOf("dash/LATE")).toBe(node.cluster.id);
  await pass(1);
  expect(() => node.door.redeem(ticket)).toThrow("The ticket has been used, or is too old.");
  expect(await nodes[1].cluster.holderOf("dash/LATE")).toBeUndefined();
});

test("a room opens on the least loaded node that takes any, and a burst is spread out", async () => {
  const { nodes, ticketFor } = await testNodes(dash);
  const loads = [0.5, 0.1, 0.3];
  for (const [index, { rooms }] of nodes.entries())
    Object.defineProperty(rooms, "load", { get: () => loads[index] });
  let count = 0;
  const nextHost = async () => nodes.indexOf((await ticketFor(`R${count++}`)).node);
  await pass(2000);
  expect(await nextHost()).toBe(1);
  // The others have yet to hear of this, and are refused.
  nodes[1].rooms.isDraining = true;
  expect(await nextHost()).toBe(2);

  nodes[1].rooms.isDraining = false;
  loads.fill(0.1);
  await pass(20_000);
  const hosts = await Promise.all(Array.from({ length: 9 }, nextHost));
  expect(hosts.sort()).toEqual([0, 0, 0, 1, 1, 1, 2, 2, 2]);
});

test("a node that is cut off ends the match whose players it has lost too, and keeps the one that it still hears", async () => {
  const { nodes, reports, enter } = await testNodes(dash, { count: 1 });
  const [lost, heard] = [
    [await enter("LOST"), await enter("LOST")],
    [await enter("KEPT"), await enter("KEPT")],
  ];
  await pass(1000);
  nodes[0].faults.isCutOff = true;
  for (const { client } of lost) client.setLink({ loss: 1 });
  await pass(LEASE_MS + 1000);
  expect(reports).toMatchObject([{ participants: [{ outcome: "abandoned" }, { outcome: "abandoned" }] }]);
  heard[1].client.hold({ go: true });
  await pass(1000);
  expect(reports[1].participants).toMatchObject([{ seat: 1, outcome: "win" }, { outcome: "loss" }]);
});

test("a room that another node has opened meanwhile only finishes its match", async () => {
  const { nodes, enter } = await testNodes(dash, { count: 2 });
  nodes[0].rooms.isDraining = true;
  const [ana] = [await enter("TWICE"), await enter("TWICE")];
  nodes[0].rooms.isDraining = false;
  nodes[1].faults.isCutOff = true;
  await pass(LEASE_MS + 2000);
  expect([ana.node, (await enter("TWICE")).node].map((node) => nodes.indexOf(node))).toEqual([1, 0]);
  nodes[1].faults.isCutOff = false;
  await pass(2000);
  ana.client.hold({ go: true });
  await pass(7000);
  expect([ana.client.room.phase, ana.client.endReason]).toEqual(["finished", SENT_BACK.restart]);
});
