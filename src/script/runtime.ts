import { type Entity, NO_ENTITY } from "../sim/entity.ts";
import type { Post } from "../sim/message.ts";
import type { World } from "../sim/world.ts";
import type { WorldView } from "../sim/world-view.ts";
import { suggest } from "../wire/suggest.ts";
import type { ScriptBinding, ScriptValue } from "./binding.ts";
import { type CApi, TYPE } from "./c-api.ts";
import { Fault, faultOf, HasFaults, LONGEST_MESSAGE, Scripted, SwitchOff } from "./components.ts";
import type { Context, Script } from "./context.ts";
import { EntityAccess } from "./entity-access.ts";
import { CALL_BUDGET, DEEPEST_NESTING, MOST_ARGUMENTS } from "./limits.ts";
import { Loader } from "./loader.ts";
import { pureFunctions } from "./pure-functions.ts";
import type { ScriptFault, Scripts } from "./scripts.ts";
import { readVariable, scriptNumberOf, writeVariable } from "./variables.ts";
import { Vm } from "./vm.ts";
import { WorldQueries } from "./world-queries.ts";

function clipped(message: string): string {
  const line = message.replace(/[\s\p{Control}]+/gu, " ");
  const short = line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE - 1)}…` : line;
  return short.replace(/\p{Surrogate}/gu, "");
}

/** A game's loaded scripts, and the one Lua state that runs them for every world. */
export class Runtime<W extends World> implements Scripts<W>, Context<W> {
  readonly vm: Vm;
  readonly binding: ScriptBinding<W>;
  self = NO_ENTITY;
  private readonly scripts: readonly Script[];
  private readonly byPath: ReadonlyMap<string, Script>;
  private current: W | undefined;
  private depth = 0;

  constructor(
    c: CApi,
    files: readonly (readonly [path: string, source: string])[],
    binding: ScriptBinding<W>,
  ) {
    this.vm = new Vm(c);
    this.binding = binding;
    const queries = new WorldQueries(this);
    const access = new EntityAccess(this, queries);
    const functions = { ...pureFunctions(this.vm), ...queries.functions(), ...access.functions() };
    const loader = new Loader(this.vm, functions, (name) => access.has(name));
    this.scripts = files.map(([path, source], number) => loader.load(number, path, source));
    this.byPath = new Map(this.scripts.map((script) => [script.path, script]));
    loader.finish();
  }

  get world(): W {
    if (this.current) return this.current;
    throw new Error("there is no world while a script loads; do this inside one of its functions");
  }

  scriptOf(world: WorldView, entity: Entity): Script | undefined {
    const number = scriptNumberOf(world, entity);
    return number < 0 ? undefined : this.scripts[number];
  }

  attach(world: W, entity: Entity, path: string): void {
    const { number, variables } = this.named(path);
    world.remove(entity, Scripted);
    world.add(entity, Scripted({ script: number }));
    for (const variable of variables.values()) writeVariable(world, entity, variable, variable.field.initial);
  }

  hooks(path: string): readonly string[] {
    return [...this.named(path).hooks.keys()].sort();
  }

  call(world: W, entity: Entity, hook: string, ...args: ScriptValue[]): number | boolean | undefined {
    const script = this.scriptOf(world, entity);
    const code = script?.hooks.get(hook);
    if (!script || !code) return undefined;
    const fault = faultOf(world, script.number);
    // Resting until the tick ends keeps a runaway script from spending a whole budget on each of its entities.
    if (fault && (fault.off || fault.tick === world.tick)) return undefined;
    if (this.depth >= DEEPEST_NESTING) {
      throw new Error(
        `more than ${DEEPEST_NESTING} hooks are running inside each other; does ${hook} cause itself?`,
      );
    }
    if (args.length > MOST_ARGUMENTS) throw new Error(`a hook takes at most ${MOST_ARGUMENTS} arguments`);

    const { vm, current, self } = this;
    const { stack } = vm;
    const base = vm.begin();
    this.current = world;
    this.self = entity;
    this.depth++;
    try {
      stack.pushKept(code.handle);
      stack.pushEntity(entity);
      for (const value of args) stack.push(value);
      const failure = vm.run(base, args.length + 1, CALL_BUDGET);
      if (failure) {
        return this.recordFault(
          world,
          script,
          failure.chunk === script.number ? failure.line : code.line,
          failure.message,
        );
      }
      const type = stack.typeAt(-1);
      if (type !== TYPE.number) return type === TYPE.boolean ? stack.booleanAt(-1) : undefined;
      const result = stack.numberAt(-1);
      if (Number.isFinite(result)) return result;
      return this.recordFault(
        world,
        script,
        code.line,
        `${hook} returned ${Number.isNaN(result) ? "NaN" : "infinity"}`,
      );
    } finally {
      this.depth--;
      this.self = self;
      this.current = current;
      vm.end(base);
    }
  }

  isOn(world: WorldView, entity: Entity): boolean {
    const script = this.scriptOf(world, entity);
    return script !== undefined && !faultOf(world, script.number)?.off;
  }

  variable(world: WorldView, entity: Entity, name: string): number | boolean | undefined {
    const variable = this.scriptOf(world, entity)?.variables.get(name);
    return variable && readVariable(world, entity, variable);
  }

  faults(world: WorldView): readonly ScriptFault[] {
    if (!world.has(world.root, HasFaults)) return [];
    return Array.from(world.query(Fault), ([, { script, line, message }]) => ({
      file: this.scripts[script]?.path ?? "",
      line,
      message,
    }));
  }

  review(world: WorldView, post: Pick<Post, "record" | "warn">): void {
    if (!world.has(world.root, HasFaults)) return;
    for (const [, { script, line, message, off }] of world.query(Fault)) {
      if (off) continue;
      post.record(SwitchOff({ script }));
      post.warn(`${this.scripts[script]?.path}:${line}: ${message}`);
    }
  }

  private recordFault(world: W, { number }: Script, line: number, message: string): undefined {
    const earlier = faultOf(world, number);
    if (earlier) {
      earlier.tick = world.tick;
      return;
    }
    world.add(world.root, HasFaults());
    world.spawn(
      Fault({ script: number, line: Math.max(0, line), message: clipped(message), tick: world.tick }),
    );
  }

  private named(path: string): Script {
    const script = this.byPath.get(path);
    if (script) return script;
    throw new Error(`"${path}" is not among the loaded scripts; ${suggest(path, [...this.byPath.keys()])}`);
  }
}
