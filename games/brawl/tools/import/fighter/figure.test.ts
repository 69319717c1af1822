import fc from "fast-check";
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { boxOf } from "./flesh.ts";
import { hurtboxesOf } from "./hurtboxes.ts";
import {
  ARM,
  beast,
  bone,
  chain,
  fitted,
  giveGear,
  LEG,
  nameless,
  pair,
  person,
  rigged,
} from "./models.fixture.ts";
import { placeOf } from "./puppet.ts";

const near = (value) => expect.closeTo(value, 1);
const namesOf = ({ upper, lower, end }) => [upper, lower, end].map((each) => each?.name).join();
const quarter = fc.integer({ min: 0, max: 3 }).map((count) => (count * Math.PI) / 2);
const placing = fc
  .tuple(quarter, quarter, quarter, fc.constantFrom(0.001, 1, 39.37, 100), fc.integer({ min: -50, max: 50 }))
  .map(([x, y, z, scale, away]) =>
    new Matrix4().compose(
      new Vector3(away, 2 * away, -away),
      new Quaternion().setFromEuler(new Euler(x, y, z)),
      new Vector3().setScalar(scale),
    ),
  );

test.each([
  ["named", person()],
  ["nameless", nameless(person())],
])("a %s person stands at the origin and faces +z, whatever its axes and unit", (_, skeleton) => {
  const stands = (place) => {
    const { figure } = fitted(rigged(skeleton, { place }));
    const { min, max } = boxOf(figure.body);
    expect([figure.build, min.y, max.y]).toEqual(["biped", near(0), near(1.7)]);
    // The toes stick out further than the heels.
    expect([min.z, max.z]).toEqual([near(-0.11), near(0.24)]);
    expect(placeOf(figure.eyes).toArray()).toEqual([0, 1.53, 0].map(near));
    expect(placeOf(figure.arms[0].end).toArray()).toEqual([0.7, 1.34, 0].map(near));
    expect(placeOf(figure.legs[1].lower).toArray()).toEqual([-0.09, 0.47, 0].map(near));
  };
  fc.assert(fc.property(placing, stands), { numRuns: 12 });
});

test.each([
  "mixamorig:Hips m:Spine m:Spine2 m:Head m:#Shoulder m:#Arm m:#ForeArm m:#Hand m:#UpLeg m:#Leg m:#Foot",
  "pelvis spine_01 spine_03 head clavicle_% upperarm_% lowerarm_% hand_% thigh_% calf_% foot_%",
  "DEF-spine s.1 s.2 s.6 DEF-shoulder.% DEF-upper_arm.% DEF-forearm.% DEF-hand.% DEF-thigh.% DEF-shin.% DEF-foot.%",
  "Pelvis Spine Spine1 Head B~%~Clavicle B~%~UpperArm B~%~Forearm B~%~Hand B~%~Thigh B~%~Calf B~%~Foot",
  "torso_1 torso_2 torso_3 neck_2 arm_%_0 arm_%_1 arm_%_2 arm_%_3 leg_%_1 leg_%_2 leg_%_3",
  "cadera columna pecho cabeza hombro% brazo% antebrazo% mano% muslo% pierna% pie%",
])("limbs are found in %s", (names) => {
  const { hips, head, arms, legs } = fitted(rigged(person(names))).figure;
  const left = names
    .split(" ")
    .map((name) => name.replace("#", "Left").replace("%", "L").replaceAll("~", " "));
  expect([hips.name, head.name, namesOf(arms[0]), namesOf(legs[0])]).toEqual([
    left[0],
    left[3],
    left.slice(5, 8).join(),
    left.slice(8).join(),
  ]);
});

