// An operator, and visitors who come through a proxy on loopback from addresses of their own.
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { LOBBY_PATH } from "../../protocol/lobby.ts";
import { OPERATOR_API } from "../../protocol/operator.ts";
import { visitor } from "../accounts/visitor.fixture.ts";

export const TOKEN = "an-operator-token-4711";
export const OPERATED = { operatorToken: TOKEN, trustProxy: ["loopback"] };

export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

export function operator(server, token = TOKEN, address = "192.0.2.1") {
  const headers = { authorization: `Bearer ${token}`, "x-forwarded-for": address };
  const call = (method, path, body) => visitor(server).call(method, OPERATOR_API + path, body, headers);
  const overview = (query = "") => call("GET", `/overview?${query}`);
  const rooms = async (query) =>
    (await overview(query)).nodes.flatMap(({ id, report }) =>
      report.rooms.first.map((room) => ({ node: id, ...room })),
    );
  return { call, overview, rooms, post: (path, body) => call("POST", path, body) };
}

/** A guest, who can ask for a seat in a room of tag and enter the lobby. */
export async function guestAt(server, name, address) {
  const browser = visitor(server);
  const post = (path, body) => browser.call("POST", path, body, { "x-forwarded-for": address });
  const { user } = await post("/api/guests", { name });
  return {
    user,
    post,
    cookie: browser.cookie,
    join: (room) => post("/api/join", { game: "tag", version: "0", room, names: [name] }),
    /** `closed` resolves to the reason. */
    async enterLobby({ url } = server) {
      const headers = { cookie: browser.cookie, "x-forwarded-for": address };
      const socket = new WebSocket(url + LOBBY_PATH, { headers });
      onTestFinished(() => socket.terminate());
      const closed = once(socket, "close").then(([, reason]) => String(reason));
      await Promise.race([once(socket, "message"), closed]);
      return { closed, isOpen: () => socket.readyState === WebSocket.OPEN };
    },
  };
}
