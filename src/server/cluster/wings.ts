import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { ListedRoom } from "../../protocol/lobby.ts";
import { SENT_BACK } from "../../protocol/sent-back.ts";
import type { ZonedStart } from "../../room/host-match.ts";
import { Frontier } from "../../sync/zones/frontier.ts";
import { type Games, gameNamed } from "../api-routes.ts";
import type { HostedGame } from "../hosted-game.ts";
import { Refused } from "../refused.ts";
import type { Room } from "../room.ts";
import type { Rooms } from "../rooms.ts";
import type { Cluster } from "./cluster.ts";
import type { Usher } from "./usher.ts";
import { CLOSED, CROSS, REPORT, Wing } from "./wing.ts";

/** How often a room looks for a node for zones that have none. */
const FIND_EVERY_MS = 2000;

const OPEN = {
  name: "wing opening",
  request: z.object({
    match: z.string(),
    game: z.string(),
    version: z.string(),
    code: z.string(),
    options: z.readonly(ListedRoom.shape.options),
    seed: z.readonly(z.tuple([z.number(), z.number()])),
    /** By zone, its wing. */
    wings: z.readonly(z.array(z.int())),
    wing: z.int(),
    nodes: z.array(z.string()),
  }),
  answer: z.null(),
};
type Opening = z.infer<typeof OPEN.request>;

/** Divides the zones of this node's rooms among several nodes, and hosts zones of other nodes' rooms. */
export class Wings {
  private readonly cluster: Cluster;
  private readonly usher: Usher;
  private readonly rooms: Rooms;
  private readonly games: Games;
  private readonly wings = new Map<string, Wing>();

  /** `mostNodes` is for the rooms that open here. */
  constructor(cluster: Cluster, usher: Usher, rooms: Rooms, games: Games, mostNodes: number) {
    this.cluster = cluster;
    this.usher = usher;
    this.rooms = rooms;
    this.games = games;
    if (mostNodes > 1) rooms.divide = (room, game, start) => this.divide(room, game, start, mostNodes);
    const { mail } = cluster;
    mail.answer(OPEN, (opening) => this.open(opening));
    mail.answer(REPORT, (report) => {
      const { match, wing, nodes } = report;
      // That is how a wing learns of an end that it has missed.
      if (!this.wings.get(match)?.hear(report))
        mail.tell(nodes[wing] ?? "", CLOSED, { match, node: cluster.id, reason: SENT_BACK.lost });
      return null;
    });
    mail.answer(CLOSED, ({ match, node, reason }) => {
      this.wings.get(match)?.hearClosed(node, reason);
      return null;
    });
    mail.answer(CROSS, (crossing) => {
      const wing = this.wings.get(crossing.match);
      if (!wing) throw new Refused(410, "This server does not host that zone.");
      return { token: wing.receive(crossing) };
    });
  }

  /** Each wing is a run of zones in the plan's order, and the first stays here. */
  private divide(
    room: Room,
    { info }: HostedGame,
    start: ZonedStart,
    mostNodes: number,
  ): Frontier | undefined {
    const { cluster, usher } = this;
    const { plan, seed, options } = start;
    const count = Math.min(mostNodes, plan.areas.length, 1 + usher.rankOthers([cluster.id]).length);
    if (count < 2) return undefined;
    // Everyone starts in the first wing, so it is never among the larger ones.
    const wings = plan.areas.map((_, zone) => Math.ceil(((zone + 1) * count) / plan.areas.length) - 1);
    const nodes = [cluster.id, ...Array<string>(count - 1).fill("")];
    const terms = {
      ...room.address,
      match: randomUUID(),
      version: info.version,
      options,
      seed,
      wings,
      nodes,
    };
    let findsAtMs = 0;
    const findNodes = (nowMs: number): void => {
      if (nowMs < findsAtMs || room.isRetiring) return;
      findsAtMs = nowMs + FIND_EVERY_MS;
      for (const wing of nodes.keys()) if (nodes[wing] === "") this.place({ ...terms, wing });
    };
    const frontier = new Frontier(wings, 0);
    this.add(room, terms, frontier, findNodes);
    return frontier;
  }

  private place(opening: Opening): void {
    const { match, nodes, wing } = opening;
    const node = this.usher.placeAwayFrom(nodes);
    if (!node) return;
    nodes[wing] = node;
    this.cluster.mail
      .ask(node, OPEN, opening)
      .catch(() => this.wings.get(match)?.hearClosed(node, "It did not open."));
  }

  private open(opening: Opening): null {
    const { code, version, options, seed, wings, wing } = opening;
    const game = gameNamed(this.games, opening.game);
    if (game.info.version !== version) throw new Refused(409, "This server has another version of the game.");
    const frontier = new Frontier(wings, wing);
    this.add(this.rooms.openWing(game, code, { options, seed, divide: () => frontier }), opening, frontier);
    return null;
  }

  private add(
    room: Room,
    { match: id, nodes }: Pick<Opening, "match" | "nodes">,
    frontier: Frontier,
    findNodes?: (nowMs: number) => void,
  ): void {
    const { cluster, usher, wings } = this;
    const onClose = (): void => void wings.delete(id);
    room.wing?.close("The match is over.");
    const wing = new Wing(room, { id, cluster, usher, frontier, nodes, findNodes, onClose });
    room.wing = wing;
    wings.set(id, wing);
  }
}
