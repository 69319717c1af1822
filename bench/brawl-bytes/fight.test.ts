import { expect, test } from "vitest";
import { mean } from "../harness/statistics.ts";
import { trafficOf } from "./fight.ts";

// A change to the rules makes it another fight, so these bounds leave more room than the workloads' do.
const MOST_BYTES_PER_SECOND = { down: 900, up: 110 };

test("four players who really fight stay within their bytes", () => {
  const { down, up, inputChanges, damageDealt } = trafficOf({ seats: [1, 1, 1, 1] }, [1], 12);
  expect(damageDealt).toBeGreaterThan(50);
  expect(mean(inputChanges) / 4).toBeGreaterThan(6);
  expect.soft(mean(down) / 4).toBeLessThanOrEqual(MOST_BYTES_PER_SECOND.down);
  expect.soft(mean(up) / 4).toBeLessThanOrEqual(MOST_BYTES_PER_SECOND.up);
});

test("deltas and the string table each save bytes, and are back on after a run without them", () => {
  const down = (without) => mean(trafficOf({ seats: [1], bots: 1, without }, [1], 2).down);
  const [bare, withTable, withBoth] = [["deltas", "stringTable"], ["deltas"], []].map(down);
  expect(bare).toBeGreaterThan(withTable + 100);
  expect(withTable).toBeGreaterThan(2 * withBoth);
});
