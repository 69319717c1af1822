// Records matches without a network, and takes files apart and puts them together again.
import { nim, Pile, Take } from "../../../test/nim.fixture.ts";
import { HostMatch } from "../../room/host-match.ts";
import { Roll } from "../../room/roll.ts";
import { TICK_MS } from "../../sim/sync-settings.ts";
import { asLoaded } from "../../testing/content.ts";
import { TestWorld } from "../../testing/test-world.ts";
import { chunk, chunksOf, fileStart } from "./chunks.ts";
import { ReplayRecorder } from "./recorder.ts";

/**
 * Bots play until there is a result, or for `ticks`. `afterTick` sees the true world, and `heard` may change what
 * the recorder is told of a tick's records.
 */
export function record(
  game,
  {
    ticks = 1300,
    bots = 2,
    seed = 1,
    options = {},
    picks = [],
    version = "1",
    afterTick = (_world) => {},
    heard = (records, _tick) => records,
    around = (work) => work(),
  } = {},
) {
  const loaded = asLoaded(game);
  const match = new TestWorld(loaded, seed, options);
  const { state } = match.simulation;
  const pieces = [];
  const start = { ...loaded, version, startedAtMs: 1_800_000_000_000, seed: [seed, 0], options, state };
  const recorder = new ReplayRecorder(start, (piece) => pieces.push(piece));
  const roll = new Roll();
  for (let seat = 0; seat < bots; seat++) {
    const name = `Bot ${seat + 1}`;
    roll.enter({ seat: match.join(name, true, picks[seat]), name, bot: true, user: "a-user-id" }, 1);
  }
  do {
    const records = heard(match.step(), state.tick);
    afterTick(match.world);
    around(() => recorder.tick(records, state));
  } while (state.tick < ticks && !match.result);
  const { result } = match;
  const participants = roll.participants(result, state.tick);
  recorder.end({ finished: result !== undefined, ticks: state.tick, participants });
  match.close();
  return Buffer.concat(pieces);
}

/** The file with its chunks changed by `edit`, and their checks made good. */
export function forged(file, edit) {
  const chunks = [...chunksOf(file)].map(({ kind, body }) => ({ kind, body: Uint8Array.from(body) }));
  return Buffer.concat([fileStart(), ...(edit(chunks) ?? chunks).map(({ kind, body }) => chunk(kind, body))]);
}

/** The file with the JSON of one kind of chunk changed in place by `edit`. */
export function forgedJson(file, kind, edit) {
  return forged(file, (chunks) => {
    const target = chunks.find((each) => each.kind === kind);
    const json = JSON.parse(Buffer.from(target.body).toString());
    edit(json);
    target.body = Buffer.from(JSON.stringify(json));
  });
}

/** Two people play Nim on a host. `script` has the ticks to wait before each takes one stick. */
export function recordTurns(script, version = "1") {
  const pieces = [];
  const loaded = asLoaded(nim);
  const witness = (start) =>
    new ReplayRecorder({ ...loaded, ...start, version, startedAtMs: 0 }, (piece) => pieces.push(piece));
  const match = new HostMatch(loaded, 1, [7, 9], {}, { send() {}, warn() {} }, { witness });
  for (const seat of [0, 1]) match.join({ seat, name: `Player ${seat + 1}`, bot: false }, {});
  let ticks = 0;
  match.step(0);
  for (const wait of script) {
    ticks += wait;
    const { world } = match.simulation;
    match.commands.add(world.get(world.root, Pile).turn, Take({ count: 1 }), () => {});
    match.step(ticks * TICK_MS);
  }
  match.close();
  return Buffer.concat(pieces);
}
