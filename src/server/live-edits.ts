import type { WebSocket } from "ws";
import type { EditNews } from "../protocol/edits.ts";
import { messageOf } from "../wire/message-of.ts";
import { type HostedGame, hostGame, type ServedGame } from "./hosted-game.ts";
import type { Rooms } from "./rooms.ts";
import type { SocketRoute } from "./sockets.ts";

/** Changes a running server's games for newer versions, and tells their pages. */
export class LiveEdits {
  private readonly games: Map<string, HostedGame>;
  private readonly rooms: Rooms;
  private readonly sockets = new Set<WebSocket>();
  private readonly problems = new Map<string, string>();

  constructor(games: Map<string, HostedGame>, rooms: Rooms) {
    this.games = games;
    this.rooms = rooms;
  }

  /** Pages only listen on it. */
  readonly route: SocketRoute = {
    limitBytes: 1,
    prepare: async () => (socket) => {
      this.sockets.add(socket);
      socket.on("error", () => socket.terminate()).on("close", () => this.sockets.delete(socket));
      for (const name of this.games.keys()) this.tell(name, [socket]);
    },
  };

  /**
   * Loads what `make` gives in place of a game, and moves that game's rooms to it. `publish` runs once that has worked,
   * and before any page is told. If anything throws, the last version stays, pages show why, and the reason is returned.
   */
  async replace(
    name: string,
    make: () => Promise<ServedGame>,
    publish: () => void,
  ): Promise<string | undefined> {
    try {
      const hosted = await hostGame(await make());
      if (hosted.info.name !== name)
        throw new Error(`The game is no longer named "${name}". Start the command again.`);
      if (hosted.info.version !== this.games.get(name)?.info.version) this.rooms.reload(hosted);
      this.games.set(name, hosted);
      this.problems.delete(name);
      publish();
    } catch (error) {
      this.problems.set(name, explain(error));
    }
    this.tell(name, this.sockets);
    return this.problems.get(name);
  }

  private tell(game: string, sockets: Iterable<WebSocket>): void {
    const info = this.games.get(game)?.info;
    if (info?.build === undefined) return;
    const news: EditNews = {
      game,
      version: info.version,
      build: info.build,
      problem: this.problems.get(game),
    };
    for (const socket of sockets) socket.send(JSON.stringify(news));
  }
}

/** An exception in a game's own code gets the line that it came from. */
function explain(error: unknown): string {
  const message = messageOf(error);
  const frames = (error instanceof Error && error.stack?.match(/^\s+at .*/gm)) || [];
  const own = frames.filter((frame) => !/node_modules|dist.engine|node:/.test(frame));
  const place = /([^/\\]+\.ts:\d+):\d+\)?$/.exec(own[0] ?? "")?.[1];
  return place && !/\.\w+:\d+|line \d+/.test(message) ? `${place}: ${message}` : message;
}
