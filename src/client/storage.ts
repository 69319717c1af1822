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
