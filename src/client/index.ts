/** What a game's view imports. It runs in the browser. */
export type { Scene } from "../sync/scene.ts";
export type { Controls } from "./controls.ts";
export { defineView, type Frame, type Renderer, type View, type ViewContext } from "./view.ts";
