import { type Entity, NO_ENTITY } from "../sim/entity.ts";
import type { ScriptArguments, ScriptValue } from "./binding.ts";
import { type CApi, type Pointer, TYPE } from "./c-api.ts";
import type { Heap } from "./heap.ts";
import { LONGEST_TEXT } from "./limits.ts";

const REGISTRY = -1_001_000;
const TYPE_NAMES = ["nil", "a boolean", "an entity", "a number", "text", "a table", "a function"];
const SMALL_INTEGERS = Array.from({ length: 1024 }, (_, value) => BigInt(value));
/** At three bytes a character, and with room to be found too long. */
const TEXT_BUFFER_BYTES = 3 * (LONGEST_TEXT + 1);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Moves values to and from Lua's stack. */
export class Stack {
  private readonly c: CApi;
  private readonly L: Pointer;
  private readonly heap: Heap;
  private readonly textBuffer: Pointer;
  private readonly lengthAt: Pointer;
  /** Strings already decoded, by address. Only interned ones keep theirs from one call to the next. */
  private readonly texts = new Map<Pointer, string>();
  private view: DataView = new DataView(new ArrayBuffer(0));
  private viewed: Uint8Array | undefined;
  private keptCount = 0;

  constructor(c: CApi, L: Pointer, heap: Heap) {
    this.c = c;
    this.L = L;
    this.heap = heap;
    this.textBuffer = c.malloc(TEXT_BUFFER_BYTES);
    this.lengthAt = c.malloc(4);
  }

  get data(): DataView {
    const { bytes } = this.heap;
    if (this.viewed !== bytes) this.view = new DataView(bytes.buffer);
    this.viewed = bytes;
    return this.view;
  }

  get size(): number {
    return this.c.lua_gettop(this.L);
  }

  /** One of `TYPE`. What is not there is nil. */
  typeAt(index: number): number {
    return Math.max(TYPE.nil, this.c.lua_type(this.L, index));
  }

  describe(index: number): string {
    return TYPE_NAMES[this.typeAt(index)] ?? "a shape or a variable's type";
  }

  numberAt(index: number): number {
    return this.c.lua_tonumberx(this.L, index, 0);
  }

  booleanAt(index: number): boolean {
    return this.c.lua_toboolean(this.L, index) !== 0;
  }

  entityAt(index: number): Entity {
    return this.c.lua_touserdata(this.L, index);
  }

  /** For a string or a number, which becomes a string. */
  textAt(index: number): string {
    const at = this.c.lua_tolstring(this.L, index, this.lengthAt);
    const known = this.texts.get(at);
    if (known !== undefined) return known;
    const text = decoder.decode(this.heap.bytes.subarray(at, at + this.data.getUint32(this.lengthAt, true)));
    if (this.heap.isLasting(at)) this.texts.set(at, text);
    return text;
  }

  /** Call it when the heap is restored. */
  forgetTexts(): void {
    this.texts.clear();
  }

  /** One of the four numbers that `pushRecord` stored. */
  recordAt(index: number, field: number): number {
    return this.data.getFloat64(this.c.lua_touserdata(this.L, index) + 8 * field, true);
  }

  push(value: ScriptValue | undefined): void {
    if (typeof value === "number") this.pushNumber(value);
    else if (typeof value === "boolean") this.c.lua_pushboolean(this.L, value ? 1 : 0);
    else if (typeof value === "string") this.pushText(value);
    else this.pushEntity(value?.entity ?? NO_ENTITY);
  }

  /** A whole number becomes a Lua integer, so that it is written as 3 and not 3.0. */
  pushNumber(value: number): void {
    if (!Number.isSafeInteger(value)) this.c.lua_pushnumber(this.L, value);
    else if (value >= 0 && value < SMALL_INTEGERS.length)
      this.c.lua_pushinteger(this.L, SMALL_INTEGERS[value] ?? 0n);
    else this.c.lua_pushinteger(this.L, BigInt(value));
  }

