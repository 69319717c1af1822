import { expect, test } from "vitest";
import { countDatagram, RightOfWay } from "./right-of-way.ts";

test("other work waits only while datagrams are left unread, and never for more than eight turns", () => {
  const way = new RightOfWay();
  const turn = (count) => {
    for (let read = 0; read < count; read++) countDatagram();
    return way.mustYield();
  };
  expect([0, 31, 32, 31].map(turn)).toEqual([false, false, true, false]);
  expect(Array(10).fill(32).map(turn)).toEqual([...Array(8).fill(true), false, true]);
});
