/** All that is painted in one frame, read from a scene or made up for the title. Lengths are units, and y is up. */
import type { Point } from "trifulca/client";
import type { TiledObject } from "trifulca/tiled";
import type { Box } from "../rules/level/level.ts";

export interface Shape extends Box {
  readonly colour: string;
  /** Below 1 near the edge of what a player is told about, so that nothing pops into sight. */
  readonly opacity: number;
}

/** What a level is furnished with. */
export type Fitting = Shape &
  (
    | { readonly kind: "exit" }
    | { readonly kind: "checkpoint"; readonly isLit: boolean }
    /** `recoil` falls from 1 to 0 after a bounce. */
    | { readonly kind: "spring"; readonly recoil: number }
    | { readonly kind: "hazard" }
    | { readonly kind: "rover"; readonly path: readonly Point[]; readonly art: TiledObject | undefined }
    | { readonly kind: "platform"; readonly path: readonly Point[]; readonly art: TiledObject | undefined }
    /** `charge` is 1 while it is held, and runs down to 0. */
    | { readonly kind: "plate" | "timer" | "lever"; readonly charge: number; readonly isHeld: boolean }
    /** `shut` is the share of its length that is there. */
    | { readonly kind: "door" | "bridge"; readonly shut: number }
  );

/** A block as it is drawn, squash included. */
export interface Figure extends Shape {
  readonly seat: number;
  readonly name: string;
  readonly isLocal: boolean;
  /** How far its top is to the right of its feet. */
  readonly lean: number;
  readonly isIt: boolean;
  readonly isSafe: boolean;
}

export interface Missile extends Shape {
  /** Where it has lately been, the newest last. */
  readonly trail: readonly Point[];
}

export interface Picture {
  /** Drives what only decorates. It stands still under reduced motion. */
  readonly seconds: number;
  readonly fittings: readonly Fitting[];
  readonly figures: readonly Figure[];
  readonly balls: readonly Missile[];
}
