/** The clock of a level with an exit, and its end. */
import { hostOnly, on, type Result, TICKS_PER_SECOND } from "trifulca";
import { Entered, Position } from "trifulca/flat";
import { Clock, Exit, Progress } from "./components.ts";
import { Home } from "./effects.ts";
import { playerOf, retire } from "./lives.ts";
import { type BlocksPlayer, type BlocksView, type BlocksWorld, levelOf } from "./world.ts";

/** How long the others have, once somebody is home. */
export const COUNTDOWN_TICKS = 30 * TICKS_PER_SECOND;
/** From the end to the result, for the view to celebrate. */
export const CURTAIN_TICKS = 75;

export const goHome = on(Entered, (world: BlocksWorld, { trigger }, { subject }) => {
  const player = playerOf(world, subject);
  if (!player || !world.has(trigger, Exit) || world.find(world.root, Clock)?.endTick !== 0) return;
  const { x, y } = world.get(trigger, Position);
  retire(world, subject, "home");
  world.get(player.entity, Progress).homeTick = world.tick;
  world.emit(Home({ x, y, seat: player.seat }), subject);
});

const homeTickOf = (world: BlocksView, { entity }: BlocksPlayer): number =>
  world.get(entity, Progress).homeTick;

/** Bots neither hurry people nor keep them waiting. They count only among themselves. */
function contenders({ players }: BlocksView): BlocksPlayer[] {
  const people = players.filter(({ bot }) => !bot);
  return people.length > 0 ? people : players;
}

export const keepTime = hostOnly((world: BlocksWorld) => {
  const clock = world.find(world.root, Clock);
  if (clock?.endTick !== 0) return;
  const players = contenders(world);
  if (clock.startTick === 0 && players.some(({ input }) => input.move.x !== 0 || input.jump))
    clock.startTick = world.tick;
  const home = players.filter((player) => homeTickOf(world, player) > 0).length;
  // If all who were home have left, the rest play on in peace.
  clock.closingTick = home === 0 ? 0 : clock.closingTick || world.tick + COUNTDOWN_TICKS;
  if (home > 0 && (home === players.length || world.tick >= clock.closingTick)) clock.endTick = world.tick;
});

/** All who are home have won, in the time of the last of them. */
export function result(world: BlocksView): Result | undefined {
  const clock = world.find(world.root, Clock);
  if (!clock?.endTick || world.tick < clock.endTick + CURTAIN_TICKS) return undefined;
  const home = world.players.filter((player) => homeTickOf(world, player) > 0);
  const ending = { together: true, decidedTick: clock.endTick };
  if (home.length === 0) return { ...ending, places: [] };
  const lastTick = Math.max(...home.map((player) => homeTickOf(world, player)));
  const time = { board: levelOf(world).name, ticks: lastTick - Math.min(clock.startTick, lastTick - 1) };
  return { ...ending, places: [home.map(({ seat }) => seat)], time };
}
