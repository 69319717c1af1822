import fc from "fast-check";
import { expect, test } from "vitest";
import { regionHolds } from "./region.ts";
import {
  at,
  expectTiling,
  frames,
  HD,
  isHeld,
  MERGE,
  OPTIONS,
  probes,
  runs,
  viewOf,
  worldAt,
} from "./split.fixture.ts";
import { SplitScreen } from "./split-screen.ts";

const place = fc.tuple(fc.integer({ min: -25, max: 25 }), fc.integer({ min: -15, max: 15 }));
const routes = fc.array(fc.array(place, { minLength: 4, maxLength: 4 }), { minLength: 2, maxLength: 5 });

/** Where everyone is, `legs` of the way along their routes. */
function along(routes, legs) {
  const leg = Math.min(2, Math.floor(legs));
  return at(
    ...routes.map((route) =>
      [0, 1].map((axis) => route[leg][axis] + (route[leg + 1][axis] - route[leg][axis]) * (legs - leg)),
    ),
  );
}

function distanceToSegment({ x, y }, { from, to }) {
  const [wide, high] = [to.x - from.x, to.y - from.y];
  const share = Math.max(
    0,
    Math.min(1, ((x - from.x) * wide + (y - from.y) * high) / (wide ** 2 + high ** 2)),
  );
  return Math.hypot(from.x + wide * share - x, from.y + high * share - y);
}

/**
 * The most that the picture changed at any probe, as a share of the screen's diagonal. A pixel may show a wholly
 * new place only if a divider has just crossed it, and then the change is how far that divider has gone.
 */
function change(before, after, frame) {
  const changes = probes(frame, 30).map((pixel) => {
    const [was, is] = [before, after].map(({ views }) => views.find((view) => regionHolds(view, pixel)));
    const [from, to] = [worldAt(was, frame, pixel), worldAt(is, frame, pixel)];
    const slid = Math.hypot(to.x - from.x, to.y - from.y) * is.camera.scale;
    const wiped = [before, after].map(({ dividers }) =>
      Math.min(...dividers.map((line) => distanceToSegment(pixel, line))),
    );
    return Math.min(slid, Math.max(...wiped));
  });
  return Math.max(...changes) / Math.hypot(frame.width, frame.height);
}

test("through splits and merges, at up to 120 units a second, regions tile the screen and hold their players", () => {
  fc.assert(
    fc.property(routes, frames, fc.boolean(), (routes, shape, framed) => {
      const frame = { ...shape, framing: framed ? { left: -5, right: 5, bottom: 0, top: 5 } : undefined };
      const screen = new SplitScreen(OPTIONS);
      for (let step = 0; step <= 90; step++) {
        const players = along(routes, step / 30);
        const split = screen.update(players, frame);
        expectTiling(split, frame);
        expect(players.filter((player) => !isHeld(split, frame, player))).toEqual([]);
      }
    }),
    runs(30),
  );
});

test("over random walks, neither picture nor divider moves by 4% of the screen in a frame", () => {
  const viewCounts = new Set();
  fc.assert(
    fc.property(routes, fc.boolean(), (routes, framed) => {
      const frame = { ...HD, framing: framed ? { left: -25, right: 25, bottom: -15, top: 15 } : undefined };
      const screen = new SplitScreen(OPTIONS);
      let before = screen.update(along(routes, 0), frame);
      let most = 0;
      for (let step = 1; step <= 720; step++) {
        const after = screen.update(along(routes, step / 240), frame);
        most = Math.max(most, change(before, after, frame));
        viewCounts.add(after.views.length);
        before = after;
      }
      expect(most).toBeLessThan(0.04);
    }),
    runs(12),
  );
  expect([...viewCounts]).toEqual(expect.arrayContaining([1, 2, 3]));
});

test("when players come, go and teleport, the views glide to a rest that holds them", () => {
  const casts = fc.array(fc.array(fc.option(place, { freq: 3 }), { maxLength: 4 }), {
    minLength: 4,
    maxLength: 4,
  });
  fc.assert(
    fc.property(casts, fc.boolean(), (casts, framed) => {
      // In slow motion a glide all but stops, and a jump would be as large as ever.
      const framing = framed ? { left: -9, right: 9, bottom: 0, top: 9 } : undefined;
      const frame = { ...HD, deltaSeconds: 1 / 1000, framing };
      const screen = new SplitScreen(OPTIONS);
      let before = screen.update([], frame);
      let players = [];
      let most = 0;
      for (const [index, cast] of casts.entries()) {
        // Places on this grid are far enough apart for a move to count as a teleport.
        players = cast.flatMap((spot, id) =>
          spot ? [{ id, x: spot[0] - (spot[0] % 3), y: spot[1] - (spot[1] % 3) }] : [],
        );
        for (let step = 0; step < (index === 3 ? 2600 : 250); step++) {
          const after = screen.update(players, frame);
          most = Math.max(most, change(before, after, frame));
          before = after;
        }
      }
      expect(most).toBeLessThan(0.04);
      expect(players.filter((player) => !isHeld(before, frame, player))).toEqual([]);
      expect(before.views.filter((view) => view.players.length === 0)).toHaveLength(
        players.length > 0 ? 0 : 1,
      );
    }),
    runs(8),
  );
});

test.each([MERGE, MERGE * 1.1])(
  "pacing to and fro at %f apart changes the number of views once at most",
  (apart) => {
    const screen = new SplitScreen(OPTIONS);
    screen.update(at([0, 0], [MERGE - 0.2, 0]), HD);
    const counts = Array.from(
      { length: 600 },
      (_, step) => screen.update(at([0, 0], [apart + 0.5 * Math.sin(step / 15), 0]), HD).views.length,
    );
    expect(counts.filter((count, step) => step > 0 && count !== counts[step - 1]).length).toBeLessThan(2);
  },
);

test("a divider fades in from nothing as two players walk apart", () => {
  const screen = new SplitScreen(OPTIONS);
  const opacities = Array.from(
    { length: 240 },
    (_, step) => screen.update(at([0, 0], [8 + step / 20, 0]), HD).dividers[0]?.opacity ?? 0,
  );
  const rises = opacities.slice(1).map((opacity, step) => opacity - opacities[step]);
  expect([opacities[0], Math.min(...rises), opacities.at(-1)]).toEqual([0, 0, 1]);
  expect(Math.max(...rises)).toBeLessThan(0.1);
});

test("the view of a player who stands still does not sway while another runs", () => {
  const screen = new SplitScreen(OPTIONS);
  const cameraAt = (step) => viewOf(screen.update(at([0, 0], [200 + step / 6, 0]), HD), { id: 0 }).camera.x;
  const places = Array.from({ length: 120 }, (_, step) => cameraAt(step));
  expect(Math.max(...places) - Math.min(...places)).toBeLessThan(0.1);
});

test("a cut goes straight to the new places", () => {
  const screen = new SplitScreen(OPTIONS);
  screen.update(at([0, 0], [3, 0]), HD);
  screen.cut();
  expect(screen.update(at([90, 0], [0, 40]), HD)).toEqual(
    new SplitScreen(OPTIONS).update(at([90, 0], [0, 40]), HD),
  );
});
