import { randomInt, randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { roomKey } from "../../protocol/lobby.ts";
import { PREFIX, type RedisLine, script } from "../cluster/redis-line.ts";
import { CHAT_HISTORY, type Presence, type PresenceEvent, type Revised, type Snapshot } from "./presence.ts";

const CHANNEL = "lobby";
const USERS = `${PREFIX}users`;

/** Each user is one field: a revision, a space, and their state. */
const SWAP = script(`
local users = prefix .. "users"
for index = 3, #ARGV, 3 do
  local held = redis.call("HGET", users, ARGV[index])
  if (held and string.match(held, "^%d+") or "0") ~= ARGV[index + 1] then return 0 end
end
for index = 3, #ARGV, 3 do
  if ARGV[index + 2] == "" then redis.call("HDEL", users, ARGV[index])
  else redis.call("HSET", users, ARGV[index], ARGV[index + 2]) end
end
redis.call("PUBLISH", ARGV[1], ARGV[2])
return 1`);

const LIST_ROOM = script(`
if ARGV[4] == "" then redis.call("HDEL", prefix .. "rooms", ARGV[3])
else redis.call("HSET", prefix .. "rooms", ARGV[3], ARGV[4]) end
redis.call("PUBLISH", ARGV[1], ARGV[2])`);

const ADD_LINE = script(`
redis.call("RPUSH", prefix .. "chat", ARGV[3])
redis.call("LTRIM", prefix .. "chat", -${CHAT_HISTORY}, -1)
redis.call("PUBLISH", ARGV[1], ARGV[2])`);

/** It marks its place among the events, so that the follower knows which of them the snapshot has. */
const SNAPSHOT = script(`
redis.call("PUBLISH", ARGV[1], ARGV[2])
return {
  redis.call("HVALS", prefix .. "users"),
  redis.call("HVALS", prefix .. "rooms"),
  redis.call("LRANGE", prefix .. "chat", 0, -1),
}`);

const texts = z.array(z.string());
const Stored = z.tuple([texts, texts, texts]);

const stateIn = (field: string): string => field.slice(field.indexOf(" ") + 1);

/** A counter would start over in a Redis that has lost its data, and give out numbers that someone still holds. */
const newRevision = (): number => randomInt(1, 2 ** 48);

/** Presence for any number of processes. Only nodes write here, so what is read is taken to have its form. */
export class RedisPresence implements Presence {
  private readonly line: RedisLine;
  private readonly channel: string;
  private readonly followers = new Set<(text: string) => void>();

  constructor(line: RedisLine) {
    this.line = line;
    this.channel = line.channel(CHANNEL);
  }

  async read(ids: readonly string[]): Promise<Revised[]> {
    const fields = await this.line.run((redis) => redis.hmget(USERS, ...ids));
    return ids.map((id, index) => {
      const field = fields[index];
      if (!field) return { id, revision: 0, state: undefined };
      return { id, revision: Number.parseInt(field, 10), state: JSON.parse(stateIn(field)) };
    });
  }

  async swap(users: readonly Revised[]): Promise<boolean> {
    const event: PresenceEvent = { type: "users", users: users.map(({ id, state }) => ({ id, state })) };
    const writes = users.flatMap(({ id, revision, state }) => [
      id,
      String(revision),
      state ? `${newRevision()} ${JSON.stringify(state)}` : "",
    ]);
    return (await this.line.evaluate(SWAP, [this.channel, JSON.stringify(event), ...writes])) === 1;
  }

  async publish(event: Exclude<PresenceEvent, { type: "users" }>): Promise<void> {
    const { line, channel } = this;
    const text = JSON.stringify(event);
    if (event.type === "chat") await line.evaluate(ADD_LINE, [channel, text, JSON.stringify(event.line)]);
    else if (event.type === "room") {
      const entry = event.entry ? JSON.stringify(event.entry) : "";
      await line.evaluate(LIST_ROOM, [channel, text, roomKey(event.room), entry]);
    } else await line.run((redis) => redis.publish(channel, text));
  }

  async follow(listener: (news: Snapshot | PresenceEvent) => void): Promise<() => void> {
    const mark = `mark ${randomUUID()}`;
    let isPastMark = false;
    let early: PresenceEvent[] | undefined = [];
    const hear = (text: string): void => {
      if (text.startsWith("mark ")) isPastMark ||= text === mark;
      else if (isPastMark && early) early.push(JSON.parse(text));
      else if (isPastMark) listener(JSON.parse(text));
    };
    const unfollow = (): void => void this.followers.delete(hear);
    this.followers.add(hear);
    try {
      await this.line.subscribe(CHANNEL, (text) => {
        for (const follower of this.followers) follower(text);
      });
      const [users, rooms, chat] = Stored.parse(await this.line.evaluate(SNAPSHOT, [this.channel, mark]));
      listener({
        type: "snapshot",
        users: users.map((field) => JSON.parse(stateIn(field))),
        rooms: rooms.map((text) => JSON.parse(text)),
        chat: chat.map((text) => JSON.parse(text)),
      });
    } catch (error) {
      unfollow();
      throw error;
    }
    for (const event of early) listener(event);
    early = undefined;
    return unfollow;
  }
}
