import { expect, test } from "vitest";
import { brawl } from "../../rules/brawl.fixture.ts";
import { layoutOf } from "../cast.ts";
import { Podium } from "./line-up.ts";

const { fighters, stages } = brawl.content;

test.each([0, 1, 2])(
  "with %i winners, even golems stand clear of their neighbours, and in the picture",
  (winners) => {
    const kinds = ["basalt", "basalt", "pip", "vela", "basalt"].map((name) => fighters.get(name));
    const podium = new Podium(layoutOf(stages.get("skyruin")), kinds, winners);
    const spans = kinds
      .map(({ body }, rank) => {
        const reach = body.radius * (rank < winners ? 2.5 : 1.5);
        return [podium.look(rank, 0).x - reach, podium.look(rank, 0).x + reach];
      })
      .sort(([a], [b]) => a - b);
    const edges = [podium.box.left, ...spans.flat(), podium.box.right];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  },
);
