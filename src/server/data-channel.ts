/** The game's WebRTC data channel on node-datachannel, for the server and for Node clients alike. */
import type { PeerConnection } from "node-datachannel";
import { RTC_CHANNEL } from "../protocol/links.ts";

export interface GameChannel {
  readonly opened: Promise<void>;
  send(packet: Uint8Array): void;
  /** Closes the peer connection too. */
  close(): void;
}

export interface ChannelListener {
  receive(packet: Uint8Array): void;
  closed(): void;
}

/** Makes the channel that the other end makes too. */
export function openChannel(peer: PeerConnection, listener: ChannelListener): GameChannel {
  const { label, id, lifetimeMs, backlogBytes } = RTC_CHANNEL;
  // Giving a packet up after a time recovers from loss much sooner than `maxRetransmits: 0` does.
  const channel = peer.createDataChannel(label, {
    negotiated: true,
    id,
    unordered: true,
    maxPacketLifeTime: lifetimeMs,
  });
  channel.onMessage((data) =>
    listener.receive(typeof data === "string" ? Buffer.from(data) : new Uint8Array(data)),
  );
  // The library frees a channel and a peer only from these two callbacks. Without them the process never exits.
  channel.onClosed(listener.closed);
  peer.onStateChange((state) => state === "failed" && listener.closed());
  return {
    opened: new Promise((resolve) => channel.onOpen(resolve)),
    send(packet) {
      try {
        if (channel.isOpen() && channel.bufferedAmount() < backlogBytes) channel.sendMessageBinary(packet);
      } catch {
        // It closed between the check and the send, on the library's own thread.
      }
    },
    close() {
      channel.close();
      peer.close();
    },
  };
}
