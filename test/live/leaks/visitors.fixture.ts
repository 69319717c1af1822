// People who come to a server, play and go, in all the ways that people do.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import blocks from "../../../games/blocks/rules/index.ts";
import brawl from "../../../games/brawl/rules/index.ts";
import quarks from "../../../games/quarks/rules/index.ts";
import { fetchGameInfo, remoteAssets } from "../../../src/client/api.ts";
import { RoomClient } from "../../../src/client/room-client.ts";
import { LOBBY_PATH } from "../../../src/protocol/lobby.ts";
import { loadGame } from "../../../src/sim/game.ts";
import { botFor } from "../../../src/sim/input-frame.ts";
import { Random } from "../../../src/sim/random.ts";
import { nodeRtc, nodeUdp } from "../../../src/tools/dialers.ts";

const DIALERS = { ws: undefined, udp: nodeUdp, rtc: nodeRtc };
const BEAT_MS = 16;
const PATIENCE_MS = 120_000;

async function until(what, isDone) {
  const endMs = performance.now() + PATIENCE_MS;
  while (!isDone()) {
    if (performance.now() > endMs) throw new Error(`gave up waiting for ${what}`);
    await sleep(2 * BEAT_MS);
  }
}

export class Visitors {
  totals = { rooms: 0, finished: 0, users: 0, desyncs: 0 };
  clients = new Set();
  games = {};
  random = new Random(1);
  agent = new Agent({ keepAlive: true });
  timer = setInterval(() => {
    for (const client of this.clients) client.update();
  }, BEAT_MS);

  static async of(url) {
    const visitors = Object.assign(new Visitors(), { url });
    for (const rules of [brawl, blocks, quarks]) {
      const info = await fetchGameInfo(url, rules.name);
      visitors.games[rules.name] = {
        version: info.version,
        loaded: await loadGame(rules, remoteAssets(url, info)),
      };
    }
    return visitors;
  }

  /** Strangers follow a link into a new room. They stay for `ticks`, or until the match ends. */
  async followLink({ game, link = "ws", players = 1, ticks, ...join }) {
    const room = `leak-${this.totals.rooms++}`;
    const seats = Array.from({ length: players }, (_, index) => ({
      ...join,
      room,
      names: [`Stranger ${index}`],
    }));
    await this.play(await Promise.all(seats.map((each) => this.join(game, link, each))), link, ticks);
  }

  /** Two new users meet in the lobby, chat, play by invitation, and look at the result. */
  async meet({ game, link = "ws", ticks, options }) {
    this.totals.rooms++;
    const pair = await Promise.all([this.enterLobby(), this.enterLobby()]);
    const [one, other] = pair;
    await one.ask({ type: "chat", text: `Anyone for ${game}, ${other.name}?` });
    await one.ask({ type: "invite", to: other.id, game, options });
    await other.ask({ type: "invite", to: one.id, game, options });
    await until("a room", () => one.heard.go && other.heard.go);
    const seat = async ({ name, cookie, heard }) => {
      const join = {
        game,
        version: this.games[game].version,
        room: heard.go.room.code,
        names: [name],
        predicts: false,
      };
      const { token } = await this.call("/api/join", cookie, join);
      return this.join(game, link, { ...join, resume: token });
    };
    await this.play(await Promise.all(pair.map(seat)), link, ticks);
    await this.call(`/api/players/${encodeURIComponent(one.name)}`, one.cookie);
    await this.call(`/api/leaderboards/${game}`, one.cookie);
    one.socket.close();
    other.socket.terminate();
  }

  async health() {
    return this.call("/healthz");
  }

  /** Closes the connections that are kept for further requests. */
  hangUp() {
    this.agent.destroy();
  }

  close() {
    clearInterval(this.timer);
    for (const client of this.clients) client.leave();
    this.hangUp();
  }

  async call(path, cookie = "", body = undefined) {
    const headers = { cookie, "content-type": "application/json" };
    const sent = request(this.url + path, { method: body ? "POST" : "GET", headers, agent: this.agent });
    const [response] = await once(sent.end(JSON.stringify(body)), "response");
    const answer = JSON.parse(Buffer.concat(await response.toArray()));
    if (response.statusCode >= 300) throw new Error(`${path}: ${answer.error}`);
    return { ...answer, cookie: response.headers["set-cookie"]?.[0].split(";")[0] };
  }

  async enterLobby() {
    const name = `Visitor ${this.totals.users++}`;
    const { user, cookie } = await this.call("/api/guests", "", { name });
    const socket = new WebSocket(this.url + LOBBY_PATH, { headers: { cookie } });
    const heard = {};
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      heard[message.type] = message;
    });
    await until("a welcome", () => heard.welcome);
    const ask = async (fields) => {
      const id = (heard.reply?.id ?? 0) + 1;
      socket.send(JSON.stringify({ id, ...fields }));
      await until("a reply", () => heard.reply?.id === id);
      if (heard.reply.error) throw new Error(`${fields.type}: ${heard.reply.error}`);
    };
    return { id: user.id, name, cookie, socket, heard, ask };
  }

  async join(game, link, join) {
    const { loaded, version } = this.games[game];
    const bot = botFor(loaded.game, new Random(this.random.int(0, 0x7fffffff)));
    const options = {
      server: this.url,
      loaded,
      join: { version, predicts: false, ...join },
      input: (_, seat, world) => (world.player(seat) ? bot(world, world.player(seat)) : {}),
      dialer: DIALERS[link],
      openSocket: (url) => new WebSocket(url),
    };
    // On a starved machine a request may time out. If it was granted all the same, that seat lapses by itself.
    const client = await RoomClient.join(options).catch((error) => {
      if (error.cause?.name !== "TimeoutError") throw error;
      return RoomClient.join(options);
    });
    this.clients.add(client);
    return client;
  }

  async play(clients, link, ticks) {
    const guests = clients.map(({ guest }) => guest);
    const hasAll = (holds) => () => {
      for (const { session } of guests) if (session.ending) throw new Error(session.ending.reason);
      return guests.every(holds);
    };
    await until(
      "a seat",
      hasAll(({ room }) => room),
    );
    for (const guest of guests) guest.ask({ type: "ready", seat: guest.room.yours[0], ready: true });
    await until(
      "a match",
      hasAll(({ match }) => match?.started),
    );
    await until(
      `a link over ${link}`,
      hasAll(({ session }) => session.active?.link.kind === link),
    );
    const endMs = performance.now() + (ticks * 1000) / 60;
    const isFinished = hasAll(({ room }) => room.phase === "finished");
    while (!isFinished() && performance.now() < endMs) await sleep(3 * BEAT_MS);
    if (isFinished()) this.totals.finished++;
    for (const client of clients) {
      this.totals.desyncs += client.guest.counts.desyncs;
      client.leave();
      this.clients.delete(client);
    }
  }
}