test("limbs of one bone each, hair and a skirt leave a person a person", () => {
  // biome-ignore format: points
  const hair = pair(["hair%", "hair%2"], [[0.1, 1.7, -0.1], [0.3, 1, -0.3], [0.3, 0.2, -0.3]], 0.05);
  const head = bone("head", [0, 1.5, 0], [0, 1.7, 0], 0.2, ...hair);
  const torso = bone("torso", [0, 1, 0], [0, 1.4, 0], 0.3, head, ...pair(["arm-#"], [ARM[1], ARM[4]], 0.1));
  const skirt = pair(["skirt%"], [LEG[0], [0.5, 0.1, 0]], 0.1);
  const { figure } = fitted(
    rigged(bone("root", [0, 0, 0], undefined, 0, torso, ...skirt, ...pair(["leg-#"], [LEG[0], LEG[2]], 0.1))),
  );
  expect([figure.build, ...[...figure.arms, ...figure.legs].map(({ upper }) => upper.name)]).toEqual([
    ...["biped", "arm-Left", "arm-Right", "leg-Left", "leg-Right"],
  ]);
});

test.each([
  ["named for front and back", beast()],
  ["named for fore and hind", beast("ForeLeg_%", "HindLeg_%")],
  ["all named as legs", beast("legA%", "legB%")],
  ["nameless", nameless(beast())],
])("a beast whose legs are %s goes head first", (_, skeleton) => {
  const leads = (place) => {
    const { figure } = fitted(rigged(skeleton, { place }));
    const { min, max } = boxOf(figure.body);
    expect([figure.build, min.y, max.z - min.z]).toEqual(["beast", near(0), near(2.1)]);
    expect(placeOf(figure.eyes).toArray()).toEqual([0, 0.94, 0.76].map(near));
    expect(placeOf(figure.arms[0].upper).z).toEqual(near(0.47));
  };
  fc.assert(fc.property(placing, leads), { numRuns: 5 });
});

test("a flat thing with no limbs shows its broad side", () => {
  const card = chain(
    ["a", "b"],
    [
      [0, 0, 0],
      [1, 1, 0],
      [0, 2, 0],
    ],
    0,
  );
  const { figure } = fitted(rigged(card));
  expect([figure.build, ...boxOf(figure.body).getSize(new Vector3())]).toEqual([
    "lump",
    ...[0, 1.7, 0.85].map(near),
  ]);
});

test("capsules follow the bones, as thick as their flesh", () => {
  const stout = person();
  stout.children[0].children[0].children[0].girth = 0.6;
  const [slim, big] = [person(), stout].map((each) => hurtboxesOf(fitted(rigged(each)).figure));
  expect(slim.map(({ at, to }) => [at, to].join())).toEqual([
    ...["Hips,Head", "eyes,", "LeftArm,LeftForeArm", "LeftForeArm,LeftHand", "RightArm,RightForeArm"],
    ...["RightForeArm,RightHand", "LeftUpLeg,LeftLeg", "LeftLeg,LeftFoot", "RightUpLeg,RightLeg"],
    "RightLeg,RightFoot",
  ]);
  expect([slim[1].radius, big[1].radius]).toEqual([near(0.19), near(0.41)]);
});

test("of the weapons in one hand the first is kept, unless the option says otherwise", () => {
  const armed = () => giveGear(giveGear(rigged(person()), "RightHand", "Sword"), "RightHand", "Axe");
  const { figure, report } = fitted(armed());
  expect(report).toContain('Left out as spare gear: "Axe"');
  expect([figure.arms[0].blade, placeOf(figure.arms[1].blade).z]).toEqual([undefined, near(0.76)]);
  expect(fitted(armed(), { hide: "Sword,Axe" }).figure.arms[1].blade).toBeUndefined();
});

test("options settle the height and the axes", () => {
  const { figure } = fitted(rigged(person()), { height: "2.5", facing: "-Z" });
  const { min, max } = boxOf(figure.body);
  expect([max.y, min.z]).toEqual([near(2.5), near(-0.35)]);
});

test.each([
  [{ height: "180" }, '--option height must be from 0.8 to 3 metres, not "180"'],
  [{ up: "north" }, '--option up names no axis "north"'],
  [{ up: "z", facing: "-z" }, "made.glb: it cannot face -z while +z is up"],
  [{ team: "clot" }, 'made.glb: --option team names no material "clot"; did you mean "cloth"?'],
  [{ hide: "Bodi" }, 'made.glb: --option hide names no mesh "Bodi"; did you mean "Body"?'],
  [{ hide: "Body" }, "made.glb: no mesh is left"],
])("%j is refused with the cause", (options, message) => {
  expect(() => fitted(rigged(person()), options)).toThrow(message);
});
