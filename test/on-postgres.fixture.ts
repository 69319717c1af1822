// Set-up that puts a file's test stores and servers on PostgreSQL: a schema for each, or for each data folder.
import pg from "pg";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { backend } from "../src/server/store/store.fixture.ts";
import { lacks, startPostgres } from "./live/services.fixture.ts";

if (lacks("PostgreSQL")) beforeEach(({ skip }) => skip("needs PostgreSQL"));
else {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    // Its order of text is not that of the bytes, as on most real servers. Releases before 15 cannot make one so.
    const url = await postgres.database("locale_provider icu icu_locale 'en'").catch(() => postgres.url);
    const schemas = new Map();
    async function newSchema(name) {
      const client = await new pg.Client(url).connect();
      await client.query(`create schema ${name}`).finally(() => client.end());
      return `${url}?options=--search_path=${name}`;
    }
    backend.urlFor = (key = Symbol()) => {
      if (!schemas.has(key)) schemas.set(key, newSchema(`test_${schemas.size}`));
      return schemas.get(key);
    };
  });
  afterAll(() => postgres?.close());
}
