import * as z from "zod/mini";
import { type Hub, LEASE_MS, NodeCard, type Roll } from "./hub.ts";
import { PREFIX, type RedisLine, script } from "./redis-line.ts";

const COMMON = `
local cards, renewals, claims = prefix .. "nodes", prefix .. "renewals", prefix .. "claims"
local function claimsOf(node) return prefix .. "claims-of:" .. node end

local function now()
  local time = redis.call("TIME")
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function list(node, card)
  redis.call("HSET", cards, node, card)
  redis.call("ZADD", renewals, now(), node)
end

local function take(room, node)
  if redis.call("HEXISTS", cards, node) == 1 and redis.call("HSETNX", claims, room, node) == 1 then
    redis.call("SADD", claimsOf(node), room)
  end
  return redis.call("HGET", claims, room)
end

local function drop(node)
  for _, room in ipairs(redis.call("SMEMBERS", claimsOf(node))) do redis.call("HDEL", claims, room) end
  redis.call("DEL", claimsOf(node))
  redis.call("HDEL", cards, node)
  redis.call("ZREM", renewals, node)
end

local function dropLapsed()
  for _, node in ipairs(redis.call("ZRANGEBYSCORE", renewals, "-inf", now() - ${LEASE_MS})) do drop(node) end
end
`;

const ENTER = script(`${COMMON}
local node, lost = ARGV[1], {}
dropLapsed()
drop(node)
list(node, ARGV[2])
for index = 3, #ARGV do
  if take(ARGV[index], node) ~= node then lost[#lost + 1] = ARGV[index] end
end
return lost`);

const RENEW = script(`${COMMON}
if redis.call("HEXISTS", cards, ARGV[1]) == 1 then list(ARGV[1], ARGV[2]) end
dropLapsed()
local listed, nodes = redis.call("ZRANGE", renewals, 0, -1, "WITHSCORES"), {}
for index = 1, #listed, 2 do
  nodes[#nodes + 1] = { redis.call("HGET", cards, listed[index]), tonumber(listed[index + 1]) }
end
return { now(), nodes }`);

const DROP = script(`${COMMON} drop(ARGV[1])`);
const CLAIM = script(`${COMMON} return take(ARGV[1], ARGV[2])`);
const RELEASE = script(`${COMMON}
if redis.call("SREM", claimsOf(ARGV[2]), ARGV[1]) == 1 then redis.call("HDEL", claims, ARGV[1]) end`);

const Renewed = z.tuple([z.number(), z.array(z.tuple([z.string(), z.number()]))]);

/** The hub of any number of processes. */
export class RedisHub implements Hub {
  private readonly line: RedisLine;

  constructor(line: RedisLine) {
    this.line = line;
  }

  listen(node: string, onLetter: (text: string) => void, onReturn: () => void): Promise<void> {
    this.line.onReturn(onReturn);
    return this.line.subscribe(`node:${node}`, onLetter);
  }

  async enter(card: NodeCard, rooms: readonly string[]): Promise<string[]> {
    const lost = await this.line.evaluate(ENTER, [card.id, JSON.stringify(card), ...rooms]);
    return z.array(z.string()).parse(lost);
  }

  async renew(card: NodeCard): Promise<Roll> {
    const [renewed] = await Promise.all([
      this.line.evaluate(RENEW, [card.id, JSON.stringify(card)]),
      this.line.checkNews(),
    ]);
    const [atMs, nodes] = Renewed.parse(renewed);
    return {
      atMs,
      nodes: nodes.map(([text, renewedAtMs]) => ({ card: NodeCard.parse(JSON.parse(text)), renewedAtMs })),
    };
  }

  async drop(node: string): Promise<void> {
    await this.line.evaluate(DROP, [node]);
  }

  async claim(room: string, node: string): Promise<string | undefined> {
    return z.nullable(z.string()).parse(await this.line.evaluate(CLAIM, [room, node])) ?? undefined;
  }

  async holderOf(room: string): Promise<string | undefined> {
    return (await this.line.run((redis) => redis.hget(`${PREFIX}claims`, room))) ?? undefined;
  }

  async release(room: string, node: string): Promise<void> {
    await this.line.evaluate(RELEASE, [room, node]);
  }

  async send(node: string, text: string): Promise<boolean> {
    return (await this.line.run((redis) => redis.publish(this.line.channel(`node:${node}`), text))) > 0;
  }
}
