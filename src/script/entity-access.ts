import type { Entity } from "../sim/entity.ts";
import type { World } from "../sim/world.ts";
import { suggest } from "../wire/suggest.ts";
import { type Pointer, TYPE } from "./c-api.ts";
import type { Context } from "./context.ts";
import {
  engineMethods,
  engineProperties,
  type Method,
  type Outcome,
  type Property,
  PUSHED,
} from "./entity-members.ts";
import { COST } from "./limits.ts";
import type { HostFunctions } from "./pure-functions.ts";
import { RECORD } from "./records.ts";
import { Arguments } from "./stack.ts";
import { assignedValue, readVariable, writeVariable } from "./variables.ts";
import type { WorldQueries } from "./world-queries.ts";

/** A property, or the C function of a method. */
type Member<W> = (Property<W> & { readonly assigned: Arguments }) | Pointer;

function gone(name: string): Error {
  return new Error(`cannot use "${name}" of an entity that was removed; check its "exists" first`);
}

/** Answers `e.name`, `e.name = value` and `e:name()` for scripts. */
export class EntityAccess<W extends World> {
  private readonly context: Context<W>;
  private readonly members = new Map<string, Member<W>>();
  private readonly assigned: Arguments;

  constructor(context: Context<W>, queries: WorldQueries<W>) {
    this.context = context;
    this.assigned = new Arguments(context.vm.stack, 3, true);
    const { properties = {}, methods = {} } = context.binding;
    for (const [name, property] of Object.entries(engineProperties(context)))
      this.addProperty(name, property);
    for (const [name, method] of Object.entries(engineMethods(context, queries)))
      this.addMethod(name, method, 0);
    for (const [name, property] of Object.entries(properties)) this.addProperty(name, property);
    for (const [name, method] of Object.entries(methods)) this.addMethod(name, method, COST.gameMethod);
  }

  has(name: string): boolean {
    return this.members.has(name);
  }

  functions(): HostFunctions {
    return {
      get: () => this.get(),
      set: () => this.set(),
      // All entities share one metatable, and this is something to set it on.
      any_entity: () => this.result({ entity: 1 }),
    };
  }

  private get(): number {
    const { context } = this;
    const { world } = context;
    const { stack } = context.vm;
    const entity = stack.entityAt(1);
    const name = this.memberName();
    const member = this.members.get(name);
    if (typeof member === "number") {
      stack.pushFunction(member);
      return 1;
    }
    if (!world.exists(entity)) {
      if (name === "exists") return this.result(false);
      throw gone(name);
    }
    if (member) return this.result(member.get(world, entity));
    const variable = context.scriptOf(world, entity)?.variables.get(name);
    if (!variable) throw this.unknown(entity, name);
    const value = readVariable(world, entity, variable);
    if (variable.kind === RECORD.entity) stack.pushEntity(Number(value));
    else stack.push(value);
    return 1;
  }

  private set(): number {
    const { context, assigned } = this;
    const { world } = context;
    const entity = context.vm.stack.entityAt(1);
    const name = this.memberName();
    if (!world.exists(entity)) throw gone(name);
    const member = this.members.get(name);
    if (member === undefined) {
      const variable = context.scriptOf(world, entity)?.variables.get(name);
      if (!variable) throw this.unknown(entity, name);
      assigned.subject = name;
      writeVariable(world, entity, variable, assignedValue(variable, assigned));
    } else if (typeof member !== "number" && member.set) {
      member.set(world, entity, member.assigned);
    } else {
      throw new Error(
        `"${name}" cannot be assigned${name === "x" || name === "y" ? "; use move or move_to" : ""}`,
      );
    }
    return 0;
  }

  private memberName(): string {
    const { stack } = this.context.vm;
    if (stack.typeAt(2) === TYPE.string) return stack.textAt(2);
    throw new Error(`an entity's members are named by text, not by ${stack.describe(2)}`);
  }

  private result(outcome: Outcome): number {
    if (outcome !== PUSHED) this.context.vm.stack.push(outcome);
    return 1;
  }

  private unknown(entity: Entity, name: string): Error {
    const variables = this.context.scriptOf(this.context.world, entity)?.variables.keys() ?? [];
    const advice = suggest(name, [...variables, ...this.members.keys()]);
    const declare = advice.startsWith("did") ? "" : "a variable must be declared in vars, and ";
    return new Error(`this entity has no "${name}"; ${declare}${advice}`);
  }

  private addProperty(name: string, property: Property<W>): void {
    const assigned = new Arguments(this.context.vm.stack, 3, true);
    assigned.subject = name;
    this.add(name, { get: property.get.bind(property), set: property.set?.bind(property), assigned });
  }

  private addMethod(name: string, method: Method<W>, cost: number): void {
    const { context } = this;
    const { vm } = context;
    const args = new Arguments(vm.stack, 2);
    args.subject = name;
    const code = vm.define(() => {
      if (vm.stack.typeAt(1) !== TYPE.entity)
        throw new Error(`call ${name} with a colon, as in self:${name}()`);
      const entity = vm.stack.entityAt(1);
      vm.charge(cost);
      if (context.world.exists(entity)) return this.result(method(context.world, entity, args));
      if (name === "remove") return 0;
      throw gone(name);
    });
    this.add(name, code);
  }

  private add(name: string, member: Member<W>): void {
    if (this.has(name)) throw new Error(`the script binding adds "${name}", which entities already have`);
    this.members.set(name, member);
  }
}
