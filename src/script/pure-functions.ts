import { atan2, cos, sin } from "../sim/math.ts";
import { suggest } from "../wire/suggest.ts";
import { TYPE } from "./c-api.ts";
import { COST } from "./limits.ts";
import { RECORD, shapeOf } from "./records.ts";
import { Arguments } from "./stack.ts";
import { fieldOf } from "./variables.ts";
import type { Vm } from "./vm.ts";

/** Functions for the library, by name. Each reads its arguments, and returns how many results it pushed. */
export type HostFunctions = Readonly<Record<string, (args: Arguments) => number>>;

export const KEEP_IN_VARS = "scripts keep nothing between calls, so declare it in vars";

/** Stock Lua that scripts do not have. */
const LEFT_OUT =
  /^(_G|collectgarbage|coroutine|debug|dofile|[gs]etmetatable|io|load(file)?|next|os|package|x?pcall|print|raw\w+|require|utf8)$/;

function format(vm: Vm, args: Arguments): string {
  let next = 0;
  return args
    .text(0)
    .replace(/%([-0]?)(\d{0,2})(?:\.(\d\d?))?(.?)/gs, (whole, flag, width, digits, letter) => {
      vm.charge(COST.call);
      if (whole === "%%") return "%";
      if (!/^[dfsx]$/.test(letter))
        throw new Error(`string.format knows %d, %f, %s, %x and %%, not ${whole}`);
      if (!args.has(++next)) throw new Error(`string.format has no value for ${whole}`);
      const isNan = vm.stack.typeAt(next + 1) === TYPE.number && Number.isNaN(vm.stack.numberAt(next + 1));
      let text: string;
      if (letter === "s") text = isNan ? "nan" : vm.stack.textAt(next + 1);
      else if (letter === "f") text = args.number(next).toFixed(Number(digits ?? 6));
      else if (Number.isSafeInteger(args.number(next)))
        text = args.number(next).toString(letter === "x" ? 16 : 10);
      else throw args.refusal(next, "a whole number", String(args.number(next)));
      if (flag === "-") return text.padEnd(Number(width));
      return text
        .padStart(Number(width), flag || " ")
        .replace(/^(0+)-/, (padded, zeros) => (flag ? `-${zeros}` : padded));
    });
}

/** The functions that need no world. */
export function pureFunctions(vm: Vm): HostFunctions {
  const { stack } = vm;
  const result = (value: number | boolean | string): number => {
    stack.push(value);
    return 1;
  };
  const shape = (kind: number, a: number, b = 0): number => {
    vm.charge(COST.search);
    shapeOf(kind, a, b);
    stack.pushRecord(kind, a, b);
    return 1;
  };
  const declaration = (kind: number, min = 0, max = 0, step = 0): number => {
    vm.charge(COST.search);
    fieldOf(kind, min, max, step);
    stack.pushRecord(kind, min, max, step);
    return 1;
  };
  return {
    sin: (args) => result(sin(args.number(0))),
    cos: (args) => result(cos(args.number(0))),
    atan: (args) => result(atan2(args.number(0), args.number(1, 1))),
    format: (args) => result(format(vm, args)),
    circle: (args) => shape(RECORD.circle, args.number(0)),
    box: (args) => shape(RECORD.box, args.number(0), args.number(1)),
    capsule: (args) => shape(RECORD.capsule, args.number(0), args.number(1)),
    int: (args) => declaration(RECORD.int, args.number(0), args.number(1)),
    fixed: (args) => declaration(RECORD.fixed, args.number(0), args.number(1), args.number(2)),
    bool: () => declaration(RECORD.bool),
    entity: () => declaration(RECORD.entity),
    is_entity: () => result(stack.typeAt(1) === TYPE.entity),
    entity_before: (args) => result(args.entity(0) < args.entity(1)),
    charge(args) {
      vm.charge(args.number(0));
      return 0;
    },
    refuse_change(args) {
      throw new Error(
        `"${args.text(0)}" cannot be assigned: ${KEEP_IN_VARS}, or make it a local of this function`,
      );
    },
    refuse_name(args) {
      const [prefix, name] = [args.text(0), args.text(1)];
      if (LEFT_OUT.test(prefix + name)) throw new Error(`"${name}" is not available to scripts`);
      const known: string[] = [];
      for (let index = 2; args.has(index); index++) known.push(args.text(index));
      throw new Error(`"${prefix}${name}" is not defined; ${suggest(name, known.sort())}`);
    },
  };
}

/** Pushes a table of the functions. */
export function pushHostFunctions(vm: Vm, functions: HostFunctions): void {
  const { stack } = vm;
  stack.pushTable();
  for (const [name, run] of Object.entries(functions)) {
    const args = new Arguments(stack, 1);
    args.subject = name;
    stack.pushText(name);
    stack.pushFunction(vm.define(() => run(args)));
    stack.setMember();
  }
}
