/** Playing on a running server from a Node program, as for a load test. */

export { readTune } from "../client/audio/tune.ts";
export type { EditorSupport } from "./editor/editor-support.ts";
export type { JsonFormat } from "./editor/json-schema.ts";
export { tuneFormat } from "./editor/tune-format.ts";
export { type HeadlessClient, HeadlessClients, type HeadlessJoin } from "./headless-clients.ts";
