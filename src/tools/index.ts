/** For Node programs: building a game, playing on a running server, and describing content to editors. */

export { readTune } from "../client/audio/tune.ts";
export type { JoinedRoom } from "../client/joined-room.ts";
export type { EditorSupport } from "./editor/editor-support.ts";
export type { JsonFormat } from "./editor/json-schema.ts";
export { tuneFormat } from "./editor/tune-format.ts";
export { HeadlessClients, type HeadlessJoinOptions } from "./headless-clients.ts";
export { openGame } from "./open-game.ts";
