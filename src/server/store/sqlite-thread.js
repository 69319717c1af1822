// @ts-check
/**
 * The thread that holds the SQLite connection, and answers each statement in turn.
 * It is JavaScript so that Node can start it from source as well as from the build.
 */
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";

/** libsql frees a statement only when it is collected, so each is prepared once. */
const MOST_STATEMENTS = 500;
/** @type {Map<string, Database.Statement<unknown[]>>} */
const statements = new Map();
/** @type {Database.Database | undefined} */
let database;

/** @param {{ sql: string, parameters: unknown[] }} query */
function run({ sql, parameters }) {
  database ??= new Database(workerData.path, { timeout: workerData.busyWaitMs });
  if (statements.size >= MOST_STATEMENTS) statements.clear();
  const statement = statements.get(sql) ?? database.prepare(sql);
  // A statement that fails is left out, since it may be stuck half-way.
  statements.delete(sql);
  const values = parameters.map((value) =>
    value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.length) : value,
  );
  const answer = statement.reader
    ? { rows: statement.all(values) }
    : { rows: [], numAffectedRows: BigInt(statement.run(values).changes) };
  statements.set(sql, statement);
  return answer;
}

parentPort?.on("message", (query) => {
  if (query === "close") {
    database?.close();
    parentPort?.close();
    return;
  }
  try {
    parentPort?.postMessage(run(query));
  } catch (error) {
    parentPort?.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
