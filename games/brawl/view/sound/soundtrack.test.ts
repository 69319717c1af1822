import { testMatch } from "trifulca/testing";
import { expect, test, vi } from "vitest";
import { brawl, DOWN, duel, place, RIGHT, UP } from "../../rules/brawl.fixture.ts";
import { Bounce, Crumble, Cue, Hit, Knock, Knockout, Match } from "../../rules/index.ts";
import { hearEffects } from "./hear-effects.ts";
import { BLOCKS, BLOWS, BOUNCE, BURSTS, CRUMBLE, FATAL, KNOCK, KNOCKOUT } from "./impacts.ts";
import { MatchListener } from "./match-listener.ts";
import { ENTRANCES, LANDING, SWINGS, WARNING } from "./motions.ts";
import { CALLS } from "./signals.ts";
import { assets, recorder } from "./soundtrack.fixture.ts";

const LOADED_WITHIN_MS = 20_000;

const BAD_LINK = { rttMs: 200, jitterMs: 30, loss: 0.05 };
const EMBERS = [{ fighter: "ember" }, { fighter: "ember" }];
const earOf = (sounds) => ({
  at: (_x, _y, sound) => sounds.push(sound),
  call: (sound) => sounds.push(sound),
});

/** A match, with an ear at each client. */
function listenTo(options) {
  const match = testMatch(brawl, options);
  const ears = match.clients.map(() => recorder());
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      match.run();
      for (const [index, ear] of ears.entries()) ear.follow(match.clients[index].frame());
    }
  };
  run(match.world.get(match.world.root, Match).startTick - match.world.tick + 70);
  return { match, ears, run };
}

test("under rollback each call and deed is heard once at both ends", () => {
  const options = { stage: "skyruin", crates: false };
  const { match, ears, run } = listenTo({ players: 2, link: BAD_LINK, options, picks: EMBERS });
  for (let round = 0; round < 4; round++) {
    for (const [input, ticks] of [
      [{ jump: true }, 1],
      [{ attack: true }, 2],
      [{ shield: true }, 30],
    ]) {
      match.clients[0].hold(input);
      run(ticks);
      match.clients[0].hold({});
      run(90);
    }
  }
  expect(match.clients[1].stats.rollbacks).toBeGreaterThan(10);
  const { jump, shield } = ENTRANCES;
  for (const ear of ears) {
    expect([CALLS.count, CALLS.go, jump, LANDING, shield].map(ear.count)).toEqual([3, 1, 4, 4, 4]);
    expect(Object.values(SWINGS).reduce((sum, sound) => sum + ear.count(sound), 0)).toBe(4);
  }
});

test("under rollback a blow and a KO are heard once at both ends", () => {
  const options = { stage: "skyruin", crates: false };
  const { match, ears, run } = listenTo({ players: 2, link: BAD_LINK, options, picks: EMBERS });
  place(match, 0, 0).face(1);
  place(match, 1, 1).face(-1);
  run(40);
  match.clients[0].hold({ attack: true });
  run(60);
  match.clients[1].hold({ move: RIGHT });
  match.runUntil(() => run(1) ?? ears[1].count(KNOCKOUT) > 0, 600);
  run(40);
  for (const ear of ears) expect([BLOWS.light, KNOCKOUT].map(ear.count)).toEqual([1, 1]);
});

test("a jump that a rollback shows again, a little later, is not heard again", () => {
  const sounds = [];
  const listener = new MatchListener(earOf(sounds));
  for (const pressTick of [2, 5]) {
    const scene = duel();
    for (let tick = 0; tick < 14; tick++) {
      scene.hold(0, { jump: tick >= pressTick });
      scene.run();
      listener.hear(scene.world);
    }
  }
  expect(sounds.filter((sound) => sound === ENTRANCES.jump)).toHaveLength(1);
});

test("an end that flickers is called once, and one that was taken back leaves the real one its call", () => {
  const scene = duel();
  const sounds = [];
  const listener = new MatchListener(earOf(sounds));
  const callsAfter = (ticks, isOver) => {
    scene.run(ticks);
    const match = scene.world.get(scene.world.root, Match);
    match.endTick = isOver ? scene.world.tick : 0;
    listener.hear(scene.world);
    match.endTick = 0;
    return sounds.filter((sound) => sound === CALLS.game).length;
  };
  expect([callsAfter(1, true), callsAfter(3, false), callsAfter(3, true)]).toEqual([1, 1, 1]);
  expect([callsAfter(100, false), callsAfter(1, true)]).toEqual([1, 2]);
});

const SPECIALS = Object.entries({ neutral: { x: 0, y: 0 }, side: RIGHT, up: UP, down: DOWN });

