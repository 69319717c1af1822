import type { NodeNews, RoomNode } from "../protocol/join.ts";
import { SENT_BACK } from "../protocol/sent-back.ts";
import type { Session } from "../transport/session.ts";
import { fetchNodeNews } from "./api.ts";

/** A host sends at least one packet a second. */
const SILENT_MS = 2500;
const ASK_EVERY_MS = 1000;

/** Resolves to the first server, of `server` and then the node's others, whose news of the node passes `isWanted`. */
export async function askAround(
  node: RoomNode,
  server: string,
  isWanted: (news: NodeNews) => boolean = () => true,
): Promise<{ readonly origin: string; readonly news: NodeNews } | undefined> {
  for (const origin of new Set([new URL(server).origin, ...node.others])) {
    const news = await fetchNodeNews(origin, node.id).catch(() => undefined);
    if (news && isWanted(news)) return { origin, news };
  }
  return undefined;
}

/** While a room's node is silent, asks the others about it, and ends the session once they know that it is gone. */
export class NodeWatch {
  private readonly session: Session;
  private readonly node: RoomNode;
  private readonly server: string;
  private dueMs = 0;

  constructor(session: Session, node: RoomNode, server: string) {
    this.session = session;
    this.node = node;
    this.server = server;
  }

  pump(nowMs: number): void {
    if (nowMs >= this.dueMs && this.isSilent(nowMs)) void this.ask();
  }

  private isSilent(nowMs: number): boolean {
    return !this.session.ending && this.session.silenceMs(nowMs) >= SILENT_MS;
  }

  private async ask(): Promise<void> {
    this.dueMs = Number.POSITIVE_INFINITY;
    const answer = await askAround(this.node, this.server);
    const nowMs = performance.now();
    this.dueMs = nowMs + ASK_EVERY_MS;
    if (answer?.news.isAlive === false && this.isSilent(nowMs))
      this.session.abort({ cause: "closed", reason: SENT_BACK.lost });
  }
}
