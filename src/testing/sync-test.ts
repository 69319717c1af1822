import type { Chosen } from "../sim/choice-form.ts";
import { type Difference, firstDifference } from "../sim/difference.ts";
import type { HostRecord } from "../sim/host-record.ts";
import { aimlessBot } from "../sim/input-frame.ts";
import { Random } from "../sim/random.ts";
import { Simulation } from "../sim/simulation.ts";
import { State } from "../sim/state.ts";
import type { Fields } from "../wire/field.ts";
import { finishHash, mix } from "../wire/hash.ts";
import { asLoaded, type TestGame } from "./content.ts";
import { TestWorld } from "./test-world.ts";

/** How long `syncTest` plays, and with whom. */
export interface SyncTestOptions {
  /** The default is 3,600: a minute of play. A match that ends is followed by another. */
  readonly ticks?: number;
  /** The game's options. Those left out are drawn at random for each match. */
  readonly options?: Chosen;
  /** Each seat's picks, likewise. */
  readonly picks?: readonly Chosen[];
  readonly seed?: number;
  /** The default is four, or as near as the game allows. */
  readonly players?: number;
  /** How many ticks each rollback runs again. The default is 8. */
  readonly rollbackTicks?: number;
}

/** What `syncTest` found. The rules are fit for rollback if there are no `mismatches`. */
export interface SyncTestReport {
  readonly ticks: number;
  readonly matches: number;
  /** Ticks that came out differently when they were run again. */
  readonly mismatches: number;
  /** Of every tick's state, in order. The same rules, seed and length give the same hash anywhere. */
  readonly hash: string;
  /** `tick` counts from the start of its match. */
  readonly firstMismatch?: Difference & {
    readonly match: number;
    readonly tick: number;
    readonly options: Chosen;
  };
  /** The fields that were given a value outside their range, each with the first such value. */
  readonly misfits: Readonly<Record<string, string>>;
  /** What the host warned of, such as a script that faulted and was switched off. Each is here once. */
  readonly warnings: readonly string[];
}

/** On average, ticks between one player leaving and another taking the seat. */
const TURNOVER_TICKS = 1500;

/**
 * Checks that a game's rules can be rolled back. After every tick a second world goes back a few ticks and
 * runs them again; anything that the rules remember outside the world makes the two differ.
 * Half of the seats are the game's bots, and the rest press things at random.
 */
export function syncTest<I extends Fields, Content>(
  source: TestGame<I, Content>,
  { ticks = 3600, seed = 1, players = 4, rollbackTicks = 8, options, picks = [] }: SyncTestOptions = {},
): SyncTestReport {
  const loaded = asLoaded(source);
  const { game } = loaded;
  const seats = Math.max(game.players.min, Math.min(game.players.max, players));
  const random = new Random(seed);
  const rerun = new Simulation(loaded);
  const { forms } = rerun;
  const misfits: Record<string, string> = {};
  const warnings = new Set<string>();
  let firstMismatch: SyncTestReport["firstMismatch"];
  let [hash, done, matches, mismatches] = [0, 0, 0, 0];

  while (done < ticks) {
    matches++;
    const chosen = forms.options.parse(options, forms.options.draw(random));
    const test = new TestWorld(loaded, random.int(0, 0x7fffffff), chosen);
    const { state } = test.simulation;
    const join = (seat: number): number =>
      test.join(
        `Player ${seat + 1}`,
        seat % 2 === 0 || aimlessBot(game, random),
        forms.picks.parse(picks[seat], forms.picks.draw(random)),
      );
    for (let seat = 0; seat < seats; seat++) join(seat);

    const history: { before: State; records: HostRecord[]; tick: number }[] = [];
    let spare = State.empty(game.schema);
    do {
      if (state.tick > 0 && random.chance(1 / TURNOVER_TICKS)) {
        const seat = random.int(0, seats - 1);
        test.leave(seat);
        join(seat);
      }
      const before = spare;
      before.copyFrom(state);
      const records = test.step();
      // A turn-based game skips the ticks in which nothing happens.
      if (state.tick === before.tick) continue;
      spare = (history.length >= rollbackTicks && history.shift()?.before) || State.empty(game.schema);
      history.push({ before, records, tick: state.tick });
      hash = mix(hash, state.hash("all"));

      rerun.state.copyFrom(history[0]?.before ?? before);
      for (const [index, { records, tick }] of history.entries()) {
        rerun.step(records, tick);
        const difference = firstDifference(history[index + 1]?.before ?? state, rerun.state, "all");
        if (difference === undefined) continue;
        firstMismatch ??= { match: matches, tick: rerun.state.tick, options: chosen, ...difference };
        mismatches++;
        history.length = 0;
        break;
      }
    } while (++done < ticks && test.result === undefined);
    test.close();
    for (const [field, value] of test.misfits) misfits[field] ??= String(value);
    for (const warning of test.warnings) warnings.add(warning);
  }
  const digest = finishHash(hash).toString(16).padStart(8, "0");
  return { ticks: done, matches, mismatches, hash: digest, firstMismatch, misfits, warnings: [...warnings] };
}
