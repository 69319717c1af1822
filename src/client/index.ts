/** What a game's view imports. It runs in the browser. */

export type { ChoiceList } from "../sim/choice-form.ts";
export { stopwatchText } from "../sync/replay/time-text.ts";
export type { Scene } from "../sync/scene.ts";
export type { PlayOptions } from "./audio/mixer.ts";
export type { Layer, Sound } from "./audio/sound.ts";
export { Speaker } from "./audio/speaker.ts";
export { readTune, type Tune } from "./audio/tune.ts";
export type { BestTimes, TimeList } from "./best-times.ts";
export type { CanvasRegion } from "./canvas/canvas-region.ts";
export { type CanvasFrame, type CanvasOptions, CanvasScreen } from "./canvas/canvas-screen.ts";
export { fillDrawables, followedIn } from "./canvas/drawables.ts";
export { buttonElement, element, setText } from "./dom.ts";
export { ARROWS_OR_WASD, type Controls } from "./input/controls.ts";
export type { MenuAction } from "./input/menu-press.ts";
export { joinRoom, type PageJoinOptions } from "./join-room.ts";
export type { JoinedRoom, JoinOptions } from "./joined-room.ts";
export { invitationRow } from "./menus/invitation-row.ts";
export type { Quality, Settings } from "./settings.ts";
export type { SetupRoom, SetupSeat } from "./setup-room.ts";
export type { Point } from "./split/cells.ts";
export { markerPlace, regionHolds } from "./split/region.ts";
export { type Sides, type SplitFrame, type SplitOptions, SplitScreen } from "./split/split-screen.ts";
export type { SplitPlayer } from "./split/tracks.ts";
export type { Divider, Split, SplitCamera, SplitView } from "./split/views.ts";
export { type PaintOptions, TiledPainter } from "./tiled/painter.ts";
export {
  defineView,
  type Frame,
  type MenuCue,
  type Preset,
  type Renderer,
  type Sequel,
  type View,
  type ViewContext,
} from "./view.ts";
export type { JsonChange, JsonDraft } from "./workbench/json-draft.ts";
export { defineWorkbench, type Rehearsal, type WorkbenchContext } from "./workbench/workbench.ts";
