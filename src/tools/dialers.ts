/** The datagram links of a client that runs in Node. */
import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { exchangeOffer, requestUdpTicket } from "../client/api.ts";
import type { Dialer } from "../client/datagram-link.ts";
import { openChannel } from "../server/data-channel.ts";
import { SEALED, Seal } from "../server/sealed-datagrams.ts";

/** IPv4 where there is a choice, since that is what a server listens on unless told otherwise. */
async function addressOf(server: string): Promise<{ readonly address: string; readonly family: number }> {
  const name = new URL(server).hostname.replace(/^\[|\]$/g, "");
  return lookup(name, 4).catch(() => lookup(name));
}

export const nodeUdp: Dialer = {
  kind: "udp",
  async dial({ server, token, signal, receive }) {
    const [{ id, key, port }, { address, family }] = await Promise.all([
      requestUdpTicket(server, token),
      addressOf(server),
    ]);
    const seal = new Seal(id, Buffer.from(key, "base64url"), "client");
    const socket = createSocket({ type: family === 6 ? "udp6" : "udp4", signal });
    const send = (kind: number, packet: Uint8Array): void => {
      const datagram = seal.close(kind, packet);
      if (datagram && !signal.aborted) socket.send(datagram);
    };
    socket.on("message", (datagram) => {
      const opened = seal.open(datagram);
      if (opened?.kind === SEALED.challenge) send(SEALED.challenge, opened.packet);
      else if (opened) receive(opened.packet);
    });
    // A failed send is a lost packet.
    socket.on("error", () => {});
    socket.connect(port, address);
    await once(socket, "connect", { signal });
    return (packet) => send(SEALED.packet, packet);
  },
};

export const nodeRtc: Dialer = {
  kind: "rtc",
  async dial({ server, token, signal, receive, hangUp }) {
    const [{ PeerConnection }, { address }] = await Promise.all([
      import("node-datachannel"),
      addressOf(server),
    ]);
    signal.throwIfAborted();
    // The library leaves loopback out of its own addresses unless it is bound to it.
    const peer = new PeerConnection("server", {
      iceServers: [],
      ...(address.startsWith("127.") ? { bindAddress: address } : {}),
    });
    const offer = new Promise<string>((resolve) => peer.onLocalDescription(resolve));
    const channel = openChannel(peer, { receive, closed: hangUp });
    signal.addEventListener("abort", channel.close);
    const answer = await exchangeOffer(server, token, await offer);
    signal.throwIfAborted();
    peer.setRemoteDescription(answer, "answer");
    await channel.opened;
    return channel.send;
  },
};
