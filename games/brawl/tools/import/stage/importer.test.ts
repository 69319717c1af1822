import { getBounds } from "@gltf-transform/core";
import { decode, encode } from "fast-png";
import { PlaneGeometry } from "three";
import { testWorld } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { playBots } from "../../../rules/bot/bouts.fixture.ts";
import { brawl } from "../../../rules/brawl.fixture.ts";
import { arenaOf, props } from "../../../rules/index.ts";
import { box, ISLAND, imported, insideOut, modelOf, prism, sheet } from "./models.fixture.ts";

const near = (value) => expect.closeTo(value, 1);
const ledgesOf = ({ terrain }) => terrain.uncut.ledges.map(({ x, y }) => [x, y]);
const frontOf = ({ document }) => getBounds(document.getRoot().getDefaultScene()).max[2];

function expectPlayable({ content }) {
  const { ended, faults } = playBots(
    Array(3).fill({ level: "hard" }),
    { stage: "made", lives: 1 },
    1,
    content,
  );
  expect({ ended, faults }).toEqual({ ended: true, faults: [] });
}

test("a stage that was modelled for Brawl stays as it is, with its texture", async () => {
  const document = modelOf(ISLAND);
  const image = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(0, 255, 0) });
  const texture = document.createTexture().setImage(image).setMimeType("image/png");
  const material = document.createMaterial("turf").setBaseColorTexture(texture);
  document.getRoot().listMeshes()[0].listPrimitives()[0].setMaterial(material);
  const { stage, files, node, report } = await imported(document);

  expect(report).toMatch(/scale=1\).*turn=0\).*plane=0\)/s);
  expect(ledgesOf(stage)).toEqual([
    [near(-9), near(0)],
    [near(9), near(0)],
  ]);
  expect(stage.blastLines).toEqual({ left: near(-19), right: near(19), bottom: near(-8.5), top: near(14) });
  expect(new Set(stage.spawns.map(([x]) => Math.round(x))).size).toBe(8);
  expect(getBounds(node("ground"))).toEqual({ min: [-9, near(-3), -2], max: [9, near(0), 1.5] });
  const [primitive] = node("ground").getMesh().listPrimitives();
  expect(primitive.getMaterial().getBaseColorTexture().getImage()).toEqual(image);
  expect(primitive.getAttribute("TEXCOORD_0").getMax([])).toEqual([1, 1]);
  expect(Object.keys(files)).toEqual(["stage.json", "model.glb", "picture.png"]);
  const { data, width } = decode(files["picture.png"]);
  const [red, green] = data.slice(3 * (200 * width + 240));
  expect([red < 20, green > 150]).toEqual([true, true]);
});

test.each([
  ["tiny", 0.001, 20],
  ["in centimetres", 100, 18],
])("a model that is %s gets a floor to fight on", async (_, scale, width) => {
  const { stage } = await imported(
    modelOf({ geometry: ISLAND, scale: [scale, scale, scale], at: [7, 8, 9] }),
  );
  expect(stage.core.right - stage.core.left).toBeCloseTo(width, 0);
});

test("a model is turned to show its length, unless the options say otherwise", async () => {
  const bridge = () => modelOf(box(-3, -1, 3, 0, -9, 9));
  expect((await imported(bridge())).report).toMatch(/turn=(90|270)/);
  const { stage, report } = await imported(bridge(), { turn: "0", scale: "2", plane: "8" });
  expect(ledgesOf(stage)).toEqual([
    [near(-6), near(0)],
    [near(6), near(0)],
  ]);
  expect(report).not.toMatch(/--option/);
});

test("a closed room is opened, so that the fight is seen and can be won", async () => {
  const made = await imported(modelOf(insideOut(box(-12, 0, 12, 7, -10, 10))));
  expect(made.groundAt(0)).toEqual(near(0));
  expect(getBounds(made.node("ground")).max[1]).toEqual(near(7));
  expect(ledgesOf(made.stage).map(([x]) => Math.sign(x))).toEqual([-1, 1]);
  expect(frontOf(made)).toBeLessThan(1.5);
  expectPlayable(made);
});

test("of a wide level one stretch is taken, and the option chooses which", async () => {
  const level = () => modelOf(sheet(-60, 60, 0, 6), box(39, 0, 41, 1));
  expect((await imported(level())).groundAt(0)).toEqual(near(0));
  const { groundAt } = await imported(level(), { middle: "40" });
  expect([groundAt(0), groundAt(10), groundAt(12)]).toEqual([near(1), near(0), undefined]);
});

test("bots finish a match over stairs, a ramp and a gap", async () => {
  const stairs = [0, 1, 2, 3].map((step) => box(-12, -2, -7 - 0.6 * step, 0.3 * (step + 1)));
  const ramp = prism([
    [2, -2],
    [12, -2],
    [12, 1.5],
    [9, 1.5],
    [5, 0],
    [2, 0],
  ]);
  const made = await imported(modelOf(box(-12, -2, 0, 0), ...stairs, ramp));
  expect([-11, -3, 1, 11].map((x) => made.groundAt(x) - made.groundAt(-3))).toEqual([
    near(1.2),
    near(0),
    Number.NaN,
    near(1.5),
  ]);
  expectPlayable(made);
});

