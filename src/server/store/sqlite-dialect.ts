/** Kysely over libsql on a thread of its own. libsql is synchronous, and a write waits for the disk. */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  type SelectModifierNode,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from "kysely";

/** How long to wait for another process's write. */
const BUSY_WAIT_MS = 5000;

class ThreadConnection implements DatabaseConnection {
  private readonly thread: Worker;
  private readonly exited: Promise<unknown>;
  private readonly ended = new AbortController();

  constructor(path: string) {
    this.thread = new Worker(new URL("./sqlite-thread.js", import.meta.url), {
      workerData: { path, busyWaitMs: BUSY_WAIT_MS },
      execArgv: [],
    });
    this.thread.on("error", (error) => this.ended.abort(error));
    this.exited = new Promise((resolve) => this.thread.once("exit", resolve));
    void this.exited.then(() => this.ended.abort(new Error("The database is closed.")));
  }

  /** One at a time, which the driver sees to. */
  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { signal } = this.ended;
    this.thread.postMessage({ sql, parameters });
    const [answer] = await once(this.thread, "message", { signal }).catch(() =>
      Promise.reject(signal.reason),
    );
    if (answer.error !== undefined) throw new Error(answer.error);
    return answer;
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }

  async close(): Promise<void> {
    // libsql keeps the file open while statements live, and so skips the checkpoint that leaves it whole by itself.
    await this.executeQuery(CompiledQuery.raw("pragma wal_checkpoint(truncate)")).catch(() => {});
    this.thread.postMessage("close");
    await this.exited;
  }
}

/** Lends its one connection to each asker in turn. */
class ThreadDriver implements Driver {
  private readonly connection: ThreadConnection;
  private lastTurn = Promise.resolve();
  private endTurn = (): void => {};

  constructor(path: string) {
    this.connection = new ThreadConnection(path);
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.lastTurn;
    let end = (): void => {};
    this.lastTurn = new Promise((resolve) => {
      end = resolve;
    });
    await before;
    this.endTurn = end;
    return this.connection;
  }

  async releaseConnection(): Promise<void> {
    this.endTurn();
  }

  /** A writer takes its lock at once: a reader cannot wait to become one when another process has written. */
  async beginTransaction(connection: DatabaseConnection, { accessMode }: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(accessMode === "read only" ? "begin" : "begin immediate"),
    );
  }

  async commitTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("commit"));
  }

  /** After some errors, such as a full disk, SQLite has rolled back by itself. The first error is the one to tell. */
  async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("rollback")).catch(() => {});
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    await this.connection.close();
    this.endTurn();
  }
}

/** SQLite can undo a change of schema, so a migration is made whole or not at all, and by one process. */
class AtomicSchemaAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** SQLite has no locks on rows, and needs none, since a writer has the whole database. */
class LocklessCompiler extends SqliteQueryCompiler {
  protected override visitSelectModifier(node: SelectModifierNode): void {
    if (node.modifier !== "ForUpdate" && node.modifier !== "SkipLocked") super.visitSelectModifier(node);
  }
}

export function sqliteDialect(path: string): Dialect {
  return {
    createDriver: () => new ThreadDriver(path),
    createAdapter: () => new AtomicSchemaAdapter(),
    createQueryCompiler: () => new LocklessCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
