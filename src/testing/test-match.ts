import { Host } from "../room/host.ts";
import type { MatchReport } from "../room/witness.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { LoadedGame, Result } from "../sim/game.ts";
import { Random } from "../sim/random.ts";
import { TICK_MS } from "../sim/sync-settings.ts";
import type { World } from "../sim/world.ts";
import type { Fields } from "../wire/field.ts";
import { asLoaded, type TestGame } from "./content.ts";
import { TestClient, type TestLink } from "./test-client.ts";

/** Who is in a `TestMatch` from its start. */
export interface TestMatchOptions {
  /** Clients, with one seat each. The default is the game's fewest players less `bots`, and at least 1. */
  readonly players?: number;
  /** Computer players on the host. */
  readonly bots?: number;
  /** Every client's network. The default is a perfect one. */
  readonly link?: TestLink;
  /** Whether the room stays in set-up until every client says that it is ready. */
  readonly gather?: boolean;
  /** The game's options. Those left out take their defaults. */
  readonly options?: Chosen;
  /** Each seat's picks, likewise. */
  readonly picks?: readonly Chosen[];
  readonly seed?: number;
}

/** Who joins a `TestMatch`, and over what network. */
export interface TestJoinOptions {
  readonly name?: string;
  /** Players who share this client. With 0 it is a spectator. */
  readonly seats?: number;
  /** The picks of each of them. */
  readonly picks?: readonly Chosen[];
  readonly link?: TestLink;
  /** Snapshots a second, if not the game's own rate. */
  readonly snapshotRate?: number;
}

/** Clients wake this often in each tick, as a browser's timer does. */
const STEPS_PER_TICK = 4;

/** A host and its clients, joined by imitated networks and run in virtual time. */
export class TestMatch<I extends Fields, Content> {
  readonly clients: TestClient<I, Content>[] = [];
  /** What the host has told the operator. */
  readonly warnings: string[] = [];
  /** @internal One for each match that has ended. */
  readonly reports: MatchReport[] = [];
  /** @internal */
  readonly host: Host<I, Content>;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly random: Random;
  private readonly link: TestLink;
  private steps = 0;

  /** @internal */
  constructor(game: TestGame<I, Content>, { link = {}, seed = 1, options, gather }: TestMatchOptions) {
    this.loaded = asLoaded(game);
    this.link = link;
    this.random = new Random(seed);
    this.host = new Host(this.loaded, {
      random: () => this.random.int(0, 0xffffffff),
      options,
      gather,
      operates: () => true,
      onWarning: (text) => this.warnings.push(text),
      witness: () => ({ tick() {}, end: (report) => this.reports.push(report) }),
    });
  }

  get nowMs(): number {
    return (this.steps * TICK_MS) / STEPS_PER_TICK;
  }

  /** The host's world, which is the truth. A test may change it between ticks. */
  get world(): World<I, Content> {
    if (!this.host.match) throw new Error("no match has started; it needs more players");
    return this.host.match.simulation.world;
  }

  /** The host's world of each zone, in the order of the game's plan. `world` is the first. */
  get zones(): World<I, Content>[] {
    return this.host.match?.zones.map(({ simulation }) => simulation.world) ?? [];
  }

  get result(): Result | undefined {
    return this.host.match?.result;
  }

  /** Connects another client. It takes a few round trips to arrive. */
  join({
    name,
    seats = 1,
    link = this.link,
    snapshotRate,
    picks,
  }: TestJoinOptions = {}): TestClient<I, Content> {
    const names = Array<string>(seats).fill(name ?? `Player ${this.clients.length + 1}`);
    const member = this.host.admit({ names, snapshotRate, picks }, this.nowMs);
    if (!member) throw new Error(`the room is full: it has ${this.loaded.game.players.max} seats`);
    const client = new TestClient(this.loaded, member, link, this.random, this.nowMs);
    this.clients.push(client);
    return client;
  }

  /** Lets this many of the host's ticks pass. A fraction moves on by quarters of a tick. */
  run(ticks = 1): void {
    for (let left = Math.round(ticks * STEPS_PER_TICK); left > 0; left--) {
      this.steps++;
      for (const client of this.clients) client.advance(this.nowMs);
      if (this.steps % STEPS_PER_TICK === 0 && this.nowMs >= this.host.idleUntilMs)
        this.host.tick(this.nowMs);
    }
  }

  /** Runs until `done` is true, and returns the ticks that took. It throws after `limitTicks`. */
  runUntil(done: () => unknown, limitTicks = 36_000): number {
    for (let ticks = 0; ticks <= limitTicks; ticks++) {
      if (done()) return ticks;
      this.run();
    }
    throw new Error(`still waiting after ${limitTicks} ticks for ${done}`);
  }
}

/** Starts a match in virtual time, and runs it until every client has its first snapshot. */
export function testMatch<I extends Fields, Content>(
  game: TestGame<I, Content>,
  options: TestMatchOptions = {},
): TestMatch<I, Content> {
  const match = new TestMatch(game, options);
  const { min } = asLoaded(game).game.players;
  const { bots = 0, players = Math.max(1, min - bots), picks = [] } = options;
  for (let count = 0; count < players; count++) match.join({ picks: picks.slice(count, count + 1) });
  for (let count = 0; count < bots; count++) match.host.addBot(picks[players + count]);
  if (options.gather) match.runUntil(() => match.clients.every((client) => client.room || client.endReason));
  else if (players > 0 && players + bots >= min) {
    match.runUntil(() => match.clients.every((client) => client.guest.match?.started || client.endReason));
  }
  return match;
}
