/** A real match of Brawl in virtual time, with its bytes counted second by second. */
import { TICKS_PER_SECOND } from "trifulca";
import { type TestLink, testMatch, withContent } from "trifulca/testing";
import rules, { Crate, Match, phaseOf, Score } from "../../games/brawl/rules/index.ts";
import { sum } from "../harness/statistics.ts";
import { type Technique, without } from "./handicaps.ts";

export interface Fight {
  /** The seats of each client. They all predict, and are played by the game's bot. */
  readonly seats: readonly number[];
  /** Fighters that the host plays itself. */
  readonly bots?: number;
  readonly link?: TestLink;
  readonly without?: readonly Technique[];
}

/** Payload with the engine's headers. Each list has an entry for each second, summed over the clients. */
export interface Traffic {
  readonly down: number[];
  readonly up: number[];
  readonly inputChanges: number[];
  /** In all, in percent. It shows that they did fight. */
  readonly damageDealt: number;
}

export const SNAPSHOT_RATE = 15;
/** Each has `CRATES` crates. The seed says which is played. */
const STAGES = ["skyruin", "foundry"];
export const CRATES = 13;
export const LOCAL_WEBSOCKET = { reliable: true, rttMs: 10 };
const FIGHTERS = ["ember", "basalt", "pip", "vela"];

const brawl = await withContent(rules, new URL("../../games/brawl/content", import.meta.url));

function play({ seats, bots = 0, link = LOCAL_WEBSOCKET }: Fight, seed: number, seconds: number): Traffic {
  let dealt = seed;
  const deal = (length: number) =>
    Array.from({ length }, () => ({ fighter: FIGHTERS[dealt++ % FIGHTERS.length] ?? "" }));
  // On time, nobody is ever out, so every fighter fights to the end.
  const options = { mode: "timed", minutes: 9, stage: STAGES[seed % STAGES.length] ?? "" };
  const match = testMatch(brawl, { players: 0, bots, link, seed, options, picks: deal(bots) });
  const clients = seats.map((count) =>
    match.join({ seats: count, snapshotRate: SNAPSHOT_RATE, picks: deal(count) }),
  );
  for (const client of clients) client.autoplay();
  match.runUntil(
    () =>
      clients.every(({ room }) => room?.phase === "playing") &&
      phaseOf(match.world.get(match.world.root, Match), match.world.tick) === "fight",
    600,
  );
  const [fighters, crates] = [[...match.world.query(Score)].length, [...match.world.query(Crate)].length];
  if (fighters !== sum(seats) + bots || crates !== CRATES)
    throw new Error(`The match on ${options.stage} began with ${fighters} fighters and ${crates} crates.`);

  const totals = () => ({
    down: sum(clients.map(({ stats }) => stats.downBytes)),
    up: sum(clients.map(({ stats }) => stats.upBytes)),
    inputChanges: sum(clients.map(({ guest }) => guest.counts.inputChanges)),
  });
  const marks = [totals()];
  for (let second = 0; second < seconds; second++) {
    match.run(TICKS_PER_SECOND);
    marks.push(totals());
  }
  for (const { stats, endReason } of clients) {
    if (endReason || stats.desyncs > 0)
      throw new Error(`A client failed: ${endReason ?? `${stats.desyncs} desyncs`}`);
  }
  const each = (key: "down" | "up" | "inputChanges"): number[] =>
    marks.slice(1).map((mark, before) => mark[key] - (marks[before]?.[key] ?? 0));
  const damageDealt = sum([...match.world.query(Score)].map(([, score]) => score.damageDealt));
  return { down: each("down"), up: each("up"), inputChanges: each("inputChanges"), damageDealt };
}

/** Plays one match for each seed, and joins their seconds end to end. */
export function trafficOf(fight: Fight, seeds: readonly number[], seconds: number): Traffic {
  const matches = without(fight.without ?? [], () => seeds.map((seed) => play(fight, seed, seconds)));
  return {
    down: matches.flatMap(({ down }) => down),
    up: matches.flatMap(({ up }) => up),
    inputChanges: matches.flatMap(({ inputChanges }) => inputChanges),
    damageDealt: sum(matches.map(({ damageDealt }) => damageDealt)),
  };
}
