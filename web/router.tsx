/** Moves between the site's pages without a load, so that the lobby's socket stays open. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Cell, useCell } from "./kit/cell.ts";
import { closeDialog } from "./kit/dialog.tsx";

export const path = new Cell(location.pathname);
/** How many things await the player's answer. The tab's title shows it, for when the page is not in front. */
export const unanswered = new Cell(0);
let hasMoved = false;

addEventListener("popstate", () => {
  closeDialog();
  hasMoved = true;
  path.value = location.pathname;
});

export function go(address: string): void {
  closeDialog();
  if (address !== location.pathname) history.pushState(null, "", address);
  hasMoved = true;
  path.value = location.pathname;
  scrollTo(0, 0);
}

export const playerAddress = (name: string): string => `/players/${encodeURIComponent(name)}`;

interface LinkProps {
  readonly to: string;
  readonly class?: string;
  readonly label?: string;
  readonly current?: boolean;
  readonly children: ComponentChildren;
}

/** A link to another page of the site. */
export function Link({ to, label, current, children, ...rest }: LinkProps): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return (
    <a
      href={to}
      class={rest.class}
      aria-label={label}
      aria-current={current ? "page" : undefined}
      onClick={follow}
    >
      {children}
    </a>
  );
}

/** For when what had the focus is about to go. It waits until the page has been drawn without it. */
export function focusHeading(): void {
  setTimeout(() => document.querySelector("h1")?.focus({ preventScroll: true }));
}

/** A page's heading, which names the tab too. After a move it takes the focus, so that a screen reader says it. */
export function PageHeading({
  title,
  children,
}: {
  title?: string;
  children?: ComponentChildren;
}): JSX.Element {
  const ref = useRef<HTMLHeadingElement>(null);
  const count = useCell(unanswered);
  useEffect(() => {
    document.title = `${count > 0 ? `(${count}) ` : ""}${title ? `${title} · ` : ""}Trifulca`;
  }, [title, count]);
  useLayoutEffect(() => {
    if (hasMoved) ref.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={ref} tabIndex={-1}>
      {children ?? title}
    </h1>
  );
}
