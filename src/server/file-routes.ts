import { resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { COVER_TYPES } from "../protocol/cover.ts";
import { type Games, gameNamed } from "./api-routes.ts";
import { Refused } from "./refused.ts";

/** The site is built beside the engine. */
export const SITE_FOLDER = fileURLToPath(new URL("../../web", import.meta.url));
const FOR_EVER = "public, max-age=31536000, immutable";
const COVER_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** The site's addresses besides `/`. All get the one page, which shows what its address names. */
const SITE_PAGES = ["/leaderboards", "/leaderboards/:game", "/players/:name", "/account"];

export function serveFolder(
  app: FastifyInstance,
  folder: string,
  prefix: string,
  decorateReply: boolean,
): void {
  app.register(fastifyStatic, {
    root: resolve(folder),
    prefix,
    decorateReply,
    preCompressed: true,
    cacheControl: false,
    // A build names the files under assets/ by their hash.
    setHeaders(response, path) {
      const hashed = path.startsWith(resolve(folder, "assets") + sep);
      response.setHeader("cache-control", hashed ? FOR_EVER : "no-cache");
      response.setHeader("vary", "accept-encoding");
    },
  });
}

/** Serves the site, and each game's page, cover and content. */
export function addFileRoutes(app: FastifyInstance, games: Games, siteFolder: string | undefined): void {
  const folders = [...games].flatMap(([name, { pageFolder }]) =>
    pageFolder ? [{ folder: pageFolder, prefix: `/games/${name}/page/` }] : [],
  );
  if (siteFolder) folders.push({ folder: siteFolder, prefix: "/" });
  for (const [index, { folder, prefix }] of folders.entries()) serveFolder(app, folder, prefix, index === 0);

  if (siteFolder) {
    for (const page of SITE_PAGES)
      app.get(page, (_, reply) => reply.sendFile("index.html", resolve(siteFolder)));
  }

  app.get<{ Params: { game: string } }>("/play/:game", ({ params }, reply) => {
    const { pageFolder, info } = gameNamed(games, params.game);
    if (!pageFolder) throw new Refused(404, `${info.title} has no page to play it on.`);
    return reply.sendFile("index.html", resolve(pageFolder));
  });

  app.get<{ Params: { game: string }; Querystring: { version?: string } }>(
    "/games/:game/cover",
    async ({ params, query }, reply) => {
      const { assets, info } = gameNamed(games, params.game);
      const [path, type] = [...COVER_TYPES].find(([path]) => assets.paths.includes(path)) ?? [];
      if (!path || !type) throw new Refused(404, `${info.title} has no cover.`);
      // An SVG that is opened by itself is a document, which must run and fetch nothing.
      reply.type(type).header("content-security-policy", COVER_POLICY);
      reply.header("cache-control", query.version === info.version && info.playable ? FOR_EVER : "no-cache");
      return Buffer.from(await assets.bytes(path));
    },
  );

  /** By hash and encoding. Answers share these, so that a reader who stalls holds no memory of its own. */
  const bodies = new Map<string, Promise<Buffer>>();
  app.get<{ Params: { game: string; "*": string }; Querystring: { hash?: string } }>(
    "/games/:game/content/*",
    async ({ params, query, headers }, reply) => {
      const { assets, info } = gameNamed(games, params.game);
      const path = params["*"];
      if (!assets.paths.includes(path)) throw new Refused(404, `${info.title} has no such content file.`);
      // Content is only ever data: a browser must not run it, whatever its name.
      reply.type("application/octet-stream").header("vary", "accept-encoding");
      const hash = info.contentHashes[info.content.indexOf(path)] ?? "";
      reply.header("cache-control", query.hash === hash ? FOR_EVER : "no-cache");
      const packs = /\bgzip\b/.test(String(headers["accept-encoding"]));
      const key = `${hash} ${packs}`;
      const read = async (): Promise<Buffer> => {
        const bytes = await assets.bytes(path);
        return packs ? promisify(gzip)(bytes) : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      };
      if (!bodies.has(key)) bodies.set(key, read());
      const body = await bodies.get(key)?.catch((error: unknown) => {
        bodies.delete(key);
        throw error;
      });
      if (packs) reply.header("content-encoding", "gzip");
      return body;
    },
  );
}
