/** Buttons and forms whose work takes a while and may be refused. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../src/wire/message-of.ts";
import { Icon, type IconName } from "./icon.tsx";
import { notify } from "./notices.tsx";
import { Reason, Spinner } from "./states.tsx";

/** Runs one piece of work at a time. A busy control is never `disabled`, which would cost it the focus. */
function useWork(onRefusal: (reason: string) => void): [boolean, (work: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const start = (work: () => Promise<unknown>): void => {
    if (busy) return;
    setBusy(true);
    work()
      .catch((error: unknown) => onRefusal(messageOf(error)))
      .finally(() => setBusy(false));
  };
  return [busy, start];
}

interface ActionProps {
  readonly run: () => Promise<unknown>;
  readonly icon?: IconName;
  readonly class?: string;
  readonly label?: string;
  readonly children: ComponentChildren;
}

export function Action({ run, icon, label, children, ...rest }: ActionProps): JSX.Element {
  const [busy, start] = useWork((reason) => notify("refusal", reason));
  return (
    <button
      type="button"
      class={rest.class}
      aria-label={label}
      aria-disabled={busy}
      onClick={() => start(run)}
    >
      {busy ? <Spinner /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FormProps {
  /** Gets a way to read the form's fields by name. */
  readonly run: (field: (name: string) => string) => Promise<unknown>;
  readonly submit: string;
  readonly tone?: "main" | "danger" | "plain";
  readonly class?: string;
  /** Shown for as long as the work takes. */
  readonly meanwhile?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Form({ run, submit, tone = "main", meanwhile, children, ...rest }: FormProps): JSX.Element {
  const [reason, setReason] = useState("");
  const [busy, start] = useWork(setReason);
  return (
    <form
      class={rest.class ?? "stack"}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        setReason("");
        start(() => run((name) => String(data.get(name) ?? "")));
      }}
    >
      {children}
      <button type="submit" class={tone} aria-disabled={busy}>
        {busy && <Spinner />}
        {submit}
      </button>
      {busy && meanwhile}
      <Reason>{reason}</Reason>
    </form>
  );
}
