/** Turns, the clock, and every way in which a game ends. */
import {
  type Player,
  type Result,
  TICKS_PER_SECOND,
  type Values,
  type World,
  type WorldView,
} from "trifulca";
import { holdsAll, scoreOf } from "./board.ts";
import { Rules } from "./choices.ts";
import {
  boardOf,
  cellsOf,
  Ending,
  LastMove,
  Misses,
  MOST_MISSES,
  NO_CELL,
  Position,
  SEATS,
  Turn,
  Vacancy,
} from "./components.ts";
import { chainTicks } from "./timing.ts";

/** Between the last wave and the results. */
const BOW_TICKS = 90;
const HANDOVER_TICKS = 30 * TICKS_PER_SECOND;

/** The plain rule destroys particles, so play could go round for ever. Under the other, no game gets this far. */
export function moveLimit({ size, target }: Values<typeof Rules.fields>): number {
  return 3 * Math.min(target, 8 * size * size);
}

export function setUp(world: World): void {
  const { size } = world.get(world.root, Rules);
  world.add(world.root, Position({ cells: Array<number>(size * size).fill(0) }));
  world.add(world.root, Turn());
  beginTurn(world, world.random.int(0, 1), 0);
}

function beginTurn(world: World, seat: number, fromTick: number): void {
  const { clock } = world.get(world.root, Rules);
  const untilTick = clock === "off" ? 0 : fromTick + Number(clock) * TICKS_PER_SECOND;
  const open = fromTick <= world.tick;
  Object.assign(world.get(world.root, Turn), { seat, open, fromTick, untilTick, pointed: NO_CELL });
}

/** Decides the game, unless it is decided already. */
export function decide(world: World, winner: number, cause: Values<typeof Ending.fields>["cause"]): void {
  if (world.has(world.root, Ending)) return;
  const turn = world.get(world.root, Turn);
  const untilTick = Math.max(world.tick, turn.fromTick) + BOW_TICKS;
  turn.open = false;
  world.add(world.root, Ending({ cause, winner, tick: world.tick, untilTick }));
}

/** Plays a legal cell for whoever's turn it is. */
export function makeMove(world: World, cell: number, forced: boolean): void {
  const rules = world.get(world.root, Rules);
  const turn = world.get(world.root, Turn);
  const { seat } = turn;
  const cells = cellsOf(world);
  world.add(world.root, LastMove({ seat, cell, forced, tick: world.tick, before: [...cells] }));
  const waves = boardOf(world).play(cells, seat, cell);
  world.get(world.root, Position).cells = [...cells];
  turn.moves++;
  beginTurn(world, 1 - seat, world.tick + chainTicks(waves));

  // A move gives the other player nothing, so only the mover can have won.
  const lead = scoreOf(cells, seat) - scoreOf(cells, 1 - seat);
  if (scoreOf(cells, seat) >= rules.target) decide(world, seat, "target");
  else if (holdsAll(cells, seat)) decide(world, seat, "board");
  else if (turn.moves >= moveLimit(rules)) {
    decide(world, lead > 0 ? seat : 1 - seat, lead === 0 ? "draw" : "limit");
  }
}

export function keepTime(world: World): void {
  const turn = world.get(world.root, Turn);
  const player = world.player(turn.seat);
  if (!player || world.has(world.root, Ending)) return;
  turn.open = world.tick >= turn.fromTick;
  if (turn.untilTick === 0 || world.tick < turn.untilTick) return;
  if (++world.get(player.entity, Misses).count >= MOST_MISSES) decide(world, 1 - turn.seat, "clock");
  else makeMove(world, world.random.pick(boardOf(world).moves(cellsOf(world), turn.seat)), true);
}

export function seatPlayer(world: World, { entity, seat }: Player): void {
  const turn = world.get(world.root, Turn);
  world.add(entity, Misses());
  if (world.find(world.root, Vacancy)?.seat !== seat || world.has(world.root, Ending)) return;
  world.remove(world.root, Vacancy);
  if (turn.seat === seat) beginTurn(world, seat, Math.max(world.tick, turn.fromTick));
}

export function unseatPlayer(world: World, { seat, bot }: Player): void {
  if (bot) world.add(world.root, Vacancy({ seat, untilTick: world.tick + HANDOVER_TICKS }));
  else decide(world, 1 - seat, "left");
}

export function endVacancy(world: World): void {
  const vacancy = world.find(world.root, Vacancy);
  if (vacancy && world.tick >= vacancy.untilTick) decide(world, 1 - vacancy.seat, "left");
}

export function wakeTick(world: WorldView): number | undefined {
  const { fromTick, untilTick } = world.get(world.root, Turn);
  const coming = [fromTick, untilTick, world.find(world.root, Vacancy)?.untilTick ?? 0].filter(
    (tick) => tick > world.tick,
  );
  return world.find(world.root, Ending)?.untilTick ?? (coming.length > 0 ? Math.min(...coming) : undefined);
}

export function result(world: WorldView): Result | undefined {
  const ending = world.find(world.root, Ending);
  if (!ending || world.tick < ending.untilTick) return undefined;
  const { cause, winner, tick } = ending;
  return { places: cause === "draw" ? [SEATS] : [[winner], [1 - winner]], decidedTick: tick };
}
