import { Socket } from "node:net";
import pg from "pg";
import { messageOf } from "../../wire/message-of.ts";
import { DatabaseAway } from "./database-away.ts";

const MOST_CONNECTIONS = 10;
/** For a new connection, or for a turn at one. */
const CONNECT_MS = 5000;
/** A wait this long raises the question whether the server is still there. */
const DOUBT_MS = 1000;
const PROBE_MS = 3000;
const PROBE_AGAIN_MS = 500;

/** A host with several addresses fails with one error for each, and no message of its own. */
export const reasonOf = (error: unknown): string =>
  messageOf(error instanceof AggregateError ? error.errors[0] : error);

/** Whether the server itself said no, as opposed to being silent, starting or stopping. */
export const isAnswer = (error: unknown): error is pg.DatabaseError =>
  error instanceof pg.DatabaseError && !/^(08|57P)/.test(error.code ?? "");

/**
 * Connections to PostgreSQL, and the knowledge of whether it is there. A time limit on queries could not tell a slow
 * one from a pulled cable, so whenever one is slow or fails, a probe asks on a new connection. If that fails, every
 * wait is ended, and nothing more is tried until a probe gets through.
 */
export class PostgresPool {
  private readonly config: pg.ClientConfig;
  private readonly onAway: (reason: string | undefined) => void;
  private readonly pool: pg.Pool;
  private readonly sockets = new Set<Socket>();
  private awayReason: string | undefined;
  /** True during a probe and the pause after it. */
  private probing = false;
  private doubted = false;
  private pause: NodeJS.Timeout | undefined;

  /** `onAway` hears why the server went away, and `undefined` when it is back. */
  constructor(url: string, onAway: (reason: string | undefined) => void) {
    this.onAway = onAway;
    const types = new pg.TypeOverrides();
    // Times and counts, all far below 2^53.
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.config = {
      connectionString: url,
      fallback_application_name: "trifulca",
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      stream: () => this.newSocket(),
      types,
    };
    this.pool = new pg.Pool({ ...this.config, max: MOST_CONNECTIONS, connectionTimeoutMillis: CONNECT_MS });
    this.pool.on("error", () => this.doubt());
    // While a connection is lent, the pool does not listen to it. Its next query tells of the error.
    this.pool.on("connect", (client) => client.on("error", () => {}));
  }

  async connect(): Promise<pg.PoolClient> {
    if (this.awayReason) throw new DatabaseAway(this.awayReason);
    return this.watch(this.pool.connect()).catch((error: unknown) => Promise.reject(this.lost(error)));
  }

  /** Probes for as long as `answer` is overdue. */
  watch<T>(answer: Promise<T>): Promise<T> {
    const timer = setInterval(() => this.doubt(), DOUBT_MS);
    return answer.finally(() => clearInterval(timer));
  }

  /** What to throw for a connection that failed. The driver's own error may hold the connection's settings. */
  lost(error: unknown): DatabaseAway {
    this.doubt();
    return new DatabaseAway(this.awayReason ?? reasonOf(error));
  }

  async end(): Promise<void> {
    await this.pool.end();
    clearTimeout(this.pause);
    // A server that is silent never answers the goodbye.
    for (const socket of this.sockets) socket.unref().setTimeout(DOUBT_MS, () => socket.destroy());
  }

  private newSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once("close", () => this.sockets.delete(socket));
  }

  private doubt(): void {
    this.doubted = true;
    if (!this.probing && !this.pool.ended) void this.probe();
  }

  private async probe(): Promise<void> {
    this.probing = true;
    const reason = await this.whySilent();
    if (this.pool.ended) return;
    const hasChanged = (reason === undefined) !== (this.awayReason === undefined);
    this.awayReason = reason;
    this.doubted = false;
    if (reason) for (const socket of this.sockets) socket.destroy();
    if (hasChanged) this.onAway(reason);
    this.pause = setTimeout(() => {
      this.probing = false;
      if (this.awayReason || this.doubted) this.doubt();
    }, PROBE_AGAIN_MS).unref();
  }

  private async whySilent(): Promise<string | undefined> {
    const socket = this.newSocket().unref();
    const late = new Error(`it did not answer within ${PROBE_MS / 1000} s`);
    const deadline = setTimeout(() => socket.destroy(late), PROBE_MS).unref();
    try {
      const client = new pg.Client({ ...this.config, stream: () => socket }).on("error", () => {});
      await client.connect();
      await client.query("select 1");
      await client.end();
      return undefined;
    } catch (error) {
      return isAnswer(error) ? undefined : reasonOf(error);
    } finally {
      clearTimeout(deadline);
      socket.destroy();
    }
  }
}
