/**
 * Passes datagrams between two tunnel ends after a fixed delay: `delay-line.ts MS PORT_A PORT_B`.
 * Delaying IP packets, rather than messages, lets TCP and SCTP see the true round trip.
 */
import { createSocket, type RemoteInfo, type Socket } from "node:dgram";

const [delayMs = 0, ...ports] = process.argv.slice(2).map(Number);
const ends = ports.map((port): { socket: Socket; peer?: RemoteInfo } => ({
  socket: createSocket("udp4").bind(port),
}));

for (const [index, end] of ends.entries()) {
  const other = ends[1 - index];
  end.socket.on("message", (packet, from) => {
    end.peer = from;
    setTimeout(() => other?.peer && other.socket.send(packet, other.peer.port, other.peer.address), delayMs);
  });
}
console.log("ready");
