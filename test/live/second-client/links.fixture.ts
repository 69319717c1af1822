// "Joining" in docs/protocol.md. A link is `{ reliable, send, close }`, and passes packets to `receive`.
import { createCipheriv, createDecipheriv } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import WebSocket from "ws";

const TAG = { authTagLength: 12 };
const [PACKET, CHALLENGE] = [0, 1];
const [FROM_CLIENT, FROM_SERVER] = [0, 1];

export async function ask(url, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, body && post);
  const answer = await response.json();
  if (response.status >= 400) throw new Error(answer.error);
  return answer;
}

export async function openWebSocket(url, token, receive) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/socket`);
  await once(socket, "open");
  socket.on("message", receive);
  socket.send(token);
  return { reliable: true, send: (packet) => socket.send(packet), close: () => socket.close(1000) };
}

const nonceOf = (header, direction) => Buffer.from([...header.subarray(4), 0, 0, 0, 0, 0, 0, 0, direction]);

/** `loses` says whether to throw away the next datagram that arrives. */
export async function openUdp(url, token, receive, loses) {
  const ticket = await ask(`${url}/api/udp`, { token });
  const key = Buffer.from(ticket.key, "base64url");
  const socket = createSocket("udp4");
  socket.connect(ticket.port, new URL(url).hostname);
  await once(socket, "connect");
  let sent = 0;
  let highest = 0;

  function seal(plain) {
    const header = Buffer.alloc(8);
    header.writeUInt32LE(ticket.id, 0);
    header.writeUInt32LE(++sent, 4);
    const cipher = createCipheriv("aes-256-gcm", key, nonceOf(header, FROM_CLIENT), TAG).setAAD(header);
    socket.send(Buffer.concat([header, cipher.update(plain), cipher.final(), cipher.getAuthTag()]));
  }

  socket.on("message", (datagram) => {
    const header = datagram.subarray(0, 8);
    if (loses() || header.readUInt32LE(4) <= highest) return;
    const decipher = createDecipheriv("aes-256-gcm", key, nonceOf(header, FROM_SERVER), TAG);
    decipher.setAAD(header).setAuthTag(datagram.subarray(-12));
    const plain = Buffer.concat([decipher.update(datagram.subarray(8, -12)), decipher.final()]);
    highest = header.readUInt32LE(4);
    if (plain[0] === CHALLENGE) seal(plain);
    else receive(plain.subarray(1));
  });
  return {
    reliable: false,
    send: (packet) => seal(Buffer.from([PACKET, ...packet])),
    close: () => socket.close(),
  };
}
