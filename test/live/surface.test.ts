// All that a program may rely on is in surface.txt. After a deliberate change: npm test -- surface --update
import { expect, test } from "vitest";
import { declaredSurface } from "./surface/declarations.fixture.ts";
import { commands, messages, routes } from "./surface/interfaces.fixture.ts";

test("every export has a doc comment", () => {
  expect(declaredSurface().undocumented).toEqual([]);
});

test("the public surface is as reported", async () => {
  const served = await routes({ operatorToken: "only-for-this-test" });
  const sections = [
    ...declaredSurface().sections,
    ["Commands and flags", await commands()],
    ["Routes", served.routes],
    ["Metrics", served.metrics],
    ["JSON messages", await messages()],
  ];
  const report = sections.map(([heading, lines]) => `## ${heading}\n\n${lines.join("\n")}\n`).join("\n");
  await expect(report).toMatchFileSnapshot("../../surface.txt");
});
