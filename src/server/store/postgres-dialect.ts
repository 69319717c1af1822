/** Kysely over pg, with errors that say what to do next and hold no data. */
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  type TransactionSettings,
} from "kysely";
import type pg from "pg";
import { isAnswer, PostgresPool } from "./postgres-pool.ts";
import { Collision } from "./transaction.ts";

/** After this long, a connection is given up although the server answers on others. */
const LONGEST_QUERY_MS = 60_000;
/** The server then undoes the transaction, so that a node which has frozen does not keep its locks. */
const LONGEST_PAUSE_MS = 15_000;

const COLLISIONS = ["23505", "40001", "40P01"];
/** After a failover, a connection may lead to what is now a standby. */
const READ_ONLY = "25006";

export interface PostgresOptions {
  /** For migrations and backups, which may take any time. */
  readonly patient?: boolean;
  /** Hears why the server went away, and `undefined` when it is back. */
  readonly onAway?: (reason: string | undefined) => void;
}

/** PostgreSQL's text cannot hold NUL. */
const storable = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value;

class LentConnection implements DatabaseConnection {
  private readonly pool: PostgresPool;
  private readonly client: pg.PoolClient;
  private readonly limitMs: number | undefined;
  private lost: Error | undefined;

  constructor(pool: PostgresPool, client: pg.PoolClient, limitMs: number | undefined) {
    this.pool = pool;
    this.client = client;
    this.limitMs = limitMs;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.lost) throw this.lost;
    const query = { text: sql, values: parameters.map(storable), query_timeout: this.limitMs };
    try {
      const { rows, rowCount } = await this.pool.watch(this.client.query(query));
      return { rows: rows ?? [], numAffectedRows: BigInt(rowCount ?? 0) };
    } catch (error) {
      // Only the message is passed on: the details may quote a row, with its password hash.
      if (isAnswer(error) && error.code !== READ_ONLY)
        throw new (COLLISIONS.includes(error.code ?? "") ? Collision : Error)(error.message);
      this.lost = this.pool.lost(error);
      throw this.lost;
    }
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }

  release(): void {
    this.client.release(this.lost !== undefined);
  }
}

function driver(url: string, { patient, onAway = () => {} }: PostgresOptions): Driver {
  const pool = new PostgresPool(url, onAway);
  const run = async (connection: DatabaseConnection, sql: string): Promise<void> =>
    void (await connection.executeQuery(CompiledQuery.raw(sql)));
  return {
    init: async () => {},
    acquireConnection: async () =>
      new LentConnection(pool, await pool.connect(), patient ? undefined : LONGEST_QUERY_MS),
    releaseConnection: async (connection: LentConnection) => connection.release(),
    beginTransaction(connection, { accessMode }: TransactionSettings) {
      const level = accessMode === "read only" ? "repeatable read read only" : "read committed";
      const pause = `set local idle_in_transaction_session_timeout = ${patient ? 0 : LONGEST_PAUSE_MS}`;
      return run(connection, `begin isolation level ${level}; ${pause}`);
    },
    commitTransaction: (connection) => run(connection, "commit"),
    // The first error is the one to tell.
    rollbackTransaction: (connection) => run(connection, "rollback").catch(() => {}),
    destroy: () => pool.end(),
  };
}

export function postgresDialect(url: string, options: PostgresOptions): Dialect {
  return {
    createDriver: () => driver(url, options),
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (db) => new PostgresIntrospector(db),
  };
}
