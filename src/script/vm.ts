import { messageOf } from "../wire/message-of.ts";
import { type CApi, functionPointer, LONG_JUMP, type Pointer, TYPE } from "./c-api.ts";
import { type Excess, Heap } from "./heap.ts";
import { type Budget, COST, LONGEST_TEXT, STACK_SLOTS } from "./limits.ts";
import { Stack } from "./stack.ts";

/** Why a run of Lua stopped. `chunk` is the number that its file was compiled under, or −1 if that is unknown. */
export interface Failure {
  readonly chunk: number;
  readonly line: number;
  readonly message: string;
}

const COUNT_HOOK = 8;
/** Instructions are counted this many at a time. */
const STEP = 100;
/** The size of a `lua_Debug` and two offsets in it; and where a `lua_State` counts its call frames. */
const FRAME = { bytes: 128, source: 16, line: 24 } as const;
const FRAME_COUNT_OFFSET = 8;
const PLACE = /^(\w+):(\d+): /;

/** One Lua state: runs functions under a budget, and lets them call JavaScript. */
export class Vm {
  readonly stack: Stack;
  private readonly c: CApi;
  private readonly L: Pointer;
  private readonly heap: Heap;
  private readonly hook: Pointer;
  private readonly handler: Pointer;
  private readonly writer: Pointer;
  private readonly frame: Pointer;
  private readonly sourceAndLine: Pointer;
  private budget: Budget = { instructions: 0, bytes: 0 };
  private instructionsLeft = 0;
  private depth = 0;
  /** The error that JavaScript is raising, or will raise at the next instruction. */
  private pending: string | undefined;
  private failure: Failure | undefined;
  /** Lua was left in mid-step, so nothing in it may run before the heap is restored. */
  private isBroken = false;
  private hasFailed = false;
  private sealedFrameCount = 0;
  private dumped: number[] = [];

  constructor(c: CApi) {
    this.c = c;
    const heap = new Heap(c, (excess) => this.exceed(excess));
    this.heap = heap;
    const allocator = functionPointer(c, [4, 1], (_, block, old, size) => heap.reallocate(block, old, size));
    this.L = c.lua_newstate(allocator, 0);
    this.stack = new Stack(c, this.L, heap);
    this.frame = c.malloc(FRAME.bytes);
    this.sourceAndLine = this.copyIn("Sl")[0];
    this.hook = functionPointer(c, [2, 0], () => {
      this.instructionsLeft -= STEP;
      if (this.instructionsLeft < 0) this.pending ??= this.overBudget();
      if (this.pending !== undefined) this.raise();
    });
    this.handler = functionPointer(c, [1, 1], () => {
      this.failure = this.locateError();
      return 1;
    });
    this.writer = functionPointer(c, [4, 1], (_, at, size) => {
      for (const byte of heap.bytes.subarray(at, at + size)) this.dumped.push(byte);
      return 0;
    });
  }

  get loadedBytes(): number {
    return this.heap.loadedBytes;
  }

  /** Makes a function for Lua. `run` returns how many results it pushed; what it throws becomes a Lua error. */
  define(run: () => number): Pointer {
    return functionPointer(this.c, [1, 1], () => {
      try {
        this.charge(COST.call);
        if (this.pending === undefined) return run();
      } catch (thrown) {
        if (thrown === LONG_JUMP || this.isBroken) throw thrown;
        this.pending ??= messageOf(thrown);
      }
      return this.raise();
    });
  }

  /** Counts work that is done for Lua against its budget. Call it from a function made by `define`. */
  charge(instructions: number): void {
    this.instructionsLeft -= instructions;
    if (this.instructionsLeft < 0) throw new Error(this.overBudget());
  }

  /** Pushes Lua's own base, debug, math and string libraries. They must never reach a script. */
  pushStandardLibraries(): void {
    const { c, L } = this;
    for (const open of [c.luaopen_base, c.luaopen_debug, c.luaopen_math, c.luaopen_string]) {
      this.stack.pushFunction(functionPointer(c, [1, 1], (state) => open(state)));
      c.lua_pcallk(L, 0, 1, 0, 0, 0);
    }
  }

  /** Pushes source text as a function, or returns why it does not compile. */
  compile(source: string, chunk: number | "library"): Failure | undefined {
    const [code, size] = this.copyIn(source);
    const [name] = this.copyIn(`=${chunk}`);
    const [textOnly] = this.copyIn("t");
    const status = this.c.luaL_loadbufferx(this.L, code, size, name, textOnly);
    for (const block of [code, name, textOnly]) this.c.free(block);
    if (status === 0) return undefined;
    const text = this.stack.textAt(-1);
    return { chunk: -1, line: Number(PLACE.exec(text)?.[2] ?? 1), message: text.replace(PLACE, "") };
  }

  /** The bytecode of the Lua function on top of the stack. */
  dump(): Uint8Array {
    this.c.lua_dump(this.L, this.writer, 0, 0);
    return Uint8Array.from(this.dumped.splice(0));
  }

