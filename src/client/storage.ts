/** What a browser remembers between pages. Storage may be switched off or full, which costs only the memory. */

const NAME_KEY = "trifulca/name";

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function rememberedName(): string {
  return attempt(() => localStorage.getItem(NAME_KEY)) ?? "";
}

export function rememberName(name: string): void {
  attempt(() => localStorage.setItem(NAME_KEY, name));
}

/** Tokens are kept for one tab, so that a reload returns to its seat and a second tab gets its own. */
export function rememberedToken(seatKey: string): string | undefined {
  return attempt(() => sessionStorage.getItem(`trifulca/token/${seatKey}`)) ?? undefined;
}

export function rememberToken(seatKey: string, token: string): void {
  attempt(() => sessionStorage.setItem(`trifulca/token/${seatKey}`, token));
}

/** The first lasts, and the second is for one tab. */
type Shelf = "localStorage" | "sessionStorage";

/** What `keep` was given, or undefined. It may be damaged or from another version, so check it. */
export function kept(shelf: Shelf, key: string): unknown {
  return attempt(() => JSON.parse(globalThis[shelf].getItem(`trifulca/${key}`) ?? ""));
}

export function keep(shelf: Shelf, key: string, value: unknown): void {
  attempt(() => globalThis[shelf].setItem(`trifulca/${key}`, JSON.stringify(value)));
}
