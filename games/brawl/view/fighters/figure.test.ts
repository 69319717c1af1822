import { Color, GreaterDepth } from "three";
import { expect, test } from "vitest";
import { brawl } from "../../rules/brawl.fixture.ts";
import { contentWith } from "../content.fixture.ts";
import { Library } from "../library.ts";
import { CRATE_ORDER } from "../scenery/crates.ts";
import { Figure } from "./figure.ts";
import { posedLook } from "./look.ts";

const { content } = brawl;

test("among crates, a figure clears its way through them, after they are drawn and before it is", async () => {
  const library = await Library.load({ assets: contentWith(), content, settings: { quality: "basic" } });
  const pip = content.fighters.get("pip");
  const figure = new Figure(library.fighter(pip), new Color("red"));
  const drawn = (amongCrates) => {
    figure.show(posedLook(pip, "idle", { x: 0, y: 0, z: 0, yaw: 0 }, 0), 0, amongCrates);
    return figure.root.getObjectsByProperty("isMesh", true).filter(({ material }) => material.visible);
  };
  const body = drawn(false);
  const hidden = drawn(true).filter((mesh) => !body.includes(mesh));
  expect(hidden.length).toBeGreaterThan(0);
  for (const { material, renderOrder, parent, skeleton } of hidden) {
    expect(material).toMatchObject({ depthFunc: GreaterDepth, depthWrite: true, colorWrite: false });
    expect(skeleton).toBe(parent.skeleton);
    expect(renderOrder).toBeGreaterThan(CRATE_ORDER);
    expect(renderOrder).toBeLessThan(parent.renderOrder);
  }
});
