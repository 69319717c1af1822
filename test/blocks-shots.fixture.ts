import { snapshots } from "trifulca";
import { Position, respawn } from "trifulca/flat";
import { testMatch } from "trifulca/testing";
import { FLOOR, partsOf, withMap } from "../games/blocks/rules/blocks.fixture.ts";
import { Arms, Block, Tagger } from "../games/blocks/rules/components.ts";
import { BEAM_TICKS } from "../games/blocks/rules/tag/arms.ts";
import { Random } from "../src/sim/random.ts";

/** Where a scene draws a seat's block. */
export const drawn = (scene, seat) =>
  [...scene.query(Block, Position)].find(([block]) => scene.owner(block)?.seat === seat)?.[2].toJSON();

/**
 * It stands on a ledge 8 up, and fires with the aim stick at the middle of a slim block as that is drawn. The target runs
 * to and fro beneath at full speed, turning and jumping at random. Without `rewinds`, the host looks back one tick only.
 */
export async function aimedBeams({ shots, link, rewinds = true, seed = 1 }) {
  const { game, content } = await withMap(
    (map) => [map.ground(0, 100, 4), map.ledge(49, 51, 12), map.spawn(50, 4)],
    { tag: true },
  );
  const sync = rewinds ? game.sync : snapshots({ predict: "own", rewindMs: 16 });
  const match = testMatch(
    { game: { ...game, sync }, content },
    { players: 2, link, seed, picks: [{}, { build: "slim" }] },
  );
  const [shooter, target] = match.clients;
  const { world } = match;
  const random = new Random(seed);
  match.run(30);
  const [it, runner] = [partsOf(world, 0), partsOf(world, 1)];
  respawn(world, it.block, { x: 50, y: FLOOR + 8 });
  const count = { fired: 0, hits: 0 };
  let [direction, jumpTicks] = [1, 0];
  for (let tick = -120; count.fired < shots; tick++) {
    world.add(it.block, Tagger({ isIt: true }));
    world.add(runner.block, Tagger({ isIt: false, safeUntilTick: 0 }));
    if (Math.abs(runner.at.x - 50) > 5) direction = Math.sign(50 - runner.at.x);
    else if (random.chance(1 / 90)) direction = -direction;
    if (random.chance(1 / 90)) jumpTicks = random.int(2, 22);
    target.hold({ move: { x: direction, y: 0 }, jump: jumpTicks-- > 0 });
    const scene = shooter.frame();
    const phase = tick < 0 ? -1 : tick % (BEAM_TICKS + 10);
    if (phase === 0) {
      const [from, to] = [drawn(scene, 0), drawn(scene, 1)];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      shooter.hold({ beam: true, aim: { x: (to.x - from.x) / length, y: (to.y - from.y) / length } });
    } else if (phase === 5) shooter.hold({});
    match.run();
    if (world.get(it.block, Arms).firedTick === world.tick) count.fired++;
    if (world.get(runner.block, Tagger).isIt) count.hits++;
  }
  return count.hits / shots;
}