  /** Starts a call: push the function and its arguments, `run` it, read its result at −1, and `end` it. */
  begin(): number {
    const base = this.depth === 0 ? 0 : this.stack.size;
    this.depth++;
    this.stack.pushFunction(this.handler);
    return base;
  }

  /** A call inside another has a budget of its own. What it used is then charged to the outer, unless it failed. */
  run(base: number, argumentCount: number, budget: Budget): Failure | undefined {
    const { c, L, heap, instructionsLeft, pending, budget: outerBudget } = this;
    const { bytesLeft } = heap;
    this.budget = budget;
    this.instructionsLeft = budget.instructions;
    this.pending = undefined;
    heap.bytesLeft = budget.bytes;
    heap.limitsText = true;
    c.lua_sethook(L, this.hook, COUNT_HOOK, STEP);
    const failure = this.protectedCall(base, argumentCount);
    this.pending = pending;
    this.budget = outerBudget;
    if (failure) this.hasFailed = true;
    if (this.depth === 1) {
      heap.bytesLeft = Number.POSITIVE_INFINITY;
      heap.limitsText = false;
      return failure;
    }
    const used = failure ? 0 : budget.instructions - this.instructionsLeft;
    this.instructionsLeft = instructionsLeft - used - COST.nestedCall;
    heap.bytesLeft = bytesLeft - (failure ? 0 : budget.bytes - heap.bytesLeft);
    c.lua_sethook(L, this.hook, COUNT_HOOK, STEP);
    if (heap.bytesLeft < 0) this.exceed("memory");
    return failure;
  }

  end(base: number): void {
    const { heap } = this;
    if (!this.isBroken) this.c.lua_settop(this.L, base);
    if (--this.depth > 0 || !heap.isSealed) return;
    heap.clearScratch();
    if (!(this.hasFailed || heap.isWorn || this.frameCount() !== this.sealedFrameCount)) return;
    heap.restore();
    this.stack.forgetTexts();
    this.hasFailed = false;
    this.isBroken = false;
  }

  /** Ends loading. See `Heap`. */
  seal(): void {
    this.c.lua_checkstack(this.L, STACK_SLOTS);
    this.sealedFrameCount = this.frameCount();
    this.heap.seal();
  }

  private protectedCall(base: number, argumentCount: number): Failure | undefined {
    try {
      const status = this.c.lua_pcallk(this.L, argumentCount, 1, base + 1, 0, 0);
      if (status === 0 && this.pending === undefined) return undefined;
      const failure = this.failure ?? { chunk: -1, line: 0, message: this.pending ?? "Lua's stack is full" };
      this.failure = undefined;
      return failure;
    } catch (thrown) {
      this.isBroken = true;
      if (this.depth > 1) throw thrown;
      this.failure = undefined;
      return { chunk: -1, line: 0, message: messageOf(thrown) };
    }
  }

  private frameCount(): number {
    return this.stack.data.getUint16(this.L + FRAME_COUNT_OFFSET, true);
  }

  private overBudget(): string {
    return `ran for more than ${this.budget.instructions} instructions; is there a loop that never ends?`;
  }

  /** An allocator cannot raise an error, so the next instruction does. */
  private exceed(excess: Excess): void {
    if (excess === "memory") this.pending ??= `used more than ${this.budget.bytes / 1024} kB of memory`;
    else if (excess === "text") this.pending ??= `text can be at most ${LONGEST_TEXT} bytes long`;
    else this.pending ??= "functions are nested too deeply; does one call itself without end?";
    this.c.lua_sethook(this.L, this.hook, COUNT_HOOK, 1);
  }

  private raise(): never {
    this.c.lua_pushnil(this.L);
    return this.c.lua_error(this.L);
  }

  /** Blames the innermost line of a script, and not the library function that it was in. */
  private locateError(): Failure {
    const { c, L, stack, frame } = this;
    const isText = stack.typeAt(1) === TYPE.string;
    const message = isText
      ? stack.textAt(1).replace(PLACE, "")
      : (this.pending ?? `stopped with ${stack.describe(1)} as its error`);
    for (let level = 0; c.lua_getstack(L, level, frame) !== 0; level++) {
      c.lua_getinfo(L, this.sourceAndLine, frame);
      const source = stack.data.getUint32(frame + FRAME.source, true);
      const chunk = Number.parseInt(
        String.fromCharCode(...this.heap.bytes.subarray(source + 1, source + 6)),
        10,
      );
      if (chunk >= 0) return { chunk, line: stack.data.getInt32(frame + FRAME.line, true), message };
    }
    return { chunk: -1, line: 0, message };
  }

  private copyIn(text: string): [at: Pointer, size: number] {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const at = this.c.malloc(bytes.length);
    this.heap.bytes.set(bytes, at);
    return [at, bytes.length - 1];
  }
}
