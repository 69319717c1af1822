/** What a game's view imports. It runs in the browser. */
export type { Scene } from "../sync/scene.ts";
export type { Controls } from "./controls.ts";
export type { Point } from "./split/cells.ts";
export { markerPlace, regionHolds } from "./split/region.ts";
export { type Sides, type SplitFrame, type SplitOptions, SplitScreen } from "./split/split-screen.ts";
export type { SplitPlayer } from "./split/tracks.ts";
export type { Divider, Split, SplitCamera, SplitView } from "./split/views.ts";
export { defineView, type Frame, type Renderer, type View, type ViewContext } from "./view.ts";