test.each([...brawl.content.fighters.keys()])("each special of %s is heard though it misses", (fighter) => {
  for (const [name, move] of SPECIALS) {
    const scene = duel(fighter, "ember", -6);
    const sounds = [];
    const listener = new MatchListener(earOf(sounds));
    scene.run(90);
    listener.hear(scene.world);
    sounds.length = 0;
    for (let tick = 0; tick < 40; tick++) {
      scene.hold(0, tick < 2 ? { special: true, move } : {});
      scene.run();
      listener.hear(scene.world);
    }
    expect.soft(sounds.filter((sound) => sound !== LANDING).length, name).toBeGreaterThan(0);
  }
});

test("a grab and its throw are heard", () => {
  const scene = duel("ember", "ember", 0.9);
  const sounds = [];
  const listener = new MatchListener(earOf(sounds));
  for (let tick = 0; tick < 60; tick++) {
    scene.hold(0, tick < 2 ? { grab: true } : tick > 30 ? { move: UP } : {});
    scene.run();
    listener.hear(scene.world);
  }
  expect(sounds).toContain(ENTRANCES.holding);
  expect(sounds).toContain(ENTRANCES.upThrow);
});

test.each(["foundry", "harbour"])("the hazard of %s gives a warning", (stage) => {
  const { ears, run } = listenTo({ players: 2, options: { stage, crates: false } });
  for (let seconds = 0; seconds < 60 && ears[0].count(WARNING) === 0; seconds++) run(60);
  expect(ears[0].count(WARNING)).toBe(1);
});

const HIT = { outcome: "landed", element: "plain", damage: 3, knockback: 20 };

test.each([
  ["a jab", Hit, HIT, [BLOWS.light]],
  ["a fiery blow", Hit, { ...HIT, element: "fire", damage: 10, knockback: 60 }, [BLOWS.medium, BURSTS.fire]],
  ["a deadly blow", Hit, { ...HIT, damage: 18, knockback: 170 }, [BLOWS.heavy, FATAL]],
  ["a blocked blow", Hit, { ...HIT, outcome: "shield" }, [BLOCKS.shield]],
  ["a broken shield", Hit, { ...HIT, outcome: "shieldBreak" }, [BLOCKS.shieldBreak]],
  ["a KO", Knockout, {}, [KNOCKOUT]],
  ["a bounce", Bounce, { speed: 20 }, [BOUNCE]],
  ["a carve", Crumble, { radius: 1 }, [CRUMBLE]],
  ["a crate", Knock, { speed: 5 }, [KNOCK]],
  ["a script's cue", Cue, { element: "water", size: 2 }, [BURSTS.water]],
])("%s has its sound", (_, kind, values, expected) => {
  const sounds = [];
  hearEffects({ effects: (asked) => (asked === kind ? [{ x: 0, y: 0, ...values }] : []) }, earOf(sounds));
  expect(sounds).toEqual(expected);
});

test("the theme gives way to the stage's tune, then to the fanfare, and returns", async () => {
  const { match, ears, run } = listenTo({ players: 2, options: { stage: "harbour" } });
  const [ear] = ears;
  const stage = brawl.content.stages.get("harbour");
  const tunes = () => [ear.music.theme(), ear.music.of(stage), ear.music.fanfare()];
  await vi.waitFor(() => expect(tunes()).not.toContain(undefined), LOADED_WITHIN_MS);
  const order = [];
  for (const step of [
    () => ear.follow(undefined, "title"),
    () => run(1),
    () => ear.follow(match.clients[0].frame(), "finished"),
    () => Array.from({ length: 600 }, () => ear.follow(undefined, "finished")),
  ]) {
    step();
    order.push(tunes().indexOf(ear.tune));
  }
  expect(order).toEqual([0, 1, 2, 0]);
});

test("every stage's tune can be read, and a stage without one plays the theme", async () => {
  const { music, problems } = recorder();
  for (const stage of brawl.content.stages.values())
    await vi.waitUntil(() => music.of(stage) ?? problems[0], LOADED_WITHIN_MS);
  expect(problems).toEqual([]);
  expect(await vi.waitUntil(() => music.of({ folder: "stages/new" }), LOADED_WITHIN_MS)).toBe(music.theme());
});

test("a broken tune is reported once, with its file and place, and is silent", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const json = async (path) => ({ ...(await assets.json(path)), tempo: 0 });
  const { music, problems } = recorder({ ...assets, json });
  const stage = { folder: "stages/harbour" };
  await vi.waitUntil(() => music.of(stage) ?? problems[0], LOADED_WITHIN_MS);
  expect(music.of(stage)).toBeUndefined();
  expect(problems).toEqual(["No music. stages/harbour/music.json: tempo must be a number from 30 to 300"]);
  warn.mockRestore();
});
