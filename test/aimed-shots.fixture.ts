import { testMatch } from "trifulca/testing";
import { Random } from "../src/sim/random.ts";
import { bodyOf, fieldGame, Runner, runnerOf } from "./field.fixture.ts";

/**
 * A shooter fires three times a second at the middle of a target as it is drawn. The target is 0.8 wide and 10 away,
 * and runs across at 7.5 a second, turning at random. `tamper` may change the shooter's client first.
 */
export function aimedShots({ rewindMs, cushionMs = 0, link, shots, seed = 1, tamper = (_client) => {} }) {
  const game = fieldGame({ sync: { rewindMs, cushionMs }, start: (seat) => ({ x: seat * 10, y: 0 }) });
  const match = testMatch(game, { players: 2, link, seed });
  const [shooter, target] = match.clients;
  const random = new Random(seed);
  const score = () => match.world.get(runnerOf(match.world, 0), Runner);
  let direction = 1;
  tamper(shooter);
  for (let tick = -120; score().shots < shots; tick++) {
    const { y } = bodyOf(match.world, 1);
    if (Math.abs(y) > 8) direction = -Math.sign(y);
    else if (random.chance(1 / 60)) direction = -direction;
    target.hold({ move: { x: 0, y: direction } });
    const scene = shooter.frame();
    const [from, to] = [bodyOf(scene, 0), bodyOf(scene, 1)];
    if (tick >= 0 && tick % 20 === 0)
      shooter.hold({ fire: true, aim: Math.atan2(to.y - from.y, to.x - from.x) });
    else if (tick % 20 === 5) shooter.hold({});
    match.run();
  }
  return { hits: score().hits, match };
}
