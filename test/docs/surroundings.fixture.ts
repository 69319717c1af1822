// The small game that the docs' excerpts take for granted. It is type-checked with them.
import { button, component, defineGame, type Fields, fixed, type Game, stick, type World } from "trifulca";
import { ARROWS_OR_WASD } from "trifulca/client";
import { testWorld } from "trifulca/testing";
import { heldAssets } from "../../src/assets/assets.ts";

const FILES = {
  "turret.lua": "return { tick = function(self) end }",
  "healer.lua":
    "return { heal = function(self) self.health = 5 return self.health + self:distance_to(self) end }",
  "levels/cave.tmx": `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
    <objectgroup><object id="1" class="wall" x="0" y="96" width="64" height="32"/></objectgroup></map>`,
};
export const assets = heldAssets(
  new Map(Object.entries(FILES).map(([path, text]) => [path, new TextEncoder().encode(text)])),
);

export const Body = component("body", { x: fixed(-64, 64, 1 / 256), y: fixed(-64, 64, 1 / 256) });
const input = { move: stick(), fire: button() };
export type GameWorld = World<typeof input>;

export function move(world: GameWorld): void {
  for (const [entity, body] of world.query(Body)) body.x += (world.owner(entity)?.input.move.x ?? 0) / 10;
}

export function usualGame(...components: Game["components"]) {
  return { name: "docs", players: { min: 2, max: 8 }, input, components: [Body, ...components], systems: [] };
}

/** What stands for the "…" in a game's definition, unless a frame has its own. */
export const restOfGame = usualGame;
export const game = defineGame(restOfGame());
export const controls = { move: ARROWS_OR_WASD, fire: { keys: ["KeyX"] } };

export function restOfView() {
  return { open: () => ({ draw() {} }) };
}

/** The games that blocks have defined, for the test to play. */
export const defined: Game[] = [];

export function noting<Define extends (...given: never[]) => unknown>(define: Define): Define {
  return new Proxy(define, {
    apply: (target, _, given) => defined[defined.push(Reflect.apply(target, undefined, given)) - 1],
  });
}

/** A match of two that is not begun until it is used, so that it can have the components which a block defines. */
export function worldOf<I extends Fields>(
  rules: () => Parameters<typeof testWorld<I, unknown>>[0],
): World<I> {
  let world: World<I> | undefined;
  return new Proxy(Object.create(null), {
    get(_, key) {
      world ??= testWorld(rules(), { players: 2 }).world;
      const member = Reflect.get(world, key);
      return typeof member === "function" ? member.bind(world) : member;
    },
  });
}

export function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("it is missing");
  return value;
}
