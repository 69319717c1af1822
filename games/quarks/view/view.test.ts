import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Board } from "../rules/board.ts";
import { Place } from "../rules/commands.ts";
import { Turn } from "../rules/components.ts";
import game from "../rules/index.ts";
import { waveStart } from "../rules/timing.ts";
import { Playback } from "./playback.ts";
import { Glide, PointerSender } from "./pointing.ts";
import { Reader } from "./showing.ts";
import { hear, SOUNDS } from "./sounds.ts";
import { headline } from "./wording.ts";

const board = new Board({ size: 3, steal: false, reaction: "chain" });
const move = { seat: 0, cell: 0, tick: 100, before: [3, -5, 0, 0, 0, 0, 0, 0, -1] };
const after = [2, 1, 1, 2, 2, 1, 0, 0, -1];

test("a move is shown wave by wave, at any instant and in any order", () => {
  const playback = new Playback(board, after, move);
  const cellsAt = (ticks) => [...playback.at(move.tick + ticks).cells];
  expect(cellsAt(waveStart(2))).toEqual(after);
  expect(cellsAt(waveStart(1) - 1)).toEqual([1, 6, 0, 1, 1, 0, 0, 0, -1]);
  expect(cellsAt(waveStart(0))).toEqual([1, -5, 0, 0, 0, 0, 0, 0, -1]);
  expect(cellsAt(0)).toEqual([4, -5, 0, 0, 0, 0, 0, 0, -1]);
});

test("a move that was made under other rules shows only its outcome", () => {
  const other = [1, 1, 1, 0, 0, 0, 0, 0, -1];
  const { cells, settled } = new Playback(board, other, move).at(move.tick);
  expect([[...cells], settled]).toEqual([other, true]);
});

test("a spectator hears each thing once, and learns the winner only after the reaction", () => {
  const match = testMatch(game, { players: 2, options: { size: 3, target: 5 } });
  const watcher = match.join({ seats: 0 });
  match.run(30);
  const first = match.world.get(match.world.root, Turn).seat;
  const reader = new Reader();
  const heard = [];
  const headlines = new Set();
  const speaker = { play: (sound) => heard.push(Object.keys(SOUNDS).find((name) => SOUNDS[name] === sound)) };
  let before = reader.read(watcher.frame());
  for (const [turn, cell] of [0, 1, 0, 1, 0, 8, 0].entries()) {
    match.clients[(first + turn) % 2].command(Place({ cell }));
    for (let tick = 0; tick < 100; tick++) {
      match.run(1);
      const now = reader.read(watcher.frame());
      hear(speaker, before, now);
      if (now.turn.moves === 7) headlines.add(headline(now).split(" ")[0]);
      before = now;
    }
  }
  expect(heard.join(" ")).toBe("place place place place place crackle place place crackle swell wave win");
  expect([...headlines]).toEqual(["Reaction!", "Victory"]);
});

function sentFor(spotAt, frames) {
  const sent = [];
  const sender = new PointerSender((spot) => sent.push(spot));
  for (let frame = 0; frame < frames; frame++) sender.update(spotAt(frame), 1 / 60);
  return sent;
}

test("a trembling pointer is sent once and repeated once, and so is its leaving", () => {
  const sent = sentFor((frame) => (frame < 300 ? { x: 0.5 + (frame % 2) * 0.01, y: 0.5 } : undefined), 600);
  expect(sent.map((spot) => spot !== undefined)).toEqual([true, true, false, false]);
});

test("a racing pointer is sent at most 15 times a second", () => {
  const { length } = sentFor((frame) => ({ x: (frame % 20) / 20, y: 0 }), 600);
  expect(length).toBeLessThanOrEqual(150);
  expect(length).toBeGreaterThan(100);
});

test("a ghost glides to a new spot with no jump and no overshoot", () => {
  const glide = new Glide({ x: 0, y: 0 });
  for (let frame = 0; frame < 60; frame++) {
    const { x } = glide.spot;
    glide.follow({ x: 1, y: 0 }, 0.16, 1 / 60);
    expect(glide.spot.x - x).toBeGreaterThan(0);
    expect(glide.spot.x - x).toBeLessThan(0.1);
  }
  expect(glide.spot.x).toBeCloseTo(1, 2);
});
