/** What one run of Lua may use. */
export interface Budget {
  readonly instructions: number;
  readonly bytes: number;
}

/** One call of a hook, with the calls that it causes. */
export const CALL_BUDGET: Budget = { instructions: 20_000, bytes: 256 * 1024 };
/** The top level of one file. */
export const LOAD_BUDGET: Budget = { instructions: 1_000_000, bytes: 2048 * 1024 };
/** The engine's own work on a file: compiling, checking and freezing it. */
export const SETUP_BUDGET: Budget = { instructions: 20_000_000, bytes: 32 * 1024 * 1024 };

/** Work that is done outside Lua is charged as this many instructions. */
export const COST = {
  call: 4,
  entity: 4,
  gameMethod: 20,
  search: 50,
  query: 100,
  nestedCall: 100,
  spawn: 400,
} as const;

/** One instruction can compare two strings or copy the whole stack, so both are kept small. */
export const LONGEST_TEXT = 256;
export const STACK_SLOTS = 1000;

export const LONGEST_FILE = 256 * 1024;
/** What all of a game's scripts may hold once they are loaded. */
export const MOST_LOADED_BYTES = 16 << 20;
export const MOST_SCRIPTS = 4096;
export const MOST_VARIABLES = 12;
/** How many hooks may be running inside each other. */
export const DEEPEST_NESTING = 8;
/** How many entities `add_child` may put beneath one that has no parent. */
export const LARGEST_FAMILY = 256;
/** With the function, `self` and the error handler, they fit in the 20 slots that Lua keeps free for C. */
export const MOST_ARGUMENTS = 16;
