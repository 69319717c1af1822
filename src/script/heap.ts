import type { CApi, Pointer } from "./c-api.ts";
import { LONGEST_TEXT, STACK_SLOTS } from "./limits.ts";

/** Lua passes an object's type in place of the old size when it asks for a new one. */
const STRING_TYPE = 4;
/** A string's header and its closing zero. */
const STRING_OVERHEAD = 17;
const LONGEST_INTERNED = 40;
const SLOT_BYTES = 16;
const SPARE_SLOTS = 64;

const REGION_BYTES = 4 << 20;
/** How much interned text may pile up before the heap is put back. */
const KEPT_TEXT_BYTES = 32 << 10;
/** Lua counts what it has allocated in 32 bits, and never hears that scratch was reused. */
const MOST_UNFREED_BYTES = 256 << 20;

export type Excess = "memory" | "text" | "stack";

/**
 * Lua's allocator. While scripts load it is `malloc`. `seal` then takes an image of the heap, and from there on
 * the collector never runs: all that was loaded is frozen, so whatever a call allocates is garbage when it ends.
 *
 * A call's objects go in a scratch region that starts again with every call. They therefore get the same
 * addresses, and cost the same, whatever ran before. Only Lua's own bookkeeping can outlive a call: interned
 * strings, which get a region of their own and are not charged, and a grown stack. Copying the image back undoes both.
 */
export class Heap {
  /** What the running call may still allocate. */
  bytesLeft = Number.POSITIVE_INFINITY;
  limitsText = false;
  /** What is in use, up to `seal`. */
  loadedBytes = 0;
  private readonly c: CApi;
  private readonly onExcess: (excess: Excess) => void;
  private view = new Uint8Array();
  private image: readonly (readonly [at: Pointer, bytes: Uint8Array])[] = [];
  private scratchStart = 0;
  private scratchEnd = 0;
  private textStart = 0;
  private textEnd = 0;
  private movedStack = 0;
  private unfreedBytes = 0;

  /** An allocation over a limit still succeeds, since Lua would answer a refusal by collecting. */
  constructor(c: CApi, onExcess: (excess: Excess) => void) {
    this.c = c;
    this.onExcess = onExcess;
  }

  get bytes(): Uint8Array {
    // Growing the memory empties every view of it.
    if (this.view.length === 0) this.view = new Uint8Array(this.c.memory.buffer);
    return this.view;
  }

  get isSealed(): boolean {
    return this.scratchStart !== 0;
  }

  /** Whether the next call needs `restore` first. */
  get isWorn(): boolean {
    return (
      this.movedStack !== 0 ||
      this.textEnd - this.textStart > KEPT_TEXT_BYTES ||
      this.unfreedBytes > MOST_UNFREED_BYTES
    );
  }

  /** Whether what is at this address stays there until `restore`. */
  isLasting(at: Pointer): boolean {
    return this.isSealed && (at < this.scratchStart || at >= this.textStart);
  }

  /** A `lua_Alloc`. */
  reallocate(block: Pointer, oldSize: number, size: number): Pointer {
    if (!this.isSealed) this.loadedBytes += size - (block === 0 ? 0 : oldSize);
    if (size === 0) {
      if (!this.isSealed) this.c.free(block);
      return 0;
    }
    const isText = block === 0 && oldSize === STRING_TYPE;
    if (isText && this.limitsText && size > LONGEST_TEXT + STRING_OVERHEAD) this.onExcess("text");
    if (!this.isSealed) {
      this.charge(size);
      return this.c.realloc(block, size);
    }
    // Of the blocks in the image, Lua resizes only two: its table of strings, always to a power of two, and its stack.
    const isOld = block !== 0 && this.isLasting(block);
    const isInterned = isText
      ? size <= LONGEST_INTERNED + STRING_OVERHEAD
      : isOld && (size & (size - 1)) === 0;
    const moved = isInterned ? this.takeText(size) : this.takeScratch(size);
    if (block === 0) return moved;
    this.bytes.copyWithin(moved, block, block + Math.min(oldSize, size));
    if (!isInterned && (isOld || block === this.movedStack)) {
      this.movedStack = moved;
      if (size > (STACK_SLOTS + SPARE_SLOTS) * SLOT_BYTES) this.onExcess("stack");
    }
    return moved;
  }

  seal(): void {
    const { c } = this;
    const start = c.malloc(2 * REGION_BYTES);
    // C's own stack lies among the rest, and is empty between calls.
    const parts = [
      [0, c.emscripten_stack_get_end()],
      [c.emscripten_stack_get_base(), start],
    ] as const;
    this.image = parts.map(([from, to]) => [from, this.bytes.slice(from, to)]);
    this.scratchStart = start;
    this.scratchEnd = start;
    this.textStart = start + REGION_BYTES;
    this.textEnd = this.textStart;
  }

  /** Forgets the objects of the call that has ended. */
  clearScratch(): void {
    this.unfreedBytes += this.scratchEnd - this.scratchStart;
    this.scratchEnd = this.scratchStart;
  }

  /** Puts Lua back exactly as it was sealed. */
  restore(): void {
    for (const [at, bytes] of this.image) this.bytes.set(bytes, at);
    this.c.stackRestore(this.c.emscripten_stack_get_base());
    this.textEnd = this.textStart;
    this.movedStack = 0;
    this.unfreedBytes = 0;
  }

  private charge(size: number): void {
    this.bytesLeft -= size;
    if (this.bytesLeft < 0) this.onExcess("memory");
  }

  private takeScratch(size: number): Pointer {
    const block = this.scratchEnd;
    if (block + size > this.textStart) throw new Error("Lua ran out of memory");
    this.charge(size);
    this.scratchEnd += (size + 7) & ~7;
    return block;
  }

  private takeText(size: number): Pointer {
    const block = this.textEnd;
    if (block + size > this.textStart + REGION_BYTES) throw new Error("Lua ran out of memory for text");
    this.textEnd += (size + 7) & ~7;
    return block;
  }
}
