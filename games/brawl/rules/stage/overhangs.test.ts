import { PropPose } from "trifulca/props";
import { Cuts } from "trifulca/terrain";
import { expect, test } from "vitest";
import { Bout } from "../bout.ts";
import { actorIn, brawl, DOWN, place, press, started, stateOf } from "../brawl.fixture.ts";
import { Debris } from "../components.ts";
import { tickOf } from "../world.ts";
import { arenaOf } from "./arena.ts";
import { carve } from "./carving.ts";
import { props } from "./props.ts";

const ENDS = [...brawl.content.stages.keys()].flatMap((stage) => [-1, 1].map((side) => [stage, side]));

/** Basalt slams the ground toward one end of a stage, from `inside` metres short of the end of its core. */
function slammed(stage, side, inside) {
  const scene = started(["basalt", "ember"], { stage, hazards: false });
  const { core } = arenaOf(scene.world).stage;
  place(scene, 1, -side * 4);
  const basalt = place(scene, 0, side * (core.right - inside));
  basalt.face(side);
  basalt.body.grounded = true;
  press(scene, 0, { special: true, move: DOWN });
  scene.runUntil(() => arenaOf(scene.world).terrain.cutCount > 0, 60);
  return scene;
}

test.each(ENDS)(
  "one slam by the end of %s (%i) breaks it off, and leaves the slammer standing",
  (stage, side) => {
    const scene = slammed(stage, side, 2.3);
    const { world } = scene;
    expect(arenaOf(world).terrain.loose.map(({ x, area }) => [Math.sign(x), area > 1])).toEqual([
      [side, true],
    ]);
    scene.run(100);
    const [[piece]] = world.query(Debris);
    expect(props.pose(world, piece, tickOf(world), new PropPose()).y).toBeLessThan(-6);
    expect([stateOf(scene, 0), actorIn(scene, 0).score.falls]).toEqual(["idle", 0]);
  },
);

test.each(ENDS)("the broken end of %s (%i) has a ledge to hang from", (stage, side) => {
  const scene = slammed(stage, side, 2.3);
  scene.run(60);
  const { ledges, stage: file } = arenaOf(scene.world);
  const ledge = ledges.find((each) => each.side === side);
  expect(Math.abs(ledge.x - side * file.core.right)).toBeLessThan(0.5);
  expect(ledge.y).toBeGreaterThan(-1);
  place(scene, 1, ledge.x + side * 0.7, ledge.y - 0.5).face(-side);
  scene.runUntil(() => stateOf(scene, 1) === "ledgeHang", 60);
});

test.each(ENDS)("a slam further from the end of %s (%i) only makes a crater", (stage, side) => {
  const { cutCount, loose } = arenaOf(slammed(stage, side, 5.5).world).terrain;
  expect([cutCount, loose]).toEqual([1, []]);
});

test.each(ENDS)(
  "any crater that cracks the end of %s (%i) parts a piece and leaves a ledge",
  (stage, side) => {
    const scene = started(undefined, { stage, hazards: false });
    scene.run();
    const { world } = scene;
    let cracks = 0;
    for (let trial = 0; trial < 30; trial++) {
      const bout = new Bout(world);
      const x = side * (bout.stage.core.right + world.random.between(-2.5, 1));
      carve(bout, x, 0, world.random.between(0.6, 1.6), world.root);
      const { cutCount, loose, ledges } = arenaOf(world).terrain;
      world.remove(world.root, Cuts);
      if (cutCount === 1) continue;
      cracks++;
      expect([loose.length > 0, ledges.some((ledge) => ledge.side === side)], `x ${x}`).toEqual([true, true]);
    }
    expect(cracks).toBeGreaterThan(10);
  },
);
