import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Action } from "./action.tsx";

interface PagedProps<Page> {
  readonly first: Page;
  readonly fetchAfter: (next: string) => Promise<Page>;
  /** What the button says. */
  readonly more: string;
  readonly children: (pages: readonly Page[]) => ComponentChildren;
}

/** A list that grows by a page at each press of a button. */
export function Paged<Page extends { next?: string }>({
  first,
  fetchAfter,
  more,
  children,
}: PagedProps<Page>): JSX.Element {
  const [pages, setPages] = useState([first]);
  const next = pages.at(-1)?.next;
  return (
    <>
      {children(pages)}
      {next && (
        <Action class="more" run={async () => setPages([...pages, await fetchAfter(next)])}>
          {more}
        </Action>
      )}
    </>
  );
}
