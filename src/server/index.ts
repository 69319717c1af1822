/** Hosting games from a Node program. */
export type { ServedGame } from "./hosted-game.ts";
export { type Server, startServer } from "./server.ts";
export type { ServerOptions } from "./server-options.ts";