  /** `NO_ENTITY` is nil. */
  pushEntity(entity: Entity): void {
    if (entity === NO_ENTITY) this.c.lua_pushnil(this.L);
    else this.c.lua_pushlightuserdata(this.L, entity);
  }

  pushText(text: string): void {
    const { bytes } = this.heap;
    const at = this.textBuffer;
    let length = 0;
    for (; length < text.length && length <= LONGEST_TEXT; length++) {
      const code = text.charCodeAt(length);
      if (code > 0x7f) {
        length = encoder.encodeInto(text, bytes.subarray(at, at + TEXT_BUFFER_BYTES)).written;
        break;
      }
      bytes[at + length] = code;
    }
    if (length > LONGEST_TEXT) throw new Error(`text can be at most ${LONGEST_TEXT} bytes long`);
    this.c.lua_pushlstring(this.L, at, length);
  }

  pushFunction(code: Pointer): void {
    this.c.lua_pushcclosure(this.L, code, 0);
  }

  /** A value that scripts can pass around, but neither read nor change. */
  pushRecord(kind: number, a = 0, b = 0, c = 0): void {
    const at = this.c.lua_newuserdatauv(this.L, 32, 0);
    const { data } = this;
    data.setFloat64(at, kind, true);
    data.setFloat64(at + 8, a, true);
    data.setFloat64(at + 16, b, true);
    data.setFloat64(at + 24, c, true);
  }

  pushTable(members = 0): void {
    this.c.lua_createtable(this.L, 0, members);
  }

  /** Pops a value and the key beneath it into the table beneath both. */
  setMember(): void {
    this.c.lua_rawset(this.L, -3);
  }

  /** Pops a value into the list beneath it. */
  setItem(position: number): void {
    this.c.lua_rawseti(this.L, -2, SMALL_INTEGERS[position] ?? BigInt(position));
  }

  /** Keeps a value for good, and returns the handle for `pushKept`. Only before the heap is sealed. */
  keep(index: number): number {
    this.c.lua_pushvalue(this.L, index);
    this.c.lua_rawsetp(this.L, REGISTRY, ++this.keptCount);
    return this.keptCount;
  }

  pushKept(handle: number): void {
    this.c.lua_rawgetp(this.L, REGISTRY, handle);
  }
}

/** The checked arguments of a function that Lua called, from stack index `first` on. */
export class Arguments implements ScriptArguments {
  /** What is being called or assigned, for errors. */
  subject = "";
  private readonly stack: Stack;
  private readonly first: number;
  private readonly isAssignment: boolean;

  constructor(stack: Stack, first: number, isAssignment = false) {
    this.stack = stack;
    this.first = first;
    this.isAssignment = isAssignment;
  }

  has(index: number): boolean {
    return this.stack.typeAt(this.first + index) !== TYPE.nil;
  }

  number(index: number, fallback?: number): number {
    if (fallback !== undefined && !this.has(index)) return fallback;
    const value = this.stack.numberAt(this.checked(index, TYPE.number, "a number"));
    if (Number.isFinite(value)) return value;
    throw this.refusal(index, "a finite number", Number.isNaN(value) ? "NaN" : "infinity");
  }

  boolean(index: number): boolean {
    return this.stack.booleanAt(this.checked(index, TYPE.boolean, "true or false"));
  }

  text(index: number): string {
    return this.stack.textAt(this.checked(index, TYPE.string, "text"));
  }

  entity(index: number): Entity {
    return this.stack.entityAt(this.checked(index, TYPE.entity, "an entity"));
  }

  refusal(index: number, wanted: string, given = this.stack.describe(this.first + index)): Error {
    const place = this.isAssignment ? this.subject : `argument ${index + 1} of ${this.subject}`;
    return new Error(`${place} must be ${wanted}, not ${given}`);
  }

  private checked(index: number, type: number, wanted: string): number {
    if (this.stack.typeAt(this.first + index) !== type) throw this.refusal(index, wanted);
    return this.first + index;
  }
}
