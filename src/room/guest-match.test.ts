import { defineGame, snapshots } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { NIM, Pile, Take } from "../../test/nim.fixture.ts";

test.for(["world", "own", "none"])(
  "under predict %s, a command with a value outside its field is refused and not clamped",
  (predict) => {
    const match = testMatch(defineGame({ ...NIM, sync: snapshots({ predict }) }));
    const answer = match.clients[0].command(Take({ count: 4 }));
    match.run(20);
    expect(answer).toEqual({ settled: true, refusal: "take.count is out of range." });
    expect(match.world.get(match.world.root, Pile).sticks).toBe(21);
  },
);
