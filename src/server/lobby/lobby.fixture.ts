// Lobbies with real rooms, in virtual time. Several share one presence, as the processes of a cluster would.
import { pino } from "pino";
import { choices } from "trifulca";
import { expect, onTestFinished, vi } from "vitest";
import { tagGame } from "../../../test/tag.fixture.ts";
import { JoinRequest } from "../../protocol/join.ts";
import { Random } from "../../sim/random.ts";
import { TestClient } from "../../testing/test-client.ts";
import { LocalNode } from "../cluster/local-node.ts";
import { MemoryHub } from "../cluster/memory-hub.ts";
import { hostGame } from "../hosted-game.ts";
import { joinerOf } from "../joiner.ts";
import { Rooms } from "../rooms.ts";
import { Lobby } from "./lobby.ts";
import { LobbyView } from "./lobby-view.fixture.ts";
import { MemoryPresence } from "./memory-presence.ts";

const options = choices("rules", { laps: { label: "Laps", min: 1, max: 5, initial: 3 } });
const lastStanding = (world) =>
  world.tick > 1 && (world.players.length < 2 || world.tick > 720)
    ? { places: world.players.map(({ seat }) => [seat]) }
    : undefined;
/** A match of either lasts 12 seconds, or until one player is left. */
export const duel = tagGame({ name: "duel", players: { min: 2, max: 2 }, options, result: lastStanding });
export const party = tagGame({ name: "party", result: lastStanding });
const solo = tagGame({ name: "solo", title: "Solo", players: { min: 1, max: 1 } });

export const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** The same presence, some milliseconds away: calls overtake each other, and events come late but in order. */
function distant(presence, random) {
  const lag = () => new Promise((resolve) => setTimeout(resolve, random.int(0, 20)));
  const slow =
    (name) =>
    async (...args) => {
      await lag();
      const result = await presence[name](...args);
      await lag();
      return result;
    };
  const inOrder = (work) => {
    let last = Promise.resolve();
    return (value) => {
      last = Promise.all([last, lag()]).then(() => work(value));
      return last;
    };
  };
  return {
    read: slow("read"),
    swap: slow("swap"),
    publish: inOrder((event) => presence.publish(event)),
    follow: (listener) => presence.follow(inOrder(listener)),
  };
}

export async function testLobby({ nodes = 1, seed = 1, ratings = {} } = {}) {
  const games = new Map();
  for (const rules of [duel, party, solo]) games.set(rules.name, await hostGame({ rules }));
  vi.useFakeTimers();
  const random = new Random(seed);
  const logged = [];
  const log = pino({ level: "error" }, { write: (line) => logged.push(line) });
  const users = new Map();
  const userNamed = (name) => {
    if (!users.has(name)) users.set(name, { id: `id-${name}`, name, guest: true });
    return users.get(name);
  };
  const held = new Set();
  const identity = {
    holderOf: async (name) =>
      [...users.values()].find((user) => user.name.toLowerCase() === name.toLowerCase()),
    ratingOf: async (id) => ratings[id.slice(3)] ?? 1000,
    hold(id) {
      const hold = { id };
      held.add(hold);
      return () => held.delete(hold);
    },
    onChange() {},
  };
  const presence = new MemoryPresence();
  const hub = new MemoryHub();
  const reports = [];
  const witness = () => ({ tick() {}, end: (report) => reports.push(report) });
  const servers = [];
  for (let count = 0; count < nodes; count++) {
    const rooms = new Rooms(log, {}, witness);
    const codes = new Set();
    const book = rooms.book.bind(rooms);
    rooms.book = (game, booking) => book(game, booking, codes.add(booking.code));
    const shared = nodes > 1 ? distant(presence, random) : presence;
    const node = new LocalNode({ hub, isAlone: nodes === 1 }, rooms, games, log);
    const { cluster, usher } = node;
    const lobby = await Lobby.open({ games, identity, log, rooms, cluster, usher, presence: shared });
    await node.enter(`http://node${count}/`, { failedSignIns: { add() {}, of: () => 1, clear() {} } });
    servers.push({ rooms, codes, node, lobby });
  }
  const stop = () => {
    if (!vi.isFakeTimers()) return;
    vi.clearAllTimers();
    vi.useRealTimers();
  };
  onTestFinished(() => {
    stop();
    expect(logged).toEqual([]);
  });

  /** Opens a lobby page. Without a name it is a visitor's. */
  function open(name, node = 0) {
    const page = new LobbyView();
    const user = name && userNamed(name);
    let port;
    const close = (code, reason) => {
      page.closed ??= { code, reason };
      port?.end();
    };
    const send = (...pieces) => page.closed || page.hear(Buffer.concat(pieces).toString());
    port = servers[node].lobby.connect({ send, close, identify: async () => user }, user);
    const say = (text) => page.closed || port.receive(text);
    const tell = (request) => say(JSON.stringify({ id: ++page.lastId, ...request }));
    /** Resolves to the refusal, or else "done". */
    const ask = async (request) => {
      tell(request);
      const { lastId } = page;
      await pass(nodes > 1 ? 400 : 120);
      return page.of("reply").find(({ id }) => id === lastId).error ?? "done";
    };
    return Object.assign(page, { id: user?.id, name, say, tell, ask, close });
  }

  /** Opens a game's page with the cookie of `name`, if there is one. `vanish` is closing its tab. */
  async function enter(name, { game, code }, asked = {}) {
    const request = JoinRequest.parse({ game, version: "0", room: code, names: [name], ...asked });
    const joiner = await joinerOf(identity, name && userNamed(name), request.names);
    const { ticket, node: host } = await servers[0].node.usher.passFor(games.get(game), request, joiner);
    const { rooms, node } = servers.find(({ node }) => node.cluster.id === host.id);
    const member = rooms.memberOf(node.door.redeem(ticket).token);
    // Links go through the rooms, as a socket does, so that a packet wakes their timer.
    const attached = Object.create(member, { session: { value: { attach: rooms.attachTo(member) } } });
    const client = new TestClient(
      games.get(game).loaded,
      attached,
      { reliable: true },
      random,
      performance.now(),
    );
    const beat = setInterval(() => client.advance(performance.now()), 16);
    const vanish = () => {
      clearInterval(beat);
      client.links[0].serverPort.end({ cause: "lost", reason: "The socket closed." });
    };
    return Object.assign(client, { vanish });
  }

  /** Everything that the presence holds. */
  async function stored() {
    let snapshot;
    const unfollow = await presence.follow((news) => {
      snapshot ??= news;
    });
    unfollow();
    return snapshot;
  }

  return { open, enter, stored, stop, servers, reports, held, ratings, presence };
}

/** Has `from` invite `to`, who accepts. Resolves to their room. */
export async function matchUp(from, to, terms = {}) {
  expect(await from.ask({ type: "invite", to: to.id, game: "duel", ...terms })).toBe("done");
  expect(await to.ask({ type: "accept", invitation: to.yours.received.at(-1).id })).toBe("done");
  return to.sentTo.at(-1);
}
