// Seeded fuzzing of everything that reads bytes from the other end. Damaging real traffic reaches far deeper
// into the decoders than noise does, so most of it is that.
import { deflateSync } from "fflate";
import { array, int, message, quaternion, string } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { JoinRequest } from "../src/protocol/join.ts";
import { Seal } from "../src/server/sealed-datagrams.ts";
import { Random } from "../src/sim/random.ts";
import { ReliableReceiver } from "../src/transport/reliable-channel.ts";
import { BitReader, WireError } from "../src/wire/bit-reader.ts";
import { BitWriter } from "../src/wire/bit-writer.ts";
import { tagGame } from "./tag.fixture.ts";

const SCALE = process.env.SOAK ? 30 : 1;
const TIME_OUT = { timeout: 60_000 * SCALE };
const noise = (random, length) =>
  Uint8Array.from({ length }, () => random.pick([0, 255, random.int(0, 255), random.int(0, 255)]));

function damage(random, packet) {
  const roll = random.next();
  if (roll < 0.1) return noise(random, random.int(0, 40));
  const at = random.int(0, packet.length);
  if (roll < 0.2) return packet.slice(0, at);
  if (roll < 0.5) return Uint8Array.of(...packet.subarray(0, at), ...noise(random, random.int(1, 60)));
  const flipped = packet.slice();
  for (let flips = random.int(1, 3); flips > 0; flips--)
    flipped[random.int(0, packet.length - 1)] ^= 1 << random.int(0, 7);
  return flipped;
}

const fields = { text: string(200), list: array(int(1, 50), 20), turn: quaternion() };
const messages = [message("sure", fields), message("quick", fields, { delivery: "newest" })];
const host = (post) => ({ onMessage: (incoming) => post.send(incoming) });

/** Plays a match in which one direction of one client's link is damaged. Returns that client, and the other. */
function damagedMatch(seed, direction, predict) {
  const random = new Random(seed);
  const link = { rttMs: 40, reliable: random.chance(0.5) };
  // These rules read nothing that they did not check: what is under test is the engine.
  const systems = direction === "down" ? { systems: [(world) => world.spawn()], bot: () => () => ({}) } : {};
  const match = testMatch(tagGame({ messages, host, sync: { predict }, ...systems }), {
    players: 2,
    link,
    seed,
  });
  const victim = match.join();
  const way = victim.links[0][direction];
  const push = way.push.bind(way);
  const fromTick = random.int(0, 30);
  let tick = 0;
  way.push = (packet, nowMs) =>
    push(tick >= fromTick && random.chance(0.2) ? damage(random, packet) : packet, nowMs);
  victim.autoplay();
  for (; tick < 90 && !victim.endReason; tick++) {
    const values = {
      text: "long and dull ".repeat(random.int(0, 14)),
      list: Array(random.int(0, 20)).fill(7),
    };
    if (random.chance(0.3)) victim.send(random.pick(messages)(values));
    match.run();
    if (victim.guest.match?.started) victim.guest.frame(match.nowMs);
  }
  return { match, victim, bystander: match.clients[0] };
}

test.each([
  ["up", "world"],
  ["down", "world"],
  ["down", "none"],
])(
  "damaged packets going %s under predict %s end at most their own session",
  TIME_OUT,
  (direction, predict) => {
    const reasons = new Set();
    for (let seed = 0; seed < 250 * SCALE; seed++) {
      const { victim, bystander } = damagedMatch(seed, direction, predict);
      expect([seed, bystander.endReason, bystander.stats.desyncs]).toEqual([seed, undefined, 0]);
      reasons.add(victim.endReason?.replace(/-?\d+/g, "N"));
    }
    expect(reasons.size).toBeGreaterThan(8);
  },
);

test.each([
  ["$seed", (world) => world.root, "a snapshot has no seed"],
  ["$input", (world) => world.player(1).entity, "a player in a snapshot has no input"],
])("a snapshot that lacks %s is refused before it is run", (name, entityOf, reason) => {
  const { world, clients } = testMatch(tagGame(), { players: 2 });
  world.remove(
    entityOf(world),
    world.schema.components.find((component) => component.name === name),
  );
  expect(() => clients[0].guest.match.prediction.confirm(world.state)).toThrow(new WireError(reason));
});

test("damaged compressed messages are refused or come out at their stated length", TIME_OUT, () => {
  const random = new Random(1);
  const packed = deflateSync(
    new TextEncoder().encode(JSON.stringify(Array.from({ length: 300 }, (_, n) => n * n))),
  );
  let refused = 0;
  for (let round = 0; round < 10_000 * SCALE; round++) {
    const length = random.pick([1_000_000_000, 16_000, random.int(0, 3000), 1651]);
    const [inner, writer] = [new BitWriter(), new BitWriter()];
    inner.unsigned(length, 8);
    inner.bytes(damage(random, packed));
    writer.flag(true);
    writer.bits(0, 16);
    writer.bits(2, 2);
    writer.bytes(inner.toBytes());
    writer.flag(false);
    try {
      new ReliableReceiver(16_384).read(new BitReader(writer.toBytes()), (bytes) =>
        expect(bytes.length).toBe(length),
      );
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(5000);
});

test("a damaged sealed datagram never opens", TIME_OUT, () => {
  const random = new Random(2);
  const key = Buffer.from(noise(random, 32));
  const [client, server] = [new Seal(9, key, "client"), new Seal(9, key, "server")];
  for (let round = 0; round < 10_000 * SCALE; round++) {
    const sealed = client.close(0, noise(random, random.int(0, 50)));
    const damaged = Buffer.from(damage(random, Uint8Array.from(sealed)));
    if (!damaged.equals(sealed)) expect(server.open(damaged)).toBeUndefined();
    expect([client.open(sealed), server.open(sealed)?.kind]).toEqual([undefined, 0]);
  }
});

test("a request to join with any field of any type is taken, or refused in a sentence", () => {
  const random = new Random(3);
  const odd = [
    null,
    -1,
    1.5,
    1e99,
    "",
    "x".repeat(999),
    "\ud800",
    true,
    [],
    [null],
    [[]],
    {},
    { length: 1e9 },
  ];
  const good = {
    game: "g",
    version: "v",
    room: "r",
    names: ["n"],
    bots: 1,
    snapshotRate: 20,
    predicts: true,
    resume: "t",
    watch: false,
    balanceMs: 1,
    downBytesPerSecond: 999,
  };
  for (let round = 0; round < 3000; round++) {
    const request = Object.fromEntries(
      Object.entries(good).map(([key, value]) => [key, random.chance(0.15) ? random.pick(odd) : value]),
    );
    const { error } = JoinRequest.safeParse(random.chance(0.05) ? random.pick(odd) : request);
    if (error) expect(error.issues[0].message).toMatch(/^[A-Za-z].{15,}\.$/);
  }
});
