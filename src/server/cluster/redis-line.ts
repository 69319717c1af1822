import { createHash } from "node:crypto";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { messageOf } from "../../wire/message-of.ts";
import { Away } from "./hub.ts";
import { type RedisAddress, redisAddress } from "./redis-address.ts";

/** Of every key and channel. The number changes with the form of what is kept. */
export const PREFIX = "trifulca:1:";
const ANSWER_WITHIN_MS = 3000;
const REDIAL_MS = 250;

export interface Script {
  readonly lua: string;
  readonly sha: string;
}

const scripts: Script[] = [];

/** Declare scripts as a module loads. Each connection loads them all first, so that no call overtakes another. */
export function script(body: string): Script {
  const lua = `local prefix = "${PREFIX}"\n${body}`;
  const made = { lua, sha: createHash("sha1").update(lua).digest("hex") };
  scripts.push(made);
  return made;
}

interface Pair {
  readonly commands: Redis;
  readonly news: Redis;
}

/**
 * A node's two connections to Redis, for commands and for news. After any failure both are dropped and dialled anew,
 * and meanwhile every call throws `Away` at once. Nothing is queued or sent twice.
 */
export class RedisLine {
  private readonly address: RedisAddress;
  private readonly log: Logger;
  private readonly channels = new Map<string, (text: string) => void>();
  private readonly returnListeners: (() => void)[] = [];
  private pair: Pair | undefined;
  private redial: NodeJS.Timeout | undefined;
  private isClosed = false;

  private constructor(address: RedisAddress, log: Logger) {
    this.address = address;
    this.log = log;
  }

  static async open(url: string, log: Logger): Promise<RedisLine> {
    const line = new RedisLine(redisAddress(url), log);
    await line.dial().catch((error: unknown) => {
      const reason = line.reasonOf(error);
      const advice = /NOAUTH|WRONGPASS|AUTH/.test(reason)
        ? "Check the user and the password in --redis."
        : "Check --redis, and that Redis is running.";
      throw new Error(
        `Redis at ${line.address.name} cannot be used: ${reason.replace(/\.$/, "")}. ${advice}`,
      );
    });
    return line;
  }

  /** Redis shares its channels between its databases, so their names keep them apart. */
  channel(name: string): string {
    return `${PREFIX}${this.address.options.db}:${name}`;
  }

  async subscribe(name: string, listener: (text: string) => void): Promise<void> {
    this.channels.set(this.channel(name), listener);
    await this.use(({ news }) => news.subscribe(this.channel(name)));
  }

  onReturn(listener: () => void): void {
    this.returnListeners.push(listener);
  }

  run<T>(work: (redis: Redis) => Promise<T>): Promise<T> {
    return this.use(({ commands }) => work(commands));
  }

  evaluate({ sha }: Script, args: readonly string[]): Promise<unknown> {
    return this.run((redis) => redis.call("evalsha", [sha, 0, ...args]));
  }

  /** A connection that only listens would never learn that its other end has gone. */
  async checkNews(): Promise<void> {
    await this.use(({ news }) => news.ping());
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.redial);
    if (this.pair) this.hangUp(this.pair);
  }

  private async use<T>(work: (pair: Pair) => Promise<T>): Promise<T> {
    const { pair } = this;
    if (!pair) throw new Away();
    return work(pair).catch((error: unknown) => {
      this.lose(pair, error);
      throw new Away();
    });
  }

  private async dial(): Promise<void> {
    const connection = (): Redis =>
      new Redis({
        ...this.address.options,
        protocol: 2,
        lazyConnect: true,
        retryStrategy: null,
        enableOfflineQueue: false,
        enableReadyCheck: false,
        connectTimeout: ANSWER_WITHIN_MS,
        commandTimeout: ANSWER_WITHIN_MS,
        disconnectTimeout: 0,
      });
    const pair = { commands: connection(), news: connection() };
    const { commands, news } = pair;
    // The library reports the cause as an event, and then rejects with a bare "Connection is closed".
    let failure: unknown;
    const fail = (error: unknown): void => {
      failure ??= error;
      this.lose(pair, error);
    };
    for (const each of [commands, news]) each.on("error", fail).on("end", () => fail("it hung up"));
    news.on("message", (channel: string, text: string) => this.channels.get(channel)?.(text));
    try {
      await Promise.all([commands.connect(), news.connect()]);
      // A replica, or a Redis that is loading or out of memory, refuses a write.
      await commands.set(`${PREFIX}probe`, "", "PX", 1);
      await Promise.all([
        ...scripts.map(({ lua }) => commands.script("LOAD", lua)),
        ...Array.from(this.channels.keys(), (channel) => news.subscribe(channel)),
      ]);
      if (failure !== undefined || this.isClosed) throw failure;
    } catch (error) {
      this.hangUp(pair);
      throw failure instanceof Error ? failure : error;
    }
    this.pair = pair;
  }

  private lose(pair: Pair, error: unknown): void {
    if (this.pair !== pair) return;
    this.hangUp(pair);
    this.log.warn({ redis: this.address.name, reason: this.reasonOf(error) }, "Redis is away");
    this.dialSoon();
  }

  private dialSoon(): void {
    if (this.isClosed) return;
    const onBack = (): void => {
      this.log.info({ redis: this.address.name }, "Redis is back");
      for (const listener of this.returnListeners) listener();
    };
    this.redial = setTimeout(() => this.dial().then(onBack, () => this.dialSoon()), REDIAL_MS);
  }

  private hangUp(pair: Pair): void {
    if (this.pair === pair) this.pair = undefined;
    pair.commands.disconnect();
    pair.news.disconnect();
  }

  /** Only ever pass on this text: the library's errors carry the command that failed, which may be AUTH. */
  private reasonOf(error: unknown): string {
    const { password } = this.address.options;
    const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    return password ? reason.replaceAll(password, "***") : reason;
  }
}
