/** Tools for a game's own tests. They run in Node, in virtual time. */
export { withContent } from "./content.ts";
export { type SyncTestOptions, type SyncTestReport, syncTest } from "./sync-test.ts";
export type { TestClient, TestLink } from "./test-client.ts";
export { type TestJoinOptions, type TestMatch, type TestMatchOptions, testMatch } from "./test-match.ts";
export { type TestWorld, type TestWorldOptions, testWorld } from "./test-world.ts";
