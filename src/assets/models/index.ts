/** Reads glTF models for a game's rules, which have no renderer: see docs/making-a-game.md. */
export { type Rig, type RigClip, readRig } from "./rig.ts";
