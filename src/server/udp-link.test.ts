import { createSocket } from "node:dgram";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { SEALED, Seal } from "./sealed-datagrams.ts";
import { UdpLinks } from "./udp-link.ts";

const PACKET = Buffer.from("a packet");

/** A server that answers every packet with a long one, and a way to make sockets that talk to it. */
async function setUp() {
  const links = await UdpLinks.listen("127.0.0.1", 0);
  onTestFinished(() => links.close());
  const received = [];
  const ticket = links.issue((link) => ({
    receive(packet) {
      received.push(String(packet));
      link.send(new Uint8Array(1000));
    },
  }));
  const seal = new Seal(ticket.id, Buffer.from(ticket.key, "base64url"), "client");
  async function address() {
    const socket = createSocket("udp4");
    const answers = [];
    socket.on("message", (datagram) => answers.push({ bytes: datagram.length, ...seal.open(datagram) }));
    await once(socket.bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => socket.close());
    /** Sends, and resolves to the answers so far once `count` have come and any others have had time to. */
    return async (datagram, count) => {
      socket.send(datagram, ticket.port, "127.0.0.1");
      await expect.poll(() => answers.length).toBeGreaterThanOrEqual(count);
      await sleep(20);
      return answers.splice(0);
    };
  }
  async function prove(send) {
    const [challenge] = await send(seal.close(SEALED.packet, PACKET), 1);
    return send(seal.close(SEALED.challenge, challenge.packet), 0);
  }
  return { received, seal, address, prove };
}

test("an address gets no more than it sent until it has echoed a challenge", async () => {
  const { seal, address } = await setUp();
  const send = await address();
  const shortest = seal.close(SEALED.packet, Buffer.alloc(4));
  const [challenge, ...rest] = await send(shortest, 1);
  expect([challenge.kind, challenge.bytes <= shortest.length, rest]).toEqual([SEALED.challenge, true, []]);
  expect(await send(seal.close(SEALED.packet, Buffer.alloc(0)), 0)).toEqual([]);
  const [answer] = await send(seal.close(SEALED.challenge, challenge.packet), 1);
  expect([answer.kind, answer.packet.length]).toEqual([SEALED.packet, 1000]);
});

test("a wrong echo uses the challenge up", async () => {
  const { seal, address } = await setUp();
  const send = await address();
  const [{ packet }] = await send(seal.close(SEALED.packet, PACKET), 1);
  expect(
    await send(
      seal.close(
        SEALED.challenge,
        packet.map((byte) => ~byte),
      ),
      0,
    ),
  ).toEqual([]);
  expect(await send(seal.close(SEALED.challenge, packet), 0)).toEqual([]);
});

test("a datagram that is replayed, altered or cut short is ignored, and its packet cannot be read", async () => {
  const { seal, address, prove, received } = await setUp();
  const [send, elsewhere] = [await address(), await address()];
  await prove(send);
  const used = seal.close(SEALED.packet, PACKET);
  await send(used, 1);
  const fresh = seal.close(SEALED.packet, PACKET);
  const altered = Array.from(fresh, (_, at) =>
    fresh.map((byte, index) => (index === at ? byte ^ 0x40 : byte)),
  );
  for (const datagram of [used, fresh.subarray(0, 20), Buffer.of(), ...altered])
    expect(await elsewhere(datagram, 0)).toEqual([]);
  expect([received.length, fresh.includes(PACKET)]).toEqual([2, false]);
  expect(await send(fresh, 1)).toHaveLength(1);
});

test("a client that moves to another address is followed once it proves it", async () => {
  const { seal, address, prove } = await setUp();
  const [home, away] = [await address(), await address()];
  await prove(home);
  await prove(away);
  expect((await away(seal.close(SEALED.packet, PACKET), 1)).map(({ packet }) => packet.length)).toEqual([
    1000,
  ]);
});