describe("what is in front of the plane", () => {
  const plane = { plane: "0" };

  test("is left out if it stands alone and hides the fight, and kept if it does not", async () => {
    expect(frontOf(await imported(modelOf(ISLAND, box(-1, -3, 1, 5, 2, 3)), plane))).toBe(1.5);
    expect(frontOf(await imported(modelOf(ISLAND, box(-1, -3, 1, -1, 2, 3)), plane))).toBe(3);
  });

  test("is cut off at the plane if it leans in, and the floor is built out", async () => {
    const wall = new PlaneGeometry(12, 6).rotateX(0.1).translate(0, 2, 0.25);
    const { node } = await imported(modelOf(ISLAND, wall), plane);
    const fronts = node("ground")
      .getMesh()
      .listPrimitives()
      .map((each) => [each.getMaterial().getName(), each.getAttribute("POSITION").getMax([])[2]]);
    expect(Object.fromEntries(fronts)).toEqual({ "imported-bare": near(0), "imported-cut": near(0.6) });
  });
});

describe("marks", () => {
  const barrel = box(-0.3, 0, 0.3, 1.4, -0.3, 0.3);

  test("make platforms, props and scenery, by name or by extras", async () => {
    const made = await imported(
      modelOf(
        ISLAND,
        { name: "leftPlatform.001", geometry: box(-6, 2.2, -2, 2.5), children: [box(-6, 2.5, -5.9, 4)] },
        { name: "Solid", extras: { brawl: "platform" }, geometry: sheet(2, 6, 3) },
        { name: "Props", children: [-7, 7].map((x) => ({ geometry: barrel, at: [x, 0, 0] })) },
        { name: "prop far", geometry: barrel, at: [0, 0, -9] },
        { name: "SCENERY_tree", geometry: box(-0.5, 0, 0.5, 5, -0.5, 0) },
        { name: "propeller", geometry: box(3, 0, 4, 0.5) },
      ),
    );
    const { stage, groundAt, node, report, content } = made;
    expect(stage.platforms).toMatchObject([
      { left: -6, right: -2, y: near(2.5), node: "platform-1" },
      { left: 2, right: 6, y: near(3), node: "platform-2" },
    ]);
    expect([-7, -4, 0, 3.5].map((x) => groundAt(x))).toEqual([near(0), near(0), near(0), near(0.5)]);
    expect(getBounds(node("prop-2"))).toEqual({
      min: [6.7, 0, -0.3].map(near),
      max: [7.3, 1.4, 0.3].map(near),
    });
    expect(report).toContain('"prop far" is marked as a prop, but it is too far from the play plane');

    // A prop rests at its own height, and is still itself after it has been lost.
    const scene = testWorld({ ...brawl, content }, { players: 2, options: { stage: "made" } });
    const crates = () => arenaOf(scene.world).crates;
    scene.run(200);
    expect(crates().map(({ pose }) => [pose.x, pose.y])).toEqual([
      [near(-7), near(0.7)],
      [near(7), near(0.7)],
    ]);
    props.place(scene.world, crates()[1].entity, { x: 0, y: -20 }, scene.world.tick);
    scene.run(2);
    expect(crates().map(({ state, pose }) => [state.prop, pose.y > 10])).toEqual([
      [1, false],
      [2, true],
    ]);
    scene.close();
  });

  test("are ignored if they leave no floor", async () => {
    const { stage, report } = await imported(modelOf({ name: "Platform", geometry: ISLAND }));
    expect([stage.platforms, ledgesOf(stage).length]).toEqual([[], 2]);
    expect(report).toContain("every mark is ignored");
  });
});

test.each([
  [[{ name: "empty" }], {}, "made.glb shows no triangles"],
  [[new PlaneGeometry(20, 10)], {}, "made.glb has no floor 4 m long wherever"],
  [[ISLAND], { plane: "5" }, "made.glb has no floor 4 m long where the plane z = 5 cuts it"],
  [[ISLAND], { scale: "0" }, '--option scale must be a number above 0, not "0"'],
  [[ISLAND], { scale: "1e9" }, "give a smaller --option scale"],
  [[ISLAND], { turn: "left" }, '--option turn must be a number, not "left"'],
  [
    [{ name: "Deck", geometry: ISLAND, extras: { brawl: "platfrom" } }],
    {},
    /made.glb: the node "Deck" .* did you mean "platform"/,
  ],
])("what cannot be a stage is refused with the cause (%#)", async (nodes, options, message) => {
  await expect(imported(modelOf(...nodes), options)).rejects.toThrow(message);
});
