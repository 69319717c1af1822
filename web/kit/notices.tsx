/** Passing words for the player: some are shown, and some only spoken by a screen reader. */
import type { JSX } from "preact";
import { Cell, useCell } from "./cell.ts";
import { Icon } from "./icon.tsx";

interface Notice {
  readonly id: number;
  readonly text: string;
  readonly kind: "news" | "refusal" | "spoken";
}

const SHOWN_MS = 8000;
const MOST_AT_ONCE = 4;
const notices = new Cell<readonly Notice[]>([]);
let nextId = 0;

export function notify(kind: Notice["kind"], text: string, shownMs = SHOWN_MS): void {
  const id = nextId++;
  notices.value = [...notices.value.filter((other) => other.text !== text), { id, text, kind }].slice(
    -MOST_AT_ONCE,
  );
  setTimeout(() => {
    notices.value = notices.value.filter((notice) => notice.id !== id);
  }, shownMs);
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {useCell(notices).map(({ id, text, kind }) => (
        <p key={id} class={kind === "spoken" ? "spoken" : `notice ${kind}`}>
          {kind === "refusal" && <Icon name="warning" />}
          <span>{text}</span>
        </p>
      ))}
    </div>
  );
}
