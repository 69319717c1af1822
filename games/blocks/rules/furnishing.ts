/** Turns a level's things into entities. */
import { Focus, math, Nimbus, type Part, Predicted, setTimeline } from "trifulca";
import { Collidable, DeathZone, Drawable, FARTHEST, Position, platform, Trigger } from "trifulca/flat";
import { Checkpoint, Clock, Door, Exit, LAYERS, NOBODY, Spring, Switch, Wired } from "./components.ts";
import type { Thing } from "./level/level.ts";
import { type BlocksWorld, levelOf } from "./world.ts";

const CIRCUIT_COLOURS = [0xffb347, 0x6fd6ff, 0xc792ff, 0x8ce99a, 0xff8fb1];
const WHITE = 0xffffff;
/** A hazard kills only this far inside its picture, so that a near miss is a miss. */
const MERCY = 1 / 8;
export const EVERYWHERE = 4 * FARTHEST;

const circuitColour = (circuit: number): number => CIRCUIT_COLOURS[circuit % CIRCUIT_COLOURS.length] ?? WHITE;

function partsOf(thing: Thing): Part[] {
  const { width, height } = thing;
  const size = { width, height };
  const look = (colour: number, layer: number): Part => Drawable({ ...size, colour, layer });
  switch (thing.kind) {
    case "exit":
      return [Exit(), Trigger(size), look(WHITE, LAYERS.marker)];
    case "checkpoint":
      return [Checkpoint({ number: thing.number }), Trigger(size), look(WHITE, LAYERS.marker)];
    case "spring":
      return [Spring({ height: thing.rise }), Trigger(size), look(0x9dffb0, LAYERS.fitting)];
    case "hazard": {
      const inner = (length: number): number => Math.max(length / 2, length - 2 * MERCY);
      const isShown = thing.course || !thing.isPainted;
      return [
        DeathZone({ width: inner(width), height: inner(height) }),
        ...(isShown ? [look(0xff4d5e, LAYERS.hazard)] : []),
        ...(thing.course ? [platform(thing.course)] : []),
      ];
    }
    case "plate":
    case "timer":
    case "lever": {
      const { kind, circuit, holdTicks } = thing;
      return [
        Switch({ kind, circuit, holdTicks, holder: NOBODY }),
        Trigger(size),
        look(circuitColour(circuit), LAYERS.fitting),
        Predicted(),
        // A client predicts a door from its switches, so it must know them however far off they are.
        Nimbus({ sight: EVERYWHERE }),
      ];
    }
    case "door":
    case "bridge": {
      const isBridge = thing.kind === "bridge";
      return [
        Door({ isBridge, isOpen: isBridge }),
        Wired({ circuit: thing.circuit }),
        Collidable({ ...size, blocks: isBridge ? "nothing" : "all" }),
        look(circuitColour(thing.circuit), LAYERS.fitting),
        Predicted(),
      ];
    }
    case "platform": {
      const { course, oneWay, circuit } = thing;
      return [
        platform(course),
        Collidable({ ...size, blocks: oneWay ? "above" : "all" }),
        look(circuit === undefined ? 0xdfe6f0 : circuitColour(circuit), LAYERS.fitting),
        ...(circuit === undefined ? [] : [Wired({ circuit })]),
      ];
    }
  }
}

export function furnish(world: BlocksWorld): void {
  const { things, mode, starts } = levelOf(world);
  for (const thing of things) {
    const { x, y, width, height } = thing;
    const entity = world.spawn(
      Position({ x, y }),
      Nimbus({ sight: math.hypot(width, height) / 2 }),
      ...partsOf(thing),
    );
    if (thing.kind === "platform" && thing.circuit !== undefined)
      setTimeline(world, entity, { paused: true });
  }
  if (mode === "race") world.add(world.root, Clock());
  // Spectators perceive everything through this.
  world.spawn(Position(starts[0]), Focus({ sight: EVERYWHERE, sound: EVERYWHERE }), Nimbus({ hidden: true }));
}
