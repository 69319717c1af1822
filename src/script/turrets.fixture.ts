// The example game, with scripts that a test writes.
import { readFileSync } from "node:fs";
import game from "../../examples/turrets/rules.ts";
import { binding, Thing } from "../../examples/turrets/things.ts";
import { listedAssets } from "../assets/assets.ts";
import { testWorld } from "../testing/index.ts";
import { loadScripts } from "./index.ts";

export { binding, Thing };

const IDLE = { "turret.lua": "return {}", "runner.lua": "return {}", "bolt.lua": "return {}" };

export const shipped = Object.fromEntries(
  Object.keys(IDLE).map((name) => [
    name,
    readFileSync(new URL(`../../examples/turrets/content/${name}`, import.meta.url), "utf8"),
  ]),
);

/** Scripts that are not given do nothing. */
export async function loadWith(files, ownBinding = binding) {
  const all = { ...IDLE, ...files };
  const assets = listedAssets(Object.keys(all), async (path) => Buffer.from(all[path]));
  return { game, content: { scripts: await loadScripts(assets, assets.paths, ownBinding) } };
}

/** A world with the turret at (0, 6), and runners at (−7, −6) and (−5, −6). */
export function open(loaded) {
  const match = testWorld(loaded);
  const { world } = match;
  const { scripts } = loaded.content;
  const [turret] = [...world.query(Thing)].find(([, { kind }]) => kind === "turret");
  return {
    match,
    world,
    scripts,
    turret,
    runners: world.players.map(({ entity }) => entity),
    call: (hook, ...args) => scripts.call(world, turret, hook, ...args),
    faults: () => scripts.faults(world).map(({ file, line, message }) => `${file}:${line}: ${message}`),
  };
}

/** The turret's hook `run` has this body, which starts on line 3. */
export async function withBody(body, { top = "", vars = "", files = {}, binding } = {}) {
  const source = `local script = { vars = { ${vars} } } ${top}\nfunction script.run(self, a, b, c, d)\n${body}\nend\nreturn script`;
  return open(await loadWith({ "turret.lua": source, ...files }, binding));
}

/** The faults from running a body once, on one line. */
export async function faultOf(body, options = {}) {
  const { call, faults } = await withBody(body, options);
  call("run");
  return faults().join("; ");
}

/** The values of Lua expressions as text, after `before` has run. */
export async function show(expressions, { before = "", binding: base = binding, ...options } = {}) {
  const shown = [];
  const methods = { ...base.methods, show: (_world, _entity, args) => void shown.push(args.text(0)) };
  const body = `${before}\nlocal function all(...) for i = 1, select("#", ...) do self:show(tostring((select(i, ...)))) end end all(${expressions})`;
  const { call, faults } = await withBody(body, { ...options, binding: { ...base, methods } });
  call("run");
  return [...shown, ...faults()].join(" ");
}
