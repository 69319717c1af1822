/** Blocks' bytes, processor time and aim. Run with `npm run bench -- blocks [costs|beams]`. */
import { testMatch } from "trifulca/testing";
import { blocks } from "../games/blocks/rules/blocks.fixture.ts";
import { aimedBeams } from "../test/blocks-shots.fixture.ts";

const WARM_TICKS = 900;
const TICKS = 600;
const LINK = { rttMs: 100 };
const [part] = process.argv.slice(2);

const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

/** One client, played by a bot, among bots on the host. The host's time includes their thinking. */
function costs(level: string, players: number, warmTicks: number): Record<string, unknown> {
  const match = testMatch(blocks, { players: 1, bots: players - 1, link: LINK, options: { level } });
  const [client] = match.clients;
  if (!client) throw new Error("the client did not join");
  client.autoplay();
  match.run(warmTicks);
  const { host } = match;
  const tick = host.tick.bind(host);
  let hostMs = 0;
  host.tick = (nowMs) => {
    const from = cpuMs();
    tick(nowMs);
    hostMs += cpuMs() - from;
  };
  const before = client.stats;
  match.run(TICKS);
  const perSecond = (key: "downBytes" | "upBytes"): number =>
    Math.round(((client.stats[key] - before[key]) * 60) / TICKS);
  return {
    level,
    players: match.zones.map((zone) => zone.players.length).join("+"),
    downBytesPerSecond: perSecond("downBytes"),
    upBytesPerSecond: perSecond("upBytes"),
    hostMsPerTick: Number((hostMs / TICKS).toFixed(2)),
  };
}

if (part !== "beams") {
  const levels = [1, 4, 64].map((players) => costs("6-all-together", players, 300));
  console.table([...levels, ...[64, 256].map((players) => costs("commons", players, WARM_TICKS))]);
}
if (part !== "costs") {
  const rows = [];
  for (const [rewinds, loss] of [
    [true, 0],
    [true, 0.05],
    [false, 0],
  ] as const)
    rows.push({
      rewinds,
      loss,
      hitRate: await aimedBeams({ shots: 500, link: { rttMs: 200, jitterMs: 10, loss }, rewinds }),
    });
  console.table(rows);
}
