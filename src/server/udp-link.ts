import { randomBytes, randomInt } from "node:crypto";
import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { once } from "node:events";
import { isIPv6 } from "node:net";
import type { UdpTicket } from "../protocol/links.ts";
import type { LinkPort } from "../transport/session.ts";
import { countRefusal } from "./limits/refusals.ts";
import { countDatagram } from "./limits/right-of-way.ts";
import type { Attach } from "./metered-link.ts";
import { SEAL_BYTES, SEALED, Seal, ticketIdOf } from "./sealed-datagrams.ts";

/** No longer than the shortest packet, so that any packet can be answered with one. */
const CHALLENGE_BYTES = 4;
/** So that a burst of junk during a tick does not push players' datagrams out. */
const RECEIVE_BUFFER_BYTES = 4 << 20;

interface Peer {
  readonly seal: Seal;
  port?: LinkPort;
  /** The address that has shown that it can read what is sent to it. */
  proven?: RemoteInfo;
  candidate?: { readonly from: RemoteInfo; readonly challenge: Buffer };
  /** The newest packet that had no proven address to go to. */
  unsent?: Uint8Array;
}

const sameAddress = (a: RemoteInfo | undefined, b: RemoteInfo): boolean =>
  a?.address === b.address && a.port === b.port;

/**
 * Raw UDP for clients that are not browsers, all on one port. A datagram without a valid ticket gets no answer.
 * A new address gets only a challenge, no longer than what it sent, until it has echoed one; so the server
 * cannot be used to flood someone else, and a client may move between networks.
 */
export class UdpLinks {
  private readonly socket: Socket;
  private readonly peers = new Map<number, Peer>();
  private closed = false;

  private constructor(socket: Socket) {
    this.socket = socket;
    socket.on("message", (datagram, from) => this.receive(datagram, from));
    // A failed send is a lost packet.
    socket.on("error", () => {});
  }

  static async listen(host: string, port: number): Promise<UdpLinks> {
    const socket = createSocket(isIPv6(host) ? "udp6" : "udp4");
    await once(socket.bind(port, host), "listening").catch((error: unknown) => {
      socket.close();
      throw error;
    });
    try {
      socket.setRecvBufferSize(RECEIVE_BUFFER_BYTES);
    } catch {
      // Linux gives what it allows. Other systems refuse, and keep their own size.
    }
    return new UdpLinks(socket);
  }

  /** Adds a link that waits for whoever holds the ticket. It ends as any link does if they never come. */
  issue(attach: Attach): UdpTicket {
    let id = randomInt(0x100000000);
    while (this.peers.has(id)) id = randomInt(0x100000000);
    const key = randomBytes(32);
    const peer: Peer = { seal: new Seal(id, key, "server") };
    this.peers.set(id, peer);
    peer.port = attach({
      kind: "udp",
      reliable: false,
      close: () => this.peers.delete(id),
      send: (packet) => {
        if (peer.proven) this.send(peer, SEALED.packet, packet, peer.proven);
        else peer.unsent = packet;
      },
    });
    return { id, key: key.toString("base64url"), port: this.socket.address().port };
  }

  close(): void {
    this.closed = true;
    // Sends are finished on a later turn of the event loop.
    setImmediate(() => this.socket.close());
  }

  private send({ seal }: Peer, kind: number, packet: Uint8Array, { port, address }: RemoteInfo): void {
    const datagram = seal.close(kind, packet);
    if (datagram && !this.closed) this.socket.send(datagram, port, address);
  }

  private receive(datagram: Buffer, from: RemoteInfo): void {
    countDatagram();
    const peer = this.peers.get(ticketIdOf(datagram) ?? -1);
    // Nothing can be sent to port 0.
    const opened = from.port > 0 ? peer?.seal.open(datagram) : undefined;
    if (!peer || !opened) {
      countRefusal("udp_junk");
      return;
    }
    if (opened.kind === SEALED.challenge) {
      this.checkProof(peer, opened.packet, from);
      return;
    }
    if (!sameAddress(peer.proven, from) && datagram.length >= SEAL_BYTES + CHALLENGE_BYTES) {
      if (!peer.candidate || !sameAddress(peer.candidate.from, from)) {
        peer.candidate = { from, challenge: randomBytes(CHALLENGE_BYTES) };
      }
      this.send(peer, SEALED.challenge, peer.candidate.challenge, from);
    }
    peer.port?.receive(opened.packet, performance.now());
  }

  private checkProof(peer: Peer, echo: Buffer, from: RemoteInfo): void {
    const { candidate, unsent } = peer;
    if (!candidate || !sameAddress(candidate.from, from)) return;
    // Each challenge allows one guess.
    peer.candidate = undefined;
    if (!candidate.challenge.equals(echo)) return;
    peer.proven = from;
    peer.unsent = undefined;
    if (unsent) this.send(peer, SEALED.packet, unsent, from);
  }
}
