import { longTexts, outerAssignments, readBytecode } from "./bytecode.ts";
import { TYPE } from "./c-api.ts";
import type { Script } from "./context.ts";
import { LIBRARY } from "./library.ts";
import {
  LOAD_BUDGET,
  LONGEST_FILE,
  LONGEST_TEXT,
  MOST_LOADED_BYTES,
  MOST_VARIABLES,
  SETUP_BUDGET,
} from "./limits.ts";
import { type HostFunctions, KEEP_IN_VARS, pushHostFunctions } from "./pure-functions.ts";
import { RECORD, recordKindAt } from "./records.ts";
import { fieldOf } from "./variables.ts";
import type { Failure, Vm } from "./vm.ts";

const MOST_HOOKS = 1024;
const WARM_FRAMES = 32;
const LINE_BREAK = /\r\n|\r|\n/;

/** Turns files into frozen scripts, and refuses those that could keep state. */
export class Loader {
  private readonly vm: Vm;
  private readonly isMember: (name: string) => boolean;
  /** Handles of the library's steps. */
  private steps = { run: 0, freeze: 0, warm: 0 };
  private script: Script = { number: 0, path: "library", hooks: new Map(), variables: new Map() };
  private lines: readonly string[] = [];
  /** The line to blame for an error that is raised with no script running. */
  private line = 1;

  constructor(vm: Vm, functions: HostFunctions, isMember: (name: string) => boolean) {
    this.vm = vm;
    this.isMember = isMember;
    const base = vm.begin();
    this.check(vm.compile(LIBRARY, "library"));
    vm.pushStandardLibraries();
    pushHostFunctions(vm, { ...functions, ...this.functions() });
    this.check(vm.run(base, 5, SETUP_BUDGET));
    vm.end(base);
  }

  /** It throws "file:line: message", and nothing more can be loaded after that. */
  load(number: number, path: string, source: string): Script {
    const { vm } = this;
    this.script = { number, path, hooks: new Map(), variables: new Map() };
    this.lines = source.split(LINE_BREAK);
    this.line = 1;
    if (source.length > LONGEST_FILE)
      throw this.refusal(1, `a script can be at most ${LONGEST_FILE / 1024} kB long`);
    if (source.includes("\0")) throw this.refusal(1, "this is not Lua source text; save it as UTF-8");

    let base = vm.begin();
    vm.stack.pushKept(this.steps.run);
    const failure = vm.compile(source, number);
    if (failure) throw this.refusal(failure.line, this.withCharacterNamed(failure));
    this.checkTexts();
    this.check(vm.run(base, 1, LOAD_BUDGET));
    vm.end(base);

    this.line = source.trimEnd().split(LINE_BREAK).length;
    base = vm.begin();
    vm.stack.pushKept(this.steps.freeze);
    this.check(vm.run(base, 0, SETUP_BUDGET));
    vm.end(base);
    if (vm.loadedBytes > MOST_LOADED_BYTES) {
      throw this.refusal(1, `with this one, the game's scripts hold more than ${MOST_LOADED_BYTES >> 20} MB`);
    }
    return this.script;
  }

  finish(): void {
    const { vm } = this;
    const base = vm.begin();
    vm.stack.pushKept(this.steps.warm);
    vm.stack.pushNumber(WARM_FRAMES);
    this.check(vm.run(base, 1, SETUP_BUDGET));
    vm.end(base);
    vm.seal();
  }

  private functions(): HostFunctions {
    const { stack } = this.vm;
    return {
      ready: () => {
        this.steps = { run: stack.keep(1), freeze: stack.keep(2), warm: stack.keep(3) };
        return 0;
      },
      check: () => {
        const dump = this.vm.dump();
        this.vm.charge(dump.length);
        const prototype = readBytecode(dump);
        const [first] = outerAssignments(prototype);
        if (!first) return 0;
        this.line = first.line;
        const name = prototype.upvalues[first.upvalue]?.name;
        throw new Error(`"${name}" outlives this function and cannot be assigned: ${KEEP_IN_VARS}`);
      },
      hook: (args) => {
        const { hooks } = this.script;
        if (hooks.size >= MOST_HOOKS)
          throw new Error(`a script's table can hold at most ${MOST_HOOKS} functions`);
        hooks.set(args.text(0), { handle: stack.keep(2), line: args.number(2) });
        return 0;
      },
      variable: () => {
        this.declare(stack.typeAt(1) === TYPE.string ? stack.textAt(1) : "", recordKindAt(stack, 2));
        return 0;
      },
    };
  }

  private declare(name: string, kind: number): void {
    const { stack } = this.vm;
    const { variables } = this.script;
    const vars = this.lineWith(/\bvars\b/) ?? this.line;
    this.line = vars;
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw new Error("vars needs names, as in vars = { charge = int(0, 9) }");
    this.line = this.lineWith(new RegExp(`\\b${name}\\s*=`), vars) ?? vars;
    if (kind < RECORD.int || kind > RECORD.entity) {
      throw new Error(`vars.${name} must be int(min, max), fixed(min, max, step), bool() or entity()`);
    }
    if (this.isMember(name))
      throw new Error(`entities already have "${name}"; give the variable another name`);
    if (variables.size >= MOST_VARIABLES) {
      this.line = vars;
      throw new Error(`a script can declare at most ${MOST_VARIABLES} variables`);
    }
    const field = fieldOf(kind, stack.recordAt(2, 1), stack.recordAt(2, 2), stack.recordAt(2, 3));
    variables.set(name, { kind, field, offset: variables.size + 1 });
  }

  /** Lua names only the first byte of a curly quote or a no-break space, which word processors put in. */
  private withCharacterNamed({ line, message }: Failure): string {
    const code = this.lines[line - 1]?.replace(/"[^"]*"|'[^']*'/g, "") ?? "";
    const [character] = /\P{ASCII}/u.exec(code) ?? [];
    if (character === undefined || !/'<\\\d+>'$/.test(message)) return message;
    const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return `"${character}" (U+${point}) can appear only in text or a comment; type plain quotes, spaces and signs`;
  }

  private checkTexts(): void {
    const text = longTexts(readBytecode(this.vm.dump())).find(({ length }) => length > LONGEST_TEXT);
    if (!text) return;
    const [start = ""] = new TextDecoder().decode(text).trim().slice(0, 24).split("\n");
    const line = this.lines.findIndex((line) => line.includes(start)) + 1;
    throw this.refusal(line || 1, `text can be at most ${LONGEST_TEXT} bytes long`);
  }

  /** A table does not know where it was written, so this looks in the source, outside comments. */
  private lineWith(pattern: RegExp, from = 1): number | undefined {
    const found = this.lines.findIndex(
      (line, at) => at + 1 >= from && pattern.test(line.replace(/--.*/, "")),
    );
    return found < 0 ? undefined : found + 1;
  }

  private check(failure: Failure | undefined): void {
    if (failure) throw this.refusal(failure.line || this.line, failure.message);
  }

  private refusal(line: number, message: string): Error {
    return new Error(`${this.script.path}:${line}: ${message}`);
  }
}
