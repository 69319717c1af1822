import { suggest, TICKS_PER_SECOND } from "trifulca";
import { MOST_PATH_POINTS } from "trifulca/flat";
import { objectBounds, objectPoints, type Rectangle, type Space, type TiledObject } from "trifulca/tiled";
import { MOST_CIRCUITS } from "../components.ts";
import type { Box, Course, Point, Thing } from "./level.ts";
import type { Role } from "./roles.ts";
import type { Settings } from "./settings.ts";

/** Long enough for news that a friend has stepped off a plate to arrive before the door shuts. */
const PLATE_TICKS = 20;
const THINNEST = 1 / 8;

/** One of a map's objects, with what it stands for. */
export interface Placed {
  readonly object: TiledObject;
  readonly role: Role;
  readonly settings: Settings;
}

/** A point stands for a box one unit wide and high. */
export function boxOf({ x, y, width, height }: Rectangle): Box {
  if (width === 0 && height === 0) return { x, y: y + 0.5, width: 1, height: 1 };
  return {
    x: x + width / 2,
    y: y + height / 2,
    width: Math.max(THINNEST, width),
    height: Math.max(THINNEST, height),
  };
}

export const pointsOf = (object: TiledObject, space: Space): Point[] =>
  objectPoints(object, space).map(([x, y]) => ({ x, y }));

const isSwitch = (role: Role): role is "plate" | "timer" | "lever" =>
  role === "plate" || role === "timer" || role === "lever";

/** Makes things of a map's objects. */
export class ThingReader {
  private readonly placed: readonly Placed[];
  private readonly space: Space;
  private readonly circuits: string[];
  private checkpoints = 0;

  constructor(placed: readonly Placed[], space: Space) {
    this.placed = placed;
    this.space = space;
    const switches = placed.filter(({ role }) => isSwitch(role));
    this.circuits = [...new Set(switches.map(({ settings }) => settings.text("circuit")))];
    if (this.circuits.length > MOST_CIRCUITS)
      switches.at(-1)?.settings.refuse(`a map has at most ${MOST_CIRCUITS} circuits`);
  }

  /** Undefined for what is no entity, and for a door in a map without switches, which is only a picture of one. */
  read({ object, role, settings }: Placed): Thing | undefined {
    const box = { ...boxOf(objectBounds(object, this.space)), objectId: object.id };
    if (isSwitch(role)) {
      const seconds = role === "timer" ? settings.number("seconds", 5, 0.5, 3600) : 0;
      const holdTicks = Math.max(PLATE_TICKS, Math.round(seconds * TICKS_PER_SECOND));
      return { ...box, kind: role, circuit: this.circuitOf(settings), holdTicks };
    }
    switch (role) {
      case "exit":
        return { ...box, kind: role };
      case "checkpoint":
        return { ...box, kind: role, number: ++this.checkpoints };
      case "spring":
        return { ...box, kind: role, rise: settings.number("height", 7, 1, 64) };
      case "hazard":
        return {
          ...box,
          kind: role,
          course: this.courseOf(box, settings),
          isPainted: object.cell !== undefined,
        };
      case "door":
      case "bridge":
        if (this.circuits.length === 0 && !settings.text("circuit")) return undefined;
        return { ...box, kind: role, circuit: this.circuitOf(settings) };
      case "platform": {
        const course = this.courseOf(box, settings);
        const circuit = settings.text("circuit") ? this.circuitOf(settings) : undefined;
        return course && { ...box, kind: role, course, circuit, oneWay: !settings.flag("solid", false) };
      }
      default:
        return undefined;
    }
  }

  private circuitOf(settings: Settings): number {
    const name = settings.text("circuit");
    const circuit = this.circuits.indexOf(name);
    if (circuit >= 0) return circuit;
    if (!name) settings.refuse('it needs the property "circuit", with the same text as its switch has');
    return settings.refuse(
      `no plate, timer or lever has the circuit "${name}"; ${suggest(name, this.circuits)}`,
    );
  }

  /** The line gives the shape of the way, which starts wherever the thing is. */
  private courseOf({ x, y }: Box, settings: Settings): Course | undefined {
    const wanted = settings.text("path");
    if (wanted === "" || wanted === "0") return undefined;
    const line = this.placed.find(
      ({ object }) => String(object.id) === wanted || object.name === wanted,
    )?.object;
    if (line?.shape !== "polyline" && line?.shape !== "polygon")
      return settings.refuse(
        `the property "path" must be a polyline or polygon of this map, and "${wanted}" is not`,
      );
    const points = pointsOf(line, this.space);
    const [first = { x, y }] = points;
    if (points.length > MOST_PATH_POINTS)
      settings.refuse(`its path has ${points.length} points, and the most is ${MOST_PATH_POINTS}`);
    return {
      path: points.map((point) => ({ x: x + point.x - first.x, y: y + point.y - first.y })),
      speed: settings.number("speed", 3, 0.25, 30),
      waitTicks: Math.round(
        settings.number("wait", line.shape === "polygon" ? 0 : 0.75, 0, 600) * TICKS_PER_SECOND,
      ),
      loops: line.shape === "polygon",
      phase: settings.number("phase", 0, 0, 1),
    };
  }
}
