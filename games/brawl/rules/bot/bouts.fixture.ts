// Whole matches between computer opponents, watched for anything that must never happen.
import { type Bot, segmentShape } from "trifulca";
import { testWorld } from "trifulca/testing";
import { actorsOf } from "../actor.ts";
import { brawl, type Held } from "../brawl.fixture.ts";
import game, { type Content, type Input, Match, placesOf } from "../index.ts";
import { arenaOf } from "../stage/arena.ts";
import { createBot } from "./bot.ts";

/** As on a host. */
const REACTION_TICKS = 6;
const LONGEST_MATCH_TICKS = 15 * 60 * 60;
/** Nobody stays within half a metre of one spot in the air for this long, unless something holds them there. */
const STUCK_TICKS = 300;

function delayed(bot: Bot<Input, Content>): Bot<Input, Content> {
  const queue: Held[] = Array.from({ length: REACTION_TICKS }, () => ({}));
  return (world, player) => {
    queue.push(bot(world, player));
    return queue.shift() ?? {};
  };
}

const lagging = { ...brawl, game: { ...game, bot: (random) => delayed(createBot(random)) } };

/** `picks` has one entry for each bot. */
export function startBots(picks, options, seed, content = brawl.content) {
  return testWorld({ ...lagging, content }, { players: 0, bots: picks.length, seed, options, picks });
}

/** Plays a match to its end. */
export function playBots(picks, options, seed, content = brawl.content) {
  const scene = startBots(picks, options, seed, content);
  const { world } = scene;
  const report = { faults: [], koPercents: [], selfDestructs: [], states: new Map(), inputChanges: 0 };
  const watched = actorsOf(world).map(({ body, kind }) => {
    // The body less 5 cm all round, which is never inside the terrain.
    const { radius, height } = kind.body;
    return {
      x: body.x,
      y: body.y,
      anchor: { x: 0, y: 0, tick: 0 },
      state: "",
      before: "",
      input: "",
      shape: segmentShape(0, radius, 0, height - radius, radius - 0.05),
    };
  });
  const terrainOnly = { dropThrough: true };

  while (!scene.result && world.tick < LONGEST_MATCH_TICKS) {
    scene.run();
    const { solids } = arenaOf(world);
    for (const actor of actorsOf(world)) {
      const { body, fighter, kind, state, player } = actor;
      const last = watched[player.seat];
      const fault = (what) =>
        report.faults.push(
          `seed ${seed}, tick ${world.tick}: ${kind.name} in ${state.name} at ${body.x}, ${body.y} ${what}`,
        );
      const middle = kind.body.height / 2;
      const jumped =
        actor.is("respawn") ||
        last.state === "out" ||
        state.name === "upSpecial" ||
        world.get(world.root, Match).endTick === actor.tick;
      if (!actor.is("out")) {
        if (solids.overlapping(last.shape, body.x, body.y, terrainOnly).length > 0)
          fault("is inside the terrain");
        if (
          !jumped &&
          !actor.is("ledgeHang") &&
          solids.raycast(last.x, last.y + middle, body.x - last.x, body.y - last.y, terrainOnly)
        )
          fault("went through the terrain");
      }
      const isHeldUp = body.grounded || ["out", "respawn", "ledgeHang", "held"].includes(state.name);
      if (isHeldUp || Math.abs(body.x - last.anchor.x) + Math.abs(body.y - last.anchor.y) > 0.5)
        last.anchor = { x: body.x, y: body.y, tick: world.tick };
      if (world.tick === last.anchor.tick + STUCK_TICKS) fault("is stuck");

      if (state.name !== last.state) {
        const key = `${fighter.kind}.${state.name}`;
        report.states.set(key, (report.states.get(key) ?? 0) + 1);
        if (actor.is("out")) report.koPercents.push(fighter.damage);
        if (actor.is("out") && !world.exists(fighter.lastHitBy))
          report.selfDestructs.push(`${fighter.kind} ${last.before} ${last.state}`);
        last.before = last.state;
      }
      const input = JSON.stringify(player.input);
      if (input !== last.input) report.inputChanges++;
      Object.assign(last, { x: body.x, y: body.y, state: state.name, input });
    }
  }
  scene.close();
  const seconds = world.tick / 60;
  return {
    ...report,
    seconds,
    ended: scene.result !== undefined,
    winners: placesOf(world)[0] ?? [],
    cuts: arenaOf(world).terrain.cutCount,
    loose: arenaOf(world).terrain.loose,
    inputChangesPerSecond: report.inputChanges / picks.length / seconds,
    faults: [
      ...report.faults,
      ...scene.warnings,
      ...[...scene.misfits].map(([field, value]) => `${field} was given ${value}`),
    ],
  };
}
