/** Reads the output of `lua_dump` (ldump.c of Lua 5.4), to learn what a function can do before it runs. */

/** One compiled function. */
export interface Prototype {
  readonly firstLine: number;
  /** Its string constants that are too long to be interned. */
  readonly longTexts: readonly Uint8Array[];
  /** Each variable of an enclosing function that it uses, and which upvalue of its parent that is, if any. */
  readonly upvalues: readonly { readonly name: string; readonly inParent: number | undefined }[];
  readonly assignments: readonly Assignment[];
  readonly children: readonly Prototype[];
}

export interface Assignment {
  readonly upvalue: number;
  readonly line: number;
}

const HEADER_BYTES = 32;
const OP_SETUPVAL = 10;
const CONSTANT = { integer: 3, float: 19, shortText: 4, longText: 20 } as const;
const ABSOLUTE_LINE = -128;

class DumpReader {
  private readonly bytes: Uint8Array;
  private at = HEADER_BYTES;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  prototype(): Prototype {
    this.text();
    const firstLine = this.size();
    this.size();
    this.take(3);
    const code = this.list(() => this.take(4));
    const longTexts = this.list(() => this.constant()).flat();
    const captures = this.list(() => this.take(3));
    const children = this.list(() => this.prototype());
    const lines = this.lines(firstLine);
    this.list(() => [this.text(), this.size(), this.size()]);
    const names = this.list(() => new TextDecoder().decode(this.text()));
    return {
      firstLine,
      longTexts,
      children,
      upvalues: captures.map(([isLocal, index], upvalue) => ({
        name: names[upvalue] ?? "?",
        inParent: isLocal ? undefined : index,
      })),
      assignments: code.flatMap(([opcode = 0, , upvalue = 0], pc) =>
        (opcode & 0x7f) === OP_SETUPVAL ? [{ upvalue, line: lines[pc] ?? firstLine }] : [],
      ),
    };
  }

  private constant(): Uint8Array[] {
    const [type] = this.take(1);
    if (type === CONSTANT.integer || type === CONSTANT.float) this.take(8);
    if (type === CONSTANT.shortText) this.text();
    return type === CONSTANT.longText ? [this.text()] : [];
  }

  private lines(firstLine: number): number[] {
    const steps = Int8Array.from(this.take(this.size()));
    const absolute = new Map(this.list(() => [this.size(), this.size()] as const));
    let line = firstLine;
    return Array.from(steps, (step, pc) => {
      line = step === ABSOLUTE_LINE ? (absolute.get(pc) ?? line) : line + step;
      return line;
    });
  }

  private list<T>(read: () => T): T[] {
    return Array.from({ length: this.size() }, read);
  }

  private text(): Uint8Array {
    return this.take(Math.max(0, this.size() - 1));
  }

  private size(): number {
    let size = 0;
    for (;;) {
      const byte = this.bytes[this.at++] ?? 0x80;
      size = size * 128 + (byte & 0x7f);
      if (byte & 0x80) return size;
    }
  }

  private take(count: number): Uint8Array {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
}

export function readBytecode(dump: Uint8Array): Prototype {
  return new DumpReader(dump).prototype();
}

/** Where a function, or one that it makes, assigns to a variable from outside it. */
export function outerAssignments({ assignments, children }: Prototype): Assignment[] {
  const inherited = children.flatMap((child) =>
    outerAssignments(child).flatMap(({ upvalue, line }) => {
      const inParent = child.upvalues[upvalue]?.inParent;
      return inParent === undefined ? [] : [{ upvalue: inParent, line }];
    }),
  );
  return [...assignments, ...inherited].sort((a, b) => a.line - b.line);
}

export function longTexts(prototype: Prototype): Uint8Array[] {
  return [...prototype.longTexts, ...prototype.children.flatMap(longTexts)];
}
