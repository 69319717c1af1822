/** For a game's `tools/index.ts`, which runs only in Node: see docs/importing.md. */
export { sampleTrack, type Track } from "../../assets/models/track.ts";
export { smallCopyOf } from "./fit-texture.ts";
export type { Imported, Importer, ImportRequest } from "./importer.ts";
export { readModel } from "./read-model.ts";
export { writeModel } from "./write-model.ts";
