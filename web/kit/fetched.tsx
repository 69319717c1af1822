import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../src/wire/message-of.ts";
import { Reason, Waiting } from "./states.tsx";

interface FetchedProps<T> {
  /** Such as "the leaderboard". */
  readonly what: string;
  /** Called once. Give the component another `key` to fetch something else. */
  readonly from: () => Promise<T>;
  /** What stands above the reason for a failure. */
  readonly failure?: ComponentChildren;
  readonly children: (value: T) => ComponentChildren;
}

/** Shows a spinner, and then either what came, or why it did not with a way to try again. */
export function Fetched<T>({ what, from, failure, children }: FetchedProps<T>): JSX.Element {
  const [outcome, setOutcome] = useState<{ value: T } | { reason: string }>();
  const load = (): void => {
    setOutcome(undefined);
    from().then(
      (value) => setOutcome({ value }),
      (error: unknown) => setOutcome({ reason: messageOf(error) }),
    );
  };
  useEffect(load, []);

  if (!outcome) return <Waiting>Loading {what}…</Waiting>;
  if ("value" in outcome) return <>{children(outcome.value)}</>;
  return (
    <div class="empty">
      {failure}
      <Reason>{outcome.reason}</Reason>
      <button type="button" onClick={load}>
        Try again
      </button>
    </div>
  );
}
