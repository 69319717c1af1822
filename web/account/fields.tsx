import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface NameProps {
  readonly label?: string;
  readonly initial?: string;
  readonly autofocus?: boolean;
}

export function NameField({ label = "Your name", initial, autofocus }: NameProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        name="name"
        dir="auto"
        required
        autocomplete="username"
        spellcheck={false}
        defaultValue={initial}
        autofocus={autofocus}
      />
    </label>
  );
}

interface PasswordProps {
  readonly label: string;
  readonly name?: string;
  /** What a new password is held to. Without it, the field asks for the present one. */
  readonly rule?: string;
  readonly autofocus?: boolean;
}

export function PasswordField({ label, name = "password", rule, autofocus }: PasswordProps): JSX.Element {
  const ruleId = useId();
  return (
    <div class="field">
      <label class="field">
        {label}
        <input
          type="password"
          name={name}
          required
          autocomplete={rule ? "new-password" : "current-password"}
          aria-describedby={rule && ruleId}
          autofocus={autofocus}
        />
      </label>
      {rule && <small id={ruleId}>{rule}</small>}
    </div>
  );
}
