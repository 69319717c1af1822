import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Cell, useCell } from "./cell.ts";
import { Icon } from "./icon.tsx";

interface DialogProps {
  readonly title: ComponentChildren;
  readonly children: ComponentChildren;
}

const shown = new Cell<JSX.Element | undefined>(undefined);
let opened = 0;

/** Shows a `Dialog`, in place of any other. */
export function openDialog(dialog: JSX.Element): void {
  opened++;
  shown.value = dialog;
}

export function closeDialog(): void {
  shown.value = undefined;
}

export function DialogLayer(): JSX.Element {
  const dialog = useCell(shown);
  return <Fragment key={opened}>{dialog}</Fragment>;
}

const TAB_STOPS = ":is(a[href], button, input, select):not(:disabled)";

/** A browser lets Tab leave a dialog for its own toolbar. This sends it round instead. */
function wrapTab(event: KeyboardEvent, dialog: HTMLElement): void {
  if (event.key !== "Tab") return;
  const stops = [...dialog.querySelectorAll<HTMLElement>(TAB_STOPS)];
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1)) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** A modal box for `openDialog`. The focus starts on its `autofocus` element, and returns afterwards. */
export function Dialog({ title, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        closeDialog();
      }}
      onKeyDown={(event) => wrapTab(event, event.currentTarget)}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="quiet square" aria-label="Close" onClick={closeDialog}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
