/** A map as the game understands it. Lengths are units with y up: a block is one unit high. */
import type { Solids, ZoneArea } from "trifulca";
import type { TiledMap } from "trifulca/tiled";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** From its centre. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export type Bounds = Omit<ZoneArea, "name">;

/** A convex piece of what never moves. */
export interface Wall {
  /** Its corners in order, or a line's two ends. */
  readonly points: readonly (readonly [x: number, y: number])[];
  /** A ledge, which holds only from above. */
  readonly oneWay: boolean;
  /** Whether the map's own art shows it. */
  readonly isPainted: boolean;
}

export interface Course {
  readonly path: readonly Point[];
  readonly speed: number;
  readonly waitTicks: number;
  readonly loops: boolean;
  readonly phase: number;
}

/** What becomes an entity. A circuit is an index that switches share with what they work. */
export type Thing = Box & {
  /** The id of the map's object. A view that draws the entity should keep the painter from drawing that too. */
  readonly objectId: number | undefined;
} & (
    | { readonly kind: "exit" }
    | { readonly kind: "checkpoint"; readonly number: number }
    | { readonly kind: "hazard"; readonly course: Course | undefined; readonly isPainted: boolean }
    | { readonly kind: "spring"; readonly rise: number }
    | { readonly kind: "plate" | "timer" | "lever"; readonly circuit: number; readonly holdTicks: number }
    | { readonly kind: "door" | "bridge"; readonly circuit: number }
    | {
        readonly kind: "platform";
        readonly course: Course;
        readonly oneWay: boolean;
        readonly circuit: number | undefined;
      }
  );

/** A line of narration or a hint, written across a part of the level. */
export interface Caption extends Box {
  readonly text: string;
}

/** CSS colours. */
export interface Palette {
  /** The background, from top to bottom. */
  readonly sky: string;
  readonly haze: string;
  /** Walls. */
  readonly ground: string;
  readonly light: string;
}

export interface Level {
  /** Its path without the folder `levels` and the extension. Best times are kept under it. */
  readonly name: string;
  readonly title: string;
  /** To show as it begins. It may be empty. */
  readonly narration: string;
  readonly captions: readonly Caption[];
  readonly palette: Palette;
  /** A map with an exit is a `race`, and one with the property `tag` a game of that. */
  readonly mode: "race" | "tag" | "roam";
  readonly map: TiledMap;
  /** Whether the map has tiles or images to paint. */
  readonly hasArt: boolean;
  /** The map's pixel (x, y) is at (x × scale, −y × scale). */
  readonly scale: number;
  /** Nobody can leave them sideways, and whoever falls out of them dies. */
  readonly bounds: Bounds;
  readonly walls: readonly Wall[];
  readonly solids: Solids;
  readonly things: readonly Thing[];
  /** Where players' feet go as they join. There is at least one. */
  readonly starts: readonly Point[];
  /** Where they go after a death, for each checkpoint in order. */
  readonly checkpoints: readonly Point[];
  /** Empty if the map is one world. */
  readonly zones: readonly ZoneArea[];
  /** The way that bots take, as places for their feet. It may be empty. */
  readonly route: readonly Point[];
}

export interface Content {
  /** In the order of their paths. */
  readonly levels: readonly Level[];
}
