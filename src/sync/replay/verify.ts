import * as z from "zod/mini";
import type { MatchTime } from "../../protocol/times.ts";
import { type Difference, firstDifference } from "../../sim/difference.ts";
import type { LoadedGame, Result } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";
import { resultOf } from "../../sim/result.ts";
import type { Schema } from "../../sim/schema.ts";
import { Simulation } from "../../sim/simulation.ts";
import { State } from "../../sim/state.ts";
import { messageOf } from "../../wire/message-of.ts";
import { corrupt, ReplayError } from "./chunks.ts";
import { Choices, type Ending } from "./contents.ts";
import type { FrameCoder } from "./frame-coder.ts";
import type { Replay } from "./replay.ts";
import { isRecorded } from "./stored-schema.ts";
import { Translation } from "./translation.ts";
import { Turnout } from "./turnout.ts";

/** The first place in which a replay is not what its records lead to. `expected` is the file's value. */
export interface Mismatch extends Partial<Difference> {
  readonly tick: number;
  /** The watchable `state`, the host's `hash`, the `result`, or an exception in the `rules`. */
  readonly in: "state" | "hash" | "result" | "rules";
  readonly error?: string;
}

export interface Verification {
  /** The last tick at which all agreed. */
  readonly ticks: number;
  /** How many states and hashes were compared. */
  readonly states: number;
  readonly hashes: number;
  readonly mismatch?: Mismatch;
  /** Why the file could not be read further. */
  readonly damage?: ReplayError;
}

function recordsOf({ seatCount, input }: Schema): z.ZodMiniType<HostRecord[]> {
  const { lanes } = input.layout;
  const seat = z.int().check(z.gte(0), z.lt(seatCount));
  const name = z.string();
  const values = z.record(z.string(), z.unknown());
  const isFrame = (words: number[]): boolean =>
    words.length === lanes.length &&
    lanes.every(({ min, max }, lane) => (words[lane] ?? 0) >= min && (words[lane] ?? 0) <= max);
  return z.array(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("join"), seat, name, bot: z.boolean(), picks: z.optional(Choices) }),
      z.object({ type: z.literal("leave"), seat }),
      z.object({
        type: z.literal("input"),
        seat,
        words: z.array(z.int()).check(z.refine(isFrame)),
        lagTicks: z.optional(z.number()),
      }),
      z.object({ type: z.literal("command"), seat, name, values }),
      z.object({ type: z.literal("game"), name, values }),
    ]),
  );
}

/** `joined` has "SEAT NAME" for everyone who did. Forfeits are the room's business, and not in the records. */
function fits(
  { finished, players }: Ending,
  result: Result | undefined,
  joined: ReadonlySet<string>,
): boolean {
  if (!result)
    return !finished && players.every(({ outcome, forfeited }) => forfeited || outcome === "abandoned");
  const placed = players.filter(({ forfeited }) => !forfeited);
  const rankOf = (seat: number): number => result.places.findIndex((tied) => tied.includes(seat));
  const ranks = placed.map(({ seat }) => rankOf(seat));
  const isRight = ({ seat, name, outcome, place }: Ending["players"][number], at: number): boolean => {
    const rank = ranks[at] ?? -1;
    const ahead = ranks.filter((other) => other < rank).length;
    const isDue = result.together ? outcome === "win" : (outcome === "loss") === rank > 0;
    return rank >= 0 && joined.has(`${seat} ${name}`) && place === ahead + 1 && isDue;
  };
  return finished && placed.length <= result.places.flat().length && placed.every(isRight);
}

function isSameTime(a: MatchTime | undefined, b: MatchTime | undefined): boolean {
  return (["board", "ticks", "players", "withBots"] as const).every((key) => a?.[key] === b?.[key]);
}

class Verifier {
  ticks = 0;
  states = 0;
  hashes = 0;
  private readonly replay: Replay;
  private readonly simulation: Simulation;
  private readonly translation: Translation;
  private readonly watched: State;
  private readonly joined = new Set<string>();
  private readonly turnout = new Turnout();

  constructor(replay: Replay, loaded: LoadedGame) {
    this.replay = replay;
    this.simulation = new Simulation(loaded);
    this.translation = new Translation(replay.schema, loaded);
    this.watched = State.empty(loaded.game.schema);
  }

  run(): Mismatch | undefined {
    const { replay, simulation } = this;
    const { game, state, world } = simulation;
    const { header, ending } = replay;
    const Records = recordsOf(game.schema);
    const frames = replay.frames();
    try {
      simulation.start(header.seed, header.options);
      let frame = frames.next().value;
      for (const step of replay.steps()) {
        const records = Records.safeParse(step.records).data;
        if (!records) throw corrupt(`a record of tick ${step.tick} makes no sense`);
        for (const record of records)
          if (record.type === "join") this.joined.add(`${record.seat} ${record.name}`);
        this.turnout.note(records, step.tick);
        simulation.step(records, step.tick);
        if (!frame || frame.tick > step.tick) continue;
        if (frame.tick < step.tick) throw corrupt(`tick ${frame.tick} has a state, but was not run`);
        const mismatch = this.compare(frame);
        if (mismatch) return mismatch;
        frame = frames.next().value;
      }
      if (!ending || ending.stopped) return undefined;
      const result = resultOf(game, world);
      const isRight =
        fits(ending, result, this.joined) &&
        !ending.together === !result?.together &&
        isSameTime(ending.time, result && this.turnout.timeOf(result));
      return isRight ? undefined : { tick: state.tick, in: "result" };
    } catch (error) {
      if (error instanceof ReplayError) throw error;
      return { tick: state.tick, in: "rules", error: messageOf(error) };
    }
  }

  private compare(frame: FrameCoder): Mismatch | undefined {
    const { watched } = this;
    const { state } = this.simulation;
    const { tick, hash } = frame;
    this.translation.read(frame, watched);
    for (const [index, table] of state.tables.entries()) {
      if (!isRecorded(state.schema, index)) watched.table(index).copyFrom(table);
    }
    const difference = firstDifference(watched, state, "all");
    if (difference) return { tick, in: "state", ...difference };
    this.states++;
    if (hash !== undefined) {
      const actual = state.hash("all");
      if (hash !== actual) return { tick, in: "hash", expected: hash, actual };
      this.hashes++;
    }
    this.ticks = tick;
    return undefined;
  }
}

/**
 * Runs a replay's records through the rules, and compares its states, its hashes and its result with what comes
 * out. The game's host side is never run. It means something only under the rules that recorded it.
 */
export function verifyReplay(replay: Replay, loaded: LoadedGame): Verification {
  const verifier = new Verifier(replay, loaded);
  let { damage } = replay;
  let mismatch: Mismatch | undefined;
  try {
    mismatch = verifier.run();
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    damage = error;
  }
  const { ticks, states, hashes } = verifier;
  return { ticks, states, hashes, mismatch, damage };
}
