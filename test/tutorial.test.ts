import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

test("the tutorial's code is the example's, which is type-checked, tested and played, in under 100 lines", () => {
  const sections = read("docs/tutorial.md").split(/^## /m);
  const files = ["rules.ts", "view.ts"].map((file) => {
    const blocks = sections.find((section) => section.startsWith(file)).matchAll(/^```ts\n(.*?)^```/gms);
    const source = read(`examples/sumo/${file}`);
    expect([...blocks].map(([, code]) => code).join("\n")).toBe(source);
    return source;
  });
  expect(files.join("").match(/\n/g).length).toBeLessThan(100);
});
