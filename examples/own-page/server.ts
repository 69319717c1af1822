// A program's own HTTP server, with Tag mounted under /games. Run it with: npx tsx examples/own-page/server.ts
import { createServer } from "node:http";
import { startServer } from "trifulca/server";
import { createServer as createVite } from "vite";
import rules from "../tag/rules.ts";

const httpServer = createServer();
const vite = await createVite({
  root: import.meta.dirname,
  server: { middlewareMode: true, hmr: { server: httpServer } },
});
httpServer.on("request", vite.middlewares).listen(Number(process.env.PORT ?? 3000), "127.0.0.1");

const { port } = await startServer({ games: [{ rules }], httpServer, path: "/games" });
console.log(`Open http://127.0.0.1:${port}`);
