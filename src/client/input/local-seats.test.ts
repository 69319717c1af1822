import { expect, test } from "vitest";
import { LocalSeats } from "./local-seats.ts";

function seated(yours, pads = []) {
  const seats = new LocalSeats(() => ["right", "left"]);
  seats.setPads(pads);
  seats.follow(yours, true);
  return seats;
}
const devices = (seats, yours) => yours.map((seat) => seats.deviceOf(seat));
const [first, second] = [
  { index: 0, id: "Acme" },
  { index: 1, id: "Bolt" },
];

test("the arrows are the first player's, and gamepads come before the other half", () => {
  expect(devices(seated([2, 0, 5, 1], [second]), [2, 0, 5, 1])).toEqual(["right", 1, "left", undefined]);
});

test("a new gamepad takes a seat that has no device, then one whose keys were never pressed, and no other", () => {
  const seats = seated([0, 1, 2]);
  seats.claim("right");
  seats.setPads([first, second, { index: 2, id: "Acme" }]);
  expect([0, 1, 2].map((index) => seats.claim(index))).toEqual([2, 1, undefined]);
});

test("a gamepad that comes back under another index has its seat again", () => {
  const seats = seated([0, 1, 2], [first, second]);
  seats.setPads([]);
  expect(devices(seats, [1, 2])).toEqual([undefined, undefined]);
  seats.setPads([
    { ...second, index: 0 },
    { ...first, index: 3 },
  ]);
  expect(devices(seats, [1, 2])).toEqual([3, 0]);
});

test("devices get seats in the order in which they asked, once each, and four at most", () => {
  const seats = seated([0], [first, second]);
  expect(seats.claim("left")).toBeUndefined();
  expect(["left", 1, 1, 0, undefined].map((device) => seats.expect(device))).toEqual([
    true,
    true,
    false,
    true,
    false,
  ]);
  seats.follow([0, 4], false);
  seats.follow([0, 4, 2], true);
  expect(devices(seats, [0, 4, 2])).toEqual(["right", "left", 1]);
  expect([seats.claim(0), seats.expect(0)]).toEqual([undefined, true]);
});

test("a lone player keeps the device last used, from the title on", () => {
  const seats = seated([], [first]);
  seats.use(0);
  seats.enter();
  seats.follow([3], true);
  expect([seats.deviceOf(3), seats.claim("right")]).toEqual([0, undefined]);
  seats.use("right");
  expect(seats.deviceOf(3)).toBe("right");
});

test("a reloaded page gives each seat the device that it had", () => {
  const before = seated([0, 1], [first]);
  before.claim("left");
  before.claim(0);
  const after = seated([], [first]);
  after.enter(JSON.parse(JSON.stringify(before)));
  after.follow([0, 1], true);
  expect(devices(after, [0, 1])).toEqual([0, "left"]);
});
