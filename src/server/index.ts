/** Hosting games from a Node program. */
export type { ServedGame } from "./hosted-game.ts";
export { type Server, type ServerOptions, startServer } from "./server.ts";
