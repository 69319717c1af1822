import { RTC_CHANNEL } from "../protocol/links.ts";
import { exchangeOffer } from "./api.ts";
import type { Dialer } from "./datagram-link.ts";

/**
 * A WebRTC data channel from a browser. It needs no STUN server: the server's address is in its answer,
 * and it learns ours from our first packet.
 */
export const browserRtc: Dialer = {
  kind: "rtc",
  async dial({ server, token, signal, receive, hangUp }) {
    const peer = new RTCPeerConnection({ iceServers: [] });
    signal.addEventListener("abort", () => peer.close());
    const { label, id, lifetimeMs, backlogBytes } = RTC_CHANNEL;
    const channel = peer.createDataChannel(label, {
      negotiated: true,
      id,
      ordered: false,
      maxPacketLifeTime: lifetimeMs,
    });
    channel.binaryType = "arraybuffer";
    channel.onmessage = ({ data }) => data instanceof ArrayBuffer && receive(new Uint8Array(data));
    channel.onclose = hangUp;
    const opened = new Promise((resolve) => channel.addEventListener("open", resolve));

    const offer = await peer.createOffer();
    await peer.setLocalDescription(offer);
    await peer.setRemoteDescription({
      type: "answer",
      sdp: await exchangeOffer(server, token, offer.sdp ?? ""),
    });
    await opened;
    return (packet) => {
      if (channel.readyState === "open" && channel.bufferedAmount < backlogBytes) channel.send(packet);
    };
  },
};
