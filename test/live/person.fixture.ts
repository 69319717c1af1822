// Someone with a cookie, a lobby socket and a game's client, as a browser would have them.
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { RoomClient } from "../../src/client/room-client.ts";
import { LOBBY_PATH } from "../../src/protocol/lobby.ts";
import { LobbyView } from "../../src/server/lobby/lobby-view.fixture.ts";
import dash from "../games/dash/rules.ts";

/** Resolves to what `read` returns, once that is truthy. */
export async function until(read, withinMs = 30_000) {
  for (const endMs = performance.now() + withinMs; performance.now() < endMs; await sleep(20)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`It never came to ${read}`);
}

export async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  const cookie = response.headers.getSetCookie()[0]?.split(";")[0];
  return { status: response.status, ...(cookie && { cookie }), ...(await response.json()) };
}

export async function joinRequest(url, room, fields = {}) {
  const { version } = await (await fetch(`${url}/api/games/${fields.game ?? "dash"}`)).json();
  return { game: "dash", version, room, names: ["Tester"], ...fields };
}

/** Asks one server for seats, and takes its ticket to whichever has the room. */
export async function takeSeats(url, request, cookie = "") {
  const answer = await post(`${url}/api/join`, request, { cookie });
  const { ticket, node } = answer;
  return ticket ? { node, ...(await post(`${node.url}api/seats`, { ticket })) } : answer;
}

export class Person {
  /** Without a name it is a visitor, who only looks. */
  static async arrive(url, name) {
    const person = new Person();
    onTestFinished(() => person.goAway());
    if (name) {
      const { cookie, user, error } = await post(`${url}/api/guests`, { name });
      if (error) throw new Error(error);
      Object.assign(person, { cookie, name, id: user.id });
    }
    await person.openLobby(url);
    return person;
  }

  cookie = "";

  async openLobby(url) {
    this.socket?.terminate();
    const [socket, page] = [
      new WebSocket(url + LOBBY_PATH, { headers: { cookie: this.cookie } }),
      new LobbyView(),
    ];
    Object.assign(this, { url, socket, page });
    socket.on("message", (text) => page.hear(text));
    await new Promise((resolve, reject) =>
      socket.once("message", resolve).on("error", reject).on("close", reject),
    );
  }

  get isInLobby() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** Resolves to the refusal, or else "done". */
  async ask(request) {
    const { page, socket } = this;
    const id = ++page.lastId;
    const reply = () => page.of("reply").find((each) => each.id === id);
    socket.send(JSON.stringify({ id, ...request }));
    await until(() => reply() || !this.isInLobby);
    return reply() ? (reply().error ?? "done") : "The lobby socket has closed.";
  }

  /** Takes a seat. Node's `fetch` keeps no cookies, so the client takes up seats that were asked for by hand. */
  async enter(room, fields = {}, rules = dash) {
    const join = await joinRequest(this.url, room, { game: rules.name, names: [this.name], ...fields });
    const { token, node, error } = await takeSeats(this.url, join, this.cookie);
    if (error) throw new Error(error);
    this.leaveRoom();
    this.presses = false;
    this.client = await RoomClient.join({
      server: this.url,
      loaded: { game: rules },
      join: { ...join, resume: token },
      formerNode: node,
      input: () => ({ go: this.presses }),
      openSocket: (url) => new WebSocket(url),
    });
    const { client } = this;
    this.announcements = [];
    client.guest.onChat = ({ type, text }) => type === "announcement" && this.announcements.push(text);
    this.beat = setInterval(() => client.update(), 16);
  }

  get tick() {
    const match = this.client?.guest.match;
    return match?.started ? match.world.tick : 0;
  }

  get winner() {
    return this.client.guest.room?.places?.[0][0].name;
  }

  get endReason() {
    return this.client.guest.session.ending?.reason;
  }

  leaveRoom() {
    clearInterval(this.beat);
    this.client?.leave();
  }

  goAway() {
    this.leaveRoom();
    this.socket?.terminate();
  }
}

/** Has `from` invite `to`, and resolves to the room's code once both are playing there. A refusal is thrown. */
export async function meet(from, to, serial = 0, withinMs = 30_000) {
  const done = (answer) => {
    if (answer !== "done") throw new Error(answer);
  };
  const before = [from, to].map(({ page }) => page.sentTo.length);
  done(await from.ask({ type: "invite", to: to.id, game: "dash", options: { serial } }));
  const { id } = await until(
    () => to.page.yours?.received.find(({ options }) => options.serial === serial),
    withinMs,
  );
  done(await to.ask({ type: "accept", invitation: id }));
  await until(() => [from, to].every(({ page }, index) => page.sentTo.length > before[index]), withinMs);
  const { code } = to.page.sentTo.at(-1);
  await from.enter(code);
  await to.enter(code);
  await until(() => (from.tick > 0 && to.tick > 0) || from.endReason || to.endReason);
  if (from.tick === 0 || to.tick === 0) throw new Error(from.endReason ?? to.endReason);
  return code;
}
