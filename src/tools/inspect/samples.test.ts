import { describe, expect, test } from "vitest";
import { hasSamples, SAMPLES, samplesOf } from "../../../test/samples.fixture.ts";
import { inspectCollada } from "./collada.ts";
import { inspectGltf } from "./gltf.ts";
import { inspectTiled } from "./tiled.ts";

describe.skipIf(!hasSamples)("a sample has its known facts", () => {
  test.each(samplesOf("tiled"))("$file", async ({ file, ...known }) => {
    const { facts, refusal } = await inspectTiled(SAMPLES + file);
    expect(facts).toMatchObject({ ...known, warnings: [] });
    expect(refusal === undefined).toBe(known.orientation === "orthogonal");
  });

  test.each(samplesOf("collada"))("$file", async ({ file, ...known }) => {
    expect((await inspectCollada(SAMPLES + file)).facts).toMatchObject(known);
  });

  test.each(samplesOf("gltf"))("$file", async ({ file, ...known }) => {
    expect((await inspectGltf(SAMPLES + file)).facts).toMatchObject(known);
  });
});
