import type { AddressInfo } from "node:net";
import type { Logger } from "pino";
import { explainListenError } from "./listen-error.ts";
import { RtcLinks } from "./rtc-link.ts";
import type { ServerOptions } from "./server-options.ts";
import { UdpLinks } from "./udp-link.ts";

/** They open only once the server listens, and WebRTC may never. */
export interface DatagramLinks {
  rtc?: RtcLinks;
  udp?: UdpLinks;
}

/** Fills `links`, beside the address at which the server listens. WebRTC takes the same port number over UDP. */
export async function openDatagramLinks(
  links: DatagramLinks,
  { address, port }: AddressInfo,
  { udpPort = 0, udpHost: host = address, publicAddress, stun }: ServerOptions,
  log: Logger,
): Promise<void> {
  if (udpPort === port) throw new Error(`WebRTC has UDP port ${udpPort}. Choose another with --udp-port.`);
  links.udp = await UdpLinks.listen(host, udpPort).catch((error: unknown) => {
    throw explainListenError(error, host, udpPort, "--udp-port", "--udp-host");
  });
  const rtc = await RtcLinks.load({ host, port, publicAddress, stun });
  if (rtc instanceof Error) log.warn({ err: rtc }, "WebRTC is off, so browsers stay on WebSocket");
  else links.rtc = rtc;
}
