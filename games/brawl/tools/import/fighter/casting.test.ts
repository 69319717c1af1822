import { expect, test } from "vitest";
import { candidatesFor } from "./clip-names.ts";
import { onTheSpot } from "./cuts.ts";
import { beast, fitted, giveGear, person, pitch, rigged } from "./models.fixture.ts";
import { placeOf } from "./puppet.ts";

const turns = (bone, ...degrees) => [bone, "rotation", ...degrees.map(pitch)];
const NOD = [turns("Head", 0, 10, 0)];
const STRIDE = [turns("LeftUpLeg", -30, 30, -30), turns("RightUpLeg", 30, -30, 30)];
const KICK = [turns("RightUpLeg", 0, 10, 0, -90, 0)];
const FALL = [turns("Hips", 0, -90), ["Hips", "translation", [0, 0.95, 0], [0, 0.15, 0]]];
const castOf = (clips, options, file) => fitted(rigged(person(), { clips }), options, file).cast;

test.each([
  ["idle", "Idle", ["Sit_Chair_Idle", "Jump_Idle", "2H_Melee_Idle", "Idle"]],
  ["idle", "Fight Idle", ["Sad Idle", "Fight Idle"]],
  ["walk", "Armature|walking_man|baselayer", ["Armature|Idle|baselayer", "Armature|walking_man|baselayer"]],
  ["walk", "CharacterArmature|Walking_A", ["Walk_Back", "WalkJump", "CharacterArmature|Walking_A"]],
  ["run", "Gallop", ["Gallop_Jump", "Gallop"]],
  ["run", undefined, ["Run_Left", "Running_Strafe", "Crunch"]],
  ["hurt", "HitRecieve", ["Block_Hit", "Hit", "HitRecieve"]],
  ["jab", "attack-melee-right", ["emote-yes", "attack-melee-right"]],
  ["upSmash", "up_smash", ["smash", "up_smash"]],
])("%s is matched to %s", (state, wanted, names) => {
  const clips = names.map((name) => ({ name }));
  expect(candidatesFor(state, clips)[0]?.name).toBe(wanted);
});

test("a lone clip goes by its file's name, or else by what it does", () => {
  const takes = { "Take 001": [turns("Head", 0)], "mixamo.com": KICK };
  expect(castOf(takes, {}, "Roundhouse Kick.glb")).toMatchObject({ jab3: "Roundhouse Kick" });
  expect(castOf({ "": STRIDE })).toEqual({ walk: "clip 1" });
  expect(castOf({ Action: NOD })).toEqual({ victory: "Action" });
  expect(castOf({})).toEqual({});
});

test("a clip that does not do what its name says is passed over", () => {
  expect(castOf({ Idle: NOD, Punch: NOD, Death: NOD, Jump: NOD })).toEqual({ idle: "Idle" });
});

test.each([
  ["plays one that ends on the floor", [], "Death"],
  ["passes over one that loses the head", [["Head", "translation", [0, 0.3, 0], [0, 2, 0]]], undefined],
  ["passes over one that shrinks away", [["Hips", "scale", [1, 1, 1], [0.01, 0.01, 0.01]]], undefined],
])("knockdown %s", (_, more, wanted) => {
  expect(castOf({ Idle: NOD, Death: [...FALL, ...more] }).knockdown).toBe(wanted);
});

test("a lone clip that starts on the floor is not taken to show which way is up", () => {
  const rising = FALL.map(([bone, path, from, to]) => [bone, path, to, from]);
  expect(castOf({ "Getting Up": rising })).toEqual({ getUp: "Getting Up" });
});

test("what only flies, flies in place of standing and walking", () => {
  const flap = [turns("b5", 0, 10, 0)];
  const { cast } = fitted(rigged(beast(), { clips: { Fast_Flying: flap, Flying_Idle: flap } }));
  expect(cast).toEqual({ idle: "Flying_Idle", walk: "Fast_Flying", run: "Fast_Flying" });
});

test("a kick is timed to its hitbox and dealt by the foot, though a sword reaches further", () => {
  const clips = { Kick: [...KICK, turns("RightHand", 90, 90, 90, 0, 90)] };
  const { cuts } = fitted(giveGear(rigged(person(), { clips }), "RightHand", "Sword"));
  const { striker, secondsAt } = cuts.get("jab3");
  expect([striker.name, secondsAt(7)]).toEqual(["RightFoot", expect.closeTo(0.75, 1)]);
});

test("a walk that travels is kept on the spot", () => {
  const clips = { Walk: [...STRIDE, ["Hips", "translation", [0, 0.95, 5], [0, 0.95, 7]]] };
  const { figure, cuts } = fitted(rigged(person(), { clips }));
  const show = onTheSpot(figure, cuts.get("walk"), "walk", true);
  for (const tick of [0, 20, 42]) {
    show(tick);
    expect(placeOf(figure.hips).z).toBeCloseTo(0);
  }
});

test("options choose a clip, or a stand-in", () => {
  const clips = { Idle: NOD, Walk: STRIDE, Odd: NOD };
  expect(castOf(clips, { idle: "none", upSmash: "Odd" })).toEqual({ walk: "Walk", upSmash: "Odd" });
  expect(() => castOf(clips, { run: "Wolk" })).toThrow(
    'made.glb: --option run names no clip "Wolk"; did you mean "Walk"?',
  );
});
