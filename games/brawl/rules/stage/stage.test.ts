import { PropPose } from "trifulca/props";
import { testMatch } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import {
  actorIn,
  brawl,
  DOWN,
  duel,
  place,
  press,
  RIGHT,
  type Scene,
  started,
  stateOf,
} from "../brawl.fixture.ts";
import { Body, Crate, Debris, Match } from "../components.ts";
import { Knock } from "../effects.ts";
import { tickOf } from "../world.ts";
import { arenaOf } from "./arena.ts";
import { props } from "./props.ts";

const STAGES = [...brawl.content.stages.keys()];
const poseOf = ({ world }: Scene, entity) => props.pose(world, entity, tickOf(world), new PropPose());

/** Two fighters, and one crate on the floor at x. */
function withCrate(x: number, gap: number) {
  const scene = duel("ember", "ember", gap);
  const crate = scene.world.spawn(Crate());
  props.place(scene.world, crate, { x, y: 0.4 }, tickOf(scene.world));
  scene.run(20);
  return { scene, crate };
}

describe("a moving platform", () => {
  const moving = STAGES.flatMap((stage) =>
    brawl.content.stages.get(stage).platforms.flatMap(({ path }, index) => (path ? [[stage, index]] : [])),
  );

  test.each(moving)("of %s (%i) carries its rider round its whole path, with no slip", (stage, index) => {
    const scene = started(undefined, { stage, hazards: false });
    const { left, right, y, path } = arenaOf(scene.world).stage.platforms[index];
    const offset = arenaOf(scene.world).offsets[index];
    const { body } = place(scene, 0, (left + right) / 2 + offset.x, y + offset.y + 0.2);
    scene.run(20);
    const seats = new Set();
    const places = new Set();
    for (let count = 0; count < path.points.length * (path.ticks + path.waitTicks); count++) {
      scene.run();
      seats.add(`${body.x - offset.x} ${body.y - offset.y} ${stateOf(scene, 0)}`);
      places.add(`${body.x} ${body.y}`);
    }
    expect(seats.size).toBe(1);
    expect(places.size).toBeGreaterThan(50);
  });
});

describe("crates", () => {
  test.each(STAGES)("of %s number 13 or more, and lie still until they are touched", (stage) => {
    const scene = started(undefined, { stage, crates: true, hazards: false });
    scene.run(120);
    const { crates, stage: file } = arenaOf(scene.world);
    expect(crates.length).toBeGreaterThanOrEqual(13);
    for (const [index, { pose }] of crates.entries()) {
      expect(pose.resting).toBe(true);
      expect(
        Math.abs(pose.x - file.crates[index][0]) + Math.abs(pose.y - file.crates[index][1]),
      ).toBeLessThan(0.08);
    }
  });

  test("can be stood on, and dropped through", () => {
    const { scene } = withCrate(2, -5);
    const { body } = place(scene, 0, 2, 1.5);
    scene.run(40);
    expect([body.grounded, Math.round(body.y * 10)]).toEqual([true, 8]);
    press(scene, 0, { move: DOWN }, 2);
    scene.run(40);
    expect(body.y).toBeCloseTo(0, 1);
  });

  test("are kicked at once, tumble, and hurt whoever they meet, to the kicker's credit", () => {
    const { scene, crate } = withCrate(1, 4.5);
    press(scene, 0, { attack: true, move: RIGHT });
    scene.runUntil(() => scene.effects(Knock).length > 0, 20);
    expect(poseOf(scene, crate).vx).toBeGreaterThan(8);
    scene.runUntil(() => actorIn(scene, 1).isStunned, 60);
    expect(actorIn(scene, 0).score.damageDealt).toBe(actorIn(scene, 1).fighter.damage);
    const { x, y, z } = poseOf(scene, crate).rotation;
    expect(Math.min(Math.abs(x) + Math.abs(y), Math.abs(z))).toBeGreaterThan(0.01);
  });

  test("are shoved aside by a runner, who is neither slowed nor hurt", () => {
    const { scene, crate } = withCrate(2, -5);
    const { body, fighter } = actorIn(scene, 0);
    press(scene, 0, { move: RIGHT }, 45);
    expect([body.x > 5, fighter.damage]).toEqual([true, 0]);
    expect(poseOf(scene, crate).z).toBeLessThan(-0.5);
  });

  test("that fall off the stage drop in again", () => {
    const { scene, crate } = withCrate(2, -5);
    props.kick(scene.world, crate, tickOf(scene.world), { vx: 20, vy: 6 });
    scene.run(420);
    expect(scene.world.exists(crate)).toBe(false);
    expect(arenaOf(scene.world).crates.map(({ pose }) => pose.resting && pose.y > 0)).toEqual([true]);
  });
});

describe("terrain", () => {
  /** Cuts down through the crust just outside the core. */
  function sever(world) {
    const { terrain, core } = arenaOf(world).stage;
    for (let y = 0; y > -3; y -= 0.4) terrain.carve(world, core.right + 0.3, y, 0.9);
  }

  test.each(STAGES)("of %s that is cut loose falls as a rigid body, and is then gone", (stage) => {
    const scene = started(undefined, { stage, hazards: false });
    sever(scene.world);
    scene.run(3);
    const [[piece] = []] = scene.world.query(Debris);
    const { y } = poseOf(scene, piece);
    scene.run(90);
    expect(poseOf(scene, piece).y).toBeLessThan(y - 2);
    scene.run(200);
    expect([...scene.world.query(Debris)]).toEqual([]);
  });

  test.each(STAGES)("of %s keeps a core to stand and hang on, however much is carved", (stage) => {
    const scene = started(undefined, { stage, hazards: false });
    const { terrain, core } = arenaOf(scene.world).stage;
    for (let x = -14; x <= 14; x += 2) for (const y of [0, -2]) terrain.carve(scene.world, x, y, 5);
    const { body } = place(scene, 0, core.right - 1, core.y + 0.5);
    scene.run(60);
    expect([body.grounded, body.y]).toEqual([true, core.y]);
    expect(arenaOf(scene.world).ledges).toEqual([
      { x: core.left, y: core.y, side: -1 },
      { x: core.right, y: core.y, side: 1 },
    ]);
  });

  test("is carved at once on the client that strikes, and is the same for one who joins later", () => {
    const match = testMatch(brawl, {
      players: 2,
      link: { rttMs: 150 },
      options: { stage: "skyruin" },
      picks: [{ fighter: "basalt" }],
    });
    const [striker] = match.clients;
    const cutsIn = (world) => arenaOf(world).terrain.cutCount;
    match.runUntil(() => match.world.tick > match.world.get(match.world.root, Match).startTick + 10);
    striker.hold({ smash: true, move: DOWN });
    match.run(2);
    striker.hold({});
    match.runUntil(() => cutsIn(striker.world) === 1, 60);
    expect(cutsIn(match.world)).toBe(0);

    match.run(30);
    sever(match.world);
    const late = match.join();
    match.run(240);
    const outlines = (world) => arenaOf(world).terrain.regions.map(({ outline }) => outline);
    expect(cutsIn(late.world)).toBeGreaterThan(2);
    for (const { world } of match.clients) expect(outlines(world)).toEqual(outlines(match.world));
    expect(striker.world.get(striker.world.player(0).entity, Body).y).toBe(
      match.world.get(match.world.player(0).entity, Body).y,
    );
  });
});
