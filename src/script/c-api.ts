/** An address in Lua's memory. */
export type Pointer = number;

/** The part of Lua's C API, and of its C runtime, that is used. `L` is a `lua_State`. */
export interface CApi {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  emscripten_stack_get_base(): Pointer;
  emscripten_stack_get_end(): Pointer;
  stackSave(): Pointer;
  stackRestore(pointer: Pointer): void;
  setThrew(threw: number, value: number): void;
  malloc(size: number): Pointer;
  realloc(block: Pointer, size: number): Pointer;
  free(block: Pointer): void;
  lua_newstate(allocator: Pointer, data: Pointer): Pointer;
  luaopen_base(L: Pointer): number;
  luaopen_debug(L: Pointer): number;
  luaopen_math(L: Pointer): number;
  luaopen_string(L: Pointer): number;
  luaL_loadbufferx(L: Pointer, code: Pointer, size: number, name: Pointer, mode: Pointer): number;
  lua_dump(L: Pointer, writer: Pointer, data: Pointer, strip: number): number;
  lua_pcallk(L: Pointer, args: number, results: number, handler: number, context: 0, resume: 0): number;
  lua_error(L: Pointer): never;
  lua_sethook(L: Pointer, hook: Pointer, mask: number, count: number): void;
  lua_getstack(L: Pointer, level: number, frame: Pointer): number;
  lua_getinfo(L: Pointer, what: Pointer, frame: Pointer): number;
  lua_checkstack(L: Pointer, slots: number): number;
  lua_gettop(L: Pointer): number;
  lua_settop(L: Pointer, index: number): void;
  lua_type(L: Pointer, index: number): number;
  lua_toboolean(L: Pointer, index: number): number;
  lua_tonumberx(L: Pointer, index: number, isNumber: 0): number;
  lua_tolstring(L: Pointer, index: number, length: Pointer): Pointer;
  lua_touserdata(L: Pointer, index: number): Pointer;
  lua_pushnil(L: Pointer): void;
  lua_pushboolean(L: Pointer, value: number): void;
  lua_pushnumber(L: Pointer, value: number): void;
  lua_pushinteger(L: Pointer, value: bigint): void;
  lua_pushlstring(L: Pointer, text: Pointer, length: number): Pointer;
  lua_pushlightuserdata(L: Pointer, value: number): void;
  lua_pushcclosure(L: Pointer, code: Pointer, upvalues: 0): void;
  lua_pushvalue(L: Pointer, index: number): void;
  lua_newuserdatauv(L: Pointer, size: number, userValues: 0): Pointer;
  lua_createtable(L: Pointer, items: number, members: number): void;
  lua_rawset(L: Pointer, table: number): void;
  lua_rawseti(L: Pointer, table: number, key: bigint): void;
  lua_rawgetp(L: Pointer, table: number, key: number): number;
  lua_rawsetp(L: Pointer, table: number, key: number): void;
}

/** What `lua_type` returns. An entity is a light userdata, and a shape or a variable's type a full one. */
export const TYPE = { nil: 0, boolean: 1, entity: 2, number: 3, string: 4, table: 5, userdata: 7 } as const;

/** Thrown through the WebAssembly frames for C's `longjmp`. Whoever catches it must throw it on. */
export const LONG_JUMP = Symbol("longjmp");

const PAGE_BYTES = 0x10000;

/** Starts a copy of Lua that can reach nothing: its clock stands at zero, and every system call throws. */
export async function instantiate(module: WebAssembly.Module): Promise<CApi> {
  const provided: Record<string, (a: number, b: number, c: number) => unknown> = {
    emscripten_date_now: () => 0,
    environ_sizes_get: () => 0,
    environ_get: () => 0,
    emscripten_resize_heap(bytes) {
      c.memory.grow(Math.ceil((bytes - c.memory.buffer.byteLength) / PAGE_BYTES));
      return 1;
    },
    _emscripten_throw_longjmp() {
      throw LONG_JUMP;
    },
    invoke_vii(index, first, second) {
      const stack = c.stackSave();
      try {
        functions[index] ??= c.__indirect_function_table.get(index);
        functions[index]?.(first, second);
      } catch (thrown) {
        c.stackRestore(stack);
        if (thrown !== LONG_JUMP) throw thrown;
        c.setThrew(1, 0);
      }
    },
  };
  const functions: ((first: number, second: number) => void)[] = [];
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = (): never => {
      throw new Error(`Lua called ${name}, which scripts do not have`);
    };
    imports[from] = { ...imports[from], [name]: provided[name] ?? refuse };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  // WebAssembly's exports carry no types: `CApi` restates lua.h.
  const c = exports as unknown as CApi;
  c.emscripten_stack_init();
  c.__wasm_call_ctors();
  return c;
}

const I32 = 0x7f;
const adapters = new Map<string, WebAssembly.Module>();

/** A module that imports one function and exports it again, which gives that function a WebAssembly type. */
function adapter(parameters: number, results: number): WebAssembly.Module {
  const key = `${parameters}:${results}`;
  const list = (count: number): number[] => [count, ...Array<number>(count).fill(I32)];
  const section = (id: number, ...entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
  const name = [1, "f".charCodeAt(0)];
  const module =
    adapters.get(key) ??
    new WebAssembly.Module(
      Uint8Array.from([
        ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
        ...section(1, 0x60, ...list(parameters), ...list(results)),
        ...section(2, ...name, ...name, 0, 0),
        ...section(7, ...name, 0, 0),
      ]),
    );
  adapters.set(key, module);
  return module;
}

/** Makes a C function pointer. Its parameters and its result, if it has one, are 32-bit integers. */
export function functionPointer(
  c: CApi,
  [parameters, results]: readonly [parameters: number, results: 0 | 1],
  run: (a: number, b: number, c: number, d: number) => unknown,
): Pointer {
  const { exports } = new WebAssembly.Instance(adapter(parameters, results), { f: { f: run } });
  const pointer = c.__indirect_function_table.grow(1);
  c.__indirect_function_table.set(pointer, exports.f);
  return pointer;
}
