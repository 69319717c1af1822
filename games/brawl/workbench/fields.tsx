/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface NumberProps {
  readonly label: string;
  readonly value: number | undefined;
  readonly step?: number;
  /** Says whether it took the value. One visit to the field is one `gesture`. */
  onChange(value: number, gesture: unknown): boolean;
}

/** Each key takes effect at once. What is typed stays while it has the focus, even if it is not yet a good value. */
export function NumberField({ label, value, step = 1, onChange }: NumberProps): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; isTaken: boolean; value: number | undefined }>();
  const [gesture, setGesture] = useState({});
  // An undo changes the value under the text.
  const shown = typed?.value === value ? typed : undefined;
  const type = ({ value: text, valueAsNumber }: HTMLInputElement): void => {
    const isTaken = Number.isFinite(valueAsNumber) && onChange(valueAsNumber, gesture);
    setTyped({ text, isTaken, value: isTaken ? valueAsNumber : value });
  };
  const leave = (): void => {
    setTyped(undefined);
    setGesture({});
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        aria-label={label}
        step={step}
        value={shown?.text ?? value ?? ""}
        aria-invalid={shown?.isTaken === false}
        onInput={({ currentTarget }) => type(currentTarget)}
        onBlur={leave}
      />
    </label>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly among: readonly (readonly [value: string, label: string])[];
  onChange(value: string): void;
}

export function Choice({ label, value, among, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {among.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function namesOf(pieces: ReadonlyMap<string, { readonly name: string }>): ChoiceProps["among"] {
  const all = [...pieces.values()].map(({ name }) => name);
  return [...pieces].map(([id, { name }]) => [
    id,
    all.indexOf(name) === all.lastIndexOf(name) ? name : `${name} (${id})`,
  ]);
}

export function Check({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string;
  hint?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): JSX.Element {
  return (
    <label class="check" title={hint}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly unit: string;
  readonly range: readonly [min: number, max: number, step: number];
  onChange(value: number): void;
}

export function Slider({ label, value, unit, range: [min, max, step], onChange }: SliderProps): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...{ min, max, step, value }}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      <b>
        {value}
        {unit}
      </b>
    </label>
  );
}
