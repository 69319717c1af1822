/** Under `trifulca dev` alone: serves a game's workbench, and lets it save the JSON files of the content. */
import { randomUUID } from "node:crypto";
import {
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { decodeText, parseJson } from "../assets/assets.ts";
import { type DiskFile, SaveRequest } from "../protocol/edits.ts";
import { messageOf } from "../wire/message-of.ts";
import { isForeignOrigin } from "./accounts/origin.ts";
import { type Games, gameNamed } from "./api-routes.ts";
import { contentHash } from "./content.ts";
import type { HostedGame } from "./hosted-game.ts";
import { operatorCheck } from "./operator-token.ts";
import { Refused } from "./refused.ts";

const LARGEST_SAVE_BYTES = 2 << 20;
const FILE_ROUTE = "/api/workbench/:game/*";
const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
/** Any other name could be a stranger's, which they have pointed at this machine. */
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;

type Named = { Params: { game: string; "*": string } };

function refuseOtherMachines({ socket, headers }: FastifyRequest): void {
  if (!LOOPBACK_ADDRESS.test(socket.remoteAddress ?? "") || !LOOPBACK_HOST.test(headers.host ?? ""))
    throw new Refused(403, "The workbench is only for the machine that runs trifulca dev, at localhost.");
}

/** The file behind a content path, if it is in a folder. Links are checked now, since one may be newer than the listing. */
function fileOnDisk({ assets, info, mounts }: HostedGame, path: string): string | undefined {
  if (!path.endsWith(".json") || !assets.paths.includes(path))
    throw new Refused(404, `${info.title} has no such JSON file in its content.`);
  const origin = mounts.findLast(({ paths }) => paths.includes(path))?.originOf?.(path);
  if (!origin) return undefined;
  const file = join(origin.folder, origin.path);
  if (!existsSync(file)) throw new Refused(409, `${path} is no longer on disk.`);
  if (!lstatSync(file).isFile() || !realpathSync(file).startsWith(realpathSync(origin.folder) + sep))
    throw new Refused(403, `${path} is a link, which the workbench does not follow.`);
  return file;
}

/** In the encoding that the file had, with its byte order mark. */
function encodeLike(old: Uint8Array, text: string): Buffer {
  if (old[0] === 0xff) return Buffer.from(`\ufeff${text}`, "utf16le");
  if (old[0] === 0xfe) return Buffer.from(`\ufeff${text}`, "utf16le").swap16();
  return Buffer.from(old[0] === 0xef ? `\ufeff${text}` : text);
}

/** It is synchronous, so that no other save comes between the check and the write. */
function save(file: string, path: string, { text, baseHash }: SaveRequest): DiskFile {
  const old = readFileSync(file);
  if (contentHash(old) !== baseHash)
    throw new Refused(409, `${path} has changed on disk, and was not overwritten.`);
  const bytes = encodeLike(old, text);
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    parseJson(text, path);
    writeFileSync(temporary, bytes, { flag: "wx", mode: statSync(file).mode });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new Refused(400, `Nothing was saved: ${messageOf(error)}`);
  }
  return { text, hash: contentHash(bytes), writable: true };
}

export function addWorkbenchRoutes(app: FastifyInstance, games: Games, token: string): void {
  const isToken = operatorCheck(token);
  const folderOf = async (game: string): Promise<string> => {
    const { workbench, info } = gameNamed(games, game);
    if (!workbench) throw new Refused(404, `${info.title} has no workbench.`);
    return workbench().catch((error: unknown) => {
      throw new Refused(500, messageOf(error));
    });
  };
  const reading = { onRequest: async (request: FastifyRequest) => refuseOtherMachines(request) };
  const writing = {
    bodyLimit: LARGEST_SAVE_BYTES,
    async onRequest(request: FastifyRequest) {
      const { headers } = request;
      refuseOtherMachines(request);
      if (headers.origin === undefined || isForeignOrigin(headers))
        throw new Refused(403, "Only the workbench's own page may save.");
      if (!isToken(/^Bearer (.*)$/.exec(headers.authorization ?? "")?.[1]))
        throw new Refused(
          403,
          "To save, paste into this tab the workbench's address that trifulca dev printed. Your changes will stay.",
        );
    },
  };

  app.get<Named>("/workbench/:game", reading, async ({ params }, reply) =>
    reply.sendFile("index.html", await folderOf(params.game)),
  );
  app.get<Named>("/games/:game/workbench/*", reading, async ({ params }, reply) =>
    reply.sendFile(params["*"], await folderOf(params.game)),
  );
  app.get<Named>(FILE_ROUTE, reading, async ({ params }, reply): Promise<DiskFile> => {
    const [game, path] = [gameNamed(games, params.game), params["*"]];
    const file = fileOnDisk(game, path);
    const bytes = file ? readFileSync(file) : await game.assets.bytes(path);
    reply.header("cache-control", "no-store");
    return { text: decodeText(bytes, path), hash: contentHash(bytes), writable: file !== undefined };
  });
  app.put<Named>(FILE_ROUTE, writing, async ({ params, body }): Promise<DiskFile> => {
    const path = params["*"];
    const file = fileOnDisk(gameNamed(games, params.game), path);
    if (!file) throw new Refused(403, `${path} is built in or packed, and so cannot be saved.`);
    const { data } = SaveRequest.safeParse(body);
    if (!data) throw new Refused(400, "A save needs text and baseHash.");
    return save(file, path, data);
  });
}
