/** Finds the set-ups in which a node cannot work with those that are there already. */
import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import type { Games } from "../api-routes.ts";
import { Refused } from "../refused.ts";
import type { Store } from "../store/store.ts";
import type { Cluster } from "./cluster.ts";
import type { NodeCard } from "./hub.ts";
import { Silent } from "./mail.ts";

const DESCRIBE = {
  name: "describe",
  request: z.object({ mark: z.string() }),
  answer: z.object({ seesMark: z.boolean(), versions: z.record(z.string(), z.string()), nowMs: z.number() }),
};
type Description = z.infer<typeof DESCRIBE.answer>;

/** Invitations and searches are timed by each node's own clock. */
const MOST_SKEW_MS = 5000;

/** Any table would do whose rows stand alone and are swept up if they are left behind. */
type Marks = Pick<Store["failedSignIns"], "add" | "of" | "clear">;

function versionsOf(games: Games): Record<string, string> {
  return Object.fromEntries(Array.from(games, ([name, { info }]) => [name, info.version]));
}

function differenceIn(own: Description["versions"], other: Description["versions"]): string | undefined {
  const game = Object.keys({ ...own, ...other }).find((name) => own[name] !== other[name]);
  if (game === undefined) return undefined;
  if (!(game in other)) return `does not host ${game}`;
  return game in own ? `has another version of ${game}` : `hosts ${game}, which this one lacks`;
}

function misfit(self: NodeCard, games: Games, other: NodeCard, told: Description): string | undefined {
  if (other.url === self.url)
    return "has the same address as this one. Give each a --node-url that leads to it alone.";
  if (!told.seesMark) return "uses another database. Give every server the same --database.";
  const difference = other.state === "draining" ? undefined : differenceIn(versionsOf(games), told.versions);
  const advice =
    "Run the same build with the same --game and --content, or send the old servers SIGTERM first.";
  return difference && `${difference}. ${advice}`;
}

export function answerNewcomers(cluster: Cluster, games: Games, marks: Marks): void {
  cluster.mail.answer(DESCRIBE, async ({ mark }) => ({
    seesMark: (await marks.of(mark)) !== undefined,
    versions: versionsOf(games),
    nowMs: Date.now(),
  }));
}

/**
 * Throws if a node that is listed differs from this one. Two share a database if one sees what the other has just
 * written, whatever address each reaches it by.
 */
export async function checkFit(cluster: Cluster, games: Games, marks: Marks): Promise<void> {
  if (cluster.nodes.length === 1) return;
  const mark = randomUUID();
  await marks.add(mark);
  const askedAtMs = Date.now();
  const answers = await cluster.askAll(DESCRIBE, { mark }).finally(() => marks.clear(mark));
  const answeredAtMs = Date.now();
  for (const { node, answer, error } of answers) {
    // One that was killed stays listed for a few seconds.
    if (node.id === cluster.id || error instanceof Silent) continue;
    const fail = (why: string): Error =>
      new Error(`The server at ${node.url}, which uses the same Redis, ${why}`);
    if (!answer)
      throw fail(`could not be compared with this one. ${error instanceof Refused ? error.message : ""}`);
    const skewMs = Math.max(askedAtMs - answer.nowMs, answer.nowMs - answeredAtMs);
    if (skewMs > MOST_SKEW_MS)
      throw fail(
        `has a clock that is ${Math.round(skewMs / 1000)} s off this one's. Keep both set, as with NTP.`,
      );
    const why = misfit(cluster.self, games, node, answer);
    if (why) throw fail(why);
  }
}
