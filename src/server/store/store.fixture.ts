import { onTestFinished } from "vitest";
import { openSqlite } from "./sqlite-file.ts";
import { Store } from "./store.ts";

export async function testStore(folder) {
  const db = await openSqlite(folder);
  const store = new Store(db, (error) => {
    throw error;
  });
  onTestFinished(() => store.close());
  return { store, db };
}

let count = 0;

/** `places` run from first to last. Each is a user, a name for an unrecorded seat, or a list of those who tied. */
export function endedMatch(places, rest = {}) {
  const participants = [];
  for (const [index, tied] of places.entries()) {
    const place = participants.length + 1;
    const outcome = places.length === 1 ? "draw" : index === 0 ? "win" : "loss";
    for (const who of [tied].flat()) {
      const { id: user, name = who, guest: _, ...more } = typeof who === "string" ? {} : who;
      const seat = participants.length;
      participants.push({ seat, name, user, bot: false, outcome, place, forfeited: false, ...more });
    }
  }
  return {
    id: `m${String(++count).padStart(6, "0")}`,
    game: "tag",
    endedAtMs: Date.now(),
    durationMs: 5000,
    finished: true,
    private: false,
    options: {},
    participants,
    replay: Uint8Array.of(0, 1, 2, 255),
    ...rest,
  };
}
