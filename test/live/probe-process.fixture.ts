// One Brawl player among computers, in a process of its own. See `startProbe`.
import { WebSocket } from "ws";
import brawl from "../../games/brawl/rules/index.ts";
import { fetchGameInfo, remoteAssets } from "../../src/client/api.ts";
import { RoomClient } from "../../src/client/room-client.ts";
import { loadGame } from "../../src/sim/game.ts";
import { botFor } from "../../src/sim/input-frame.ts";
import { Random } from "../../src/sim/random.ts";
import { nodeRtc, nodeUdp } from "../../src/tools/dialers.ts";

const { server, link, join, conditions } = JSON.parse(process.argv[2]);
const info = await fetchGameInfo(server, "brawl");
const bot = botFor(brawl, new Random(1));
const client = await RoomClient.join({
  server,
  conditions,
  loaded: await loadGame(brawl, remoteAssets(server, info)),
  join: { version: info.version, room: `probe-${process.pid}`, names: ["Probe"], bots: 3, ...join },
  input: (_, seat, world) => (world.player(seat) ? bot(world, world.player(seat)) : {}),
  dialer: { rtc: nodeRtc, udp: nodeUdp }[link],
  openSocket: (url) => new WebSocket(url),
});

const { guest } = client;
const arrivals = [];
let [ready, watched, asked] = [false, undefined, 0];
const beat = setInterval(() => {
  client.update();
  const { match, session, room } = guest;
  if (room?.phase === "finished" && asked !== room.match) guest.ask({ type: "rematch" });
  if (room?.phase === "finished") asked = room.match;
  if (!ready && match?.started && session.active?.link.kind === link) ready = process.send("ready");
  if (!match || match === watched) return;
  watched = match;
  const read = match.receiver.read.bind(match.receiver);
  match.receiver.read = (reader, tick) => {
    const state = read(reader, tick);
    if (state) arrivals.push({ atMs: performance.timeOrigin + performance.now(), match: match.number, tick });
    return state;
  };
}, 2);

// A test that fails never asks for the report.
process.once("disconnect", () => process.exit());
process.once("message", () => {
  const { counts, session } = guest;
  const report = {
    arrivals,
    desyncs: counts.desyncs,
    endReason: session.ending?.reason,
    link: session.active?.link.kind,
  };
  clearInterval(beat);
  client.leave();
  process.send(report, () => process.disconnect());
});
