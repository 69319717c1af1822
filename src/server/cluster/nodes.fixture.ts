// Nodes with real rooms and no lobby, in virtual time, on a hub that can be made to fail.
import { pino } from "pino";
import { expect, onTestFinished, vi } from "vitest";
import { JoinRequest } from "../../protocol/join.ts";
import { Random } from "../../sim/random.ts";
import { TestClient } from "../../testing/test-client.ts";
import { hostGame } from "../hosted-game.ts";
import { Rooms } from "../rooms.ts";
import { Away } from "./hub.ts";
import { LocalNode } from "./local-node.ts";
import { MemoryHub } from "./memory-hub.ts";

/** Promises settle every few milliseconds. Going through the event loop for each timer would take far longer. */
export async function pass(ms) {
  for (let left = ms; left > 0; left -= 8) {
    vi.advanceTimersByTime(Math.min(8, left));
    await new Promise(process.nextTick);
  }
}

/** `faults` may be changed at any time: `loss` and `lagMs` of letters, and `isCutOff`. Letters keep their order. */
function failing(hub, faults, random) {
  let last = Promise.resolve();
  const send = async (node, text) => {
    if (random.between(0, 1) < faults.loss) return true;
    if (faults.lagMs === 0) return hub.send(node, text);
    const lag = new Promise((resolve) => setTimeout(resolve, random.int(0, faults.lagMs)));
    last = Promise.all([last, lag]).then(() => hub.send(node, text));
    return last;
  };
  return new Proxy(hub, {
    get:
      (_, name) =>
      async (...args) => {
        if (faults.isCutOff) throw new Away();
        return name === "send" ? send(...args) : hub[name](...args);
      },
  });
}

export async function testNodes(rules, { count = 3, zoneNodes = 1, seed = 1 } = {}) {
  const game = await hostGame({ rules });
  const games = new Map([[rules.name, game]]);
  vi.useFakeTimers();
  const [hub, random, logged, reports, nodes] = [new MemoryHub(), new Random(seed), [], [], []];
  const log = pino({ level: "error" }, { write: (line) => logged.push(line) });
  onTestFinished(() => {
    vi.clearAllTimers();
    vi.useRealTimers();
    expect(logged).toEqual([]);
  });
  for (let index = 0; index < count; index++) {
    const faults = { loss: 0, lagMs: 0, isCutOff: false };
    const rooms = new Rooms(log, {}, () => ({ tick() {}, end: (report) => reports.push(report) }));
    const node = new LocalNode(
      { hub: failing(hub, faults, random), isAlone: false },
      rooms,
      games,
      log,
      zoneNodes,
    );
    await node.enter(`http://node${index}/`, { failedSignIns: { add() {}, of: () => 1, clear() {} } });
    nodes.push(Object.assign(node, { faults }));
  }
  const nodeOf = ({ id }) => nodes.find(({ cluster }) => cluster.id === id);

  async function ticketFor(room, names = ["Ana"], fields = {}) {
    const request = JoinRequest.parse({
      game: rules.name,
      version: "0",
      room,
      names,
      predicts: false,
      ...fields,
    });
    const { ticket, node } = await nodes[0].usher.passFor(game, request, { asSelf: false, names });
    return { ticket, node: nodeOf(node) };
  }

  /** Resolves to `{ client, node, moves }`, which follows each move. `play` is called before each of its ticks. */
  async function enter(room, names, play = () => {}, fields = {}) {
    const connect = ({ rooms }, token) => {
      const member = rooms.memberOf(token);
      const attached = Object.create(member, { session: { value: { attach: rooms.attachTo(member) } } });
      return new TestClient(game.loaded, attached, { rttMs: 40 }, random, performance.now());
    };
    const { ticket, node } = await ticketFor(room, names, fields);
    const player = { node, moves: 0, client: connect(node, node.door.redeem(ticket).token) };
    setInterval(() => {
      const { move, session, match } = player.client.guest;
      if (move) {
        session.abort({ cause: "closed", reason: "You left the room." });
        for (const link of player.client.links) link.advance(performance.now() + 1000);
        player.node = nodeOf(move.node);
        player.client = connect(player.node, move.token);
        player.moves++;
      } else if (match?.started) play(player.client);
      player.client.advance(performance.now());
    }, 16);
    return player;
  }
  return { nodes, reports, ticketFor, enter };
}
