import { Random } from "../sim/random.ts";
import { VirtualLink } from "../testing/virtual-link.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { Session } from "./session.ts";

/** Two sessions in virtual time. Each end's `messages` and `payloads` list what it has received. */
export function sessionPair({
  kinds = ["udp"],
  conditions = {},
  seed = 1,
  start = undefined,
  options = {},
} = {}) {
  const random = new Random(seed);
  const end = (role) => {
    const received = { messages: [], payloads: [] };
    const reader = {
      message: (bytes) => received.messages.push(bytes),
      payload: (bits) => received.payloads.push(bits.bits(32)),
    };
    const settings = {
      role,
      messageLimitBytes: 1 << 20,
      random: () => start ?? random.int(0, 0xffffffff),
      ...options,
    };
    return Object.assign(new Session(settings, reader, 0), received);
  };
  const pair = {
    client: end("client"),
    server: end("server"),
    links: {},
    nowMs: 0,
    addLink(kind, linkConditions = conditions) {
      pair.links[kind] = new VirtualLink(pair, kind, linkConditions, random, pair.nowMs);
    },
    /** `each` runs once a step, before the sessions are polled. */
    run(ms, each = () => {}, stepMs = 10) {
      for (let left = ms; left > 0; left -= stepMs) {
        pair.nowMs += stepMs;
        for (const link of Object.values(pair.links)) link.advance(pair.nowMs);
        each();
        pair.client.poll(pair.nowMs);
        pair.server.poll(pair.nowMs);
      }
    },
    /** Sends a number, padded to `bytes`, if the session will take it. */
    post(from, number, { bytes = 4, fate = undefined } = {}) {
      if (!from.canSend(pair.nowMs)) return false;
      const writer = new BitWriter();
      writer.bits(number, 32);
      writer.reserve((bytes - 4) * 8);
      from.sendPayload(writer, pair.nowMs, fate);
      return true;
    },
  };
  for (const kind of kinds) pair.addLink(kind);
  return pair;
}
