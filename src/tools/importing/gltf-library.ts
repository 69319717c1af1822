/** What a game's built tools get in place of these packages, so that its classes are the reader's own. */
export * from "@gltf-transform/core";
export * from "@gltf-transform/extensions";
export { Transform } from "@gltf-transform/extensions";
