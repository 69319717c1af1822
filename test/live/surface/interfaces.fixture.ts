// What the product offers besides its exports: commands and flags, routes, and JSON messages.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";
import * as z from "zod/mini";
import { ROOT } from "../product.fixture.ts";

const built = (path) => import(/* @vite-ignore */ join(ROOT, "dist/engine", path));

function commandLines(command, before = []) {
  const words = [...before, command.name()];
  const given = command.registeredArguments.map((each) => {
    const name = each.name() + (each.variadic ? "..." : "");
    return each.required ? `<${name}>` : `[${name}]`;
  });
  const flags = command.options.map(({ flags, mandatory, defaultValue, argChoices }) =>
    [
      `    ${flags}`,
      mandatory && "required",
      argChoices?.join("|"),
      defaultValue !== undefined && `= ${JSON.stringify(defaultValue)}`,
    ]
      .filter(Boolean)
      .join(" "),
  );
  return [
    [...words, ...given].join(" "),
    ...flags,
    ...command.commands.flatMap((each) => commandLines(each, words)),
  ];
}

export async function commands() {
  return commandLines(await (await built("cli/main.js")).program());
}

/** Those of a server with these options, and with every game and the site. */
export async function routes(options) {
  const found = new Set();
  const watch = ({ fastify }) =>
    fastify.addHook("onRoute", ({ method, url }) => {
      for (const each of [method].flat()) if (each !== "HEAD") found.add(`${url} ${each}`);
    });
  const [{ startServer }, { openGame }] = await Promise.all([
    built("server/index.js"),
    built("tools/index.js"),
  ]);
  const games = await Promise.all(readdirSync(join(ROOT, "games")).map((name) => openGame(name)));
  subscribe("fastify.initialization", watch);
  const server = await startServer({ games, site: true, port: 0, logLevel: "silent", ...options });
  unsubscribe("fastify.initialization", watch);
  const metrics = await (
    await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${options.operatorToken}` } })
  ).text();
  await server.close();
  // A node of a cluster adds these. They need nothing of it until they are called.
  const node = Fastify();
  watch({ fastify: node });
  (await built("server/cluster/cluster-routes.js")).addClusterRoutes(node, {}, new Map());
  const { ROOM_SOCKET_PATH } = await built("protocol/join.js");
  const { LOBBY_PATH } = await built("protocol/lobby.js");
  for (const path of [ROOM_SOCKET_PATH, LOBBY_PATH]) found.add(`${path} WebSocket`);
  return { routes: [...found].sort(), metrics: metrics.match(/(?<=^# TYPE )trifulca_.*/gm).sort() };
}

/** A JSON Schema as a type. The parts that are in `names` go by their name. */
function typeOf(schema, names, isWhole = false) {
  const inner = (part) => typeOf(part, names);
  const {
    anyOf = schema.oneOf,
    properties,
    required = [],
    items,
    prefixItems,
    additionalProperties,
  } = schema;
  const name = (anyOf || properties) && !isWhole && names.get(JSON.stringify(schema));
  if (name) return name;
  if (anyOf) return anyOf.map(inner).join(isWhole ? "\n    | " : " | ");
  if ("const" in schema || schema.enum)
    return (schema.enum ?? [schema.const]).map((each) => JSON.stringify(each)).join(" | ");
  if (prefixItems) return `[${prefixItems.map(inner).join(", ")}]`;
  if (items) return `Array<${inner(items)}>`;
  if (!properties)
    return additionalProperties
      ? `Record<${inner(additionalProperties)}>`
      : [schema.type ?? "unknown"].flat().join(" | ");
  const members = Object.entries(properties).map(
    ([key, part]) => `${key}${required.includes(key) ? "" : "?"}: ${inner(part)}`,
  );
  return `{ ${members.join(", ")} }`;
}

export async function messages() {
  // Those of `trifulca dev` are not promised: it serves both of their ends.
  const isPromised = (name) => name.endsWith(".js") && name !== "edits.js";
  const files = readdirSync(join(ROOT, "dist/engine/protocol")).filter(isPromised);
  const modules = await Promise.all(files.sort().map((name) => built(`protocol/${name}`)));
  const schemas = modules
    .flatMap(Object.entries)
    .filter(([name, value]) => /^[A-Z]/.test(name) && value?._zod)
    .map(([name, value]) => {
      const { $schema: _, ...schema } = z.toJSONSchema(value, { io: "input", unrepresentable: "any" });
      return [name, schema];
    });
  schemas.sort(([a], [b]) => (a < b ? -1 : 1));
  const names = new Map(schemas.map(([name, schema]) => [JSON.stringify(schema), name]));
  return schemas.map(([name, schema]) => `${name} = ${typeOf(schema, names, true)}`);
}
