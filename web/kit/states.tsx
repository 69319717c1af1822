/** What stands in a thing's place while it is awaited, refused or absent. */
import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export function Spinner(): JSX.Element {
  return <span class="spinner" aria-hidden="true" />;
}

export function Waiting({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="waiting" role="status">
      <Spinner />
      {children}
    </p>
  );
}

export function Reason({ children }: { children: ComponentChildren }): JSX.Element | null {
  if (!children) return null;
  return (
    <p class="reason" role="alert">
      <Icon name="warning" />
      <span>{children}</span>
    </p>
  );
}

interface EmptyProps {
  readonly icon: IconName;
  readonly title: string;
  readonly children?: ComponentChildren;
}

export function Empty({ icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <b>{title}</b>
      {children}
    </div>
  );
}
