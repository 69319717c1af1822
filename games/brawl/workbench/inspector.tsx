/** @jsxImportSource preact */
import type { JSX } from "preact";
import { ELEMENTS } from "../rules/index.ts";
import type { Editing, Part } from "./editing.ts";
import { Check, Choice, NumberField } from "./fields.tsx";
import { type HitboxFile, newHitbox, type Patch, placedAt, rounded } from "./hitbox-edits.ts";

/** No node's name is empty or a line break. */
const [NO_END, POINT] = ["", "\n"];
const CENTIMETRE = 0.01;

type Change = (patch: Patch, gesture?: unknown) => boolean;

function PairFields({
  label,
  pair: [forward, up],
  onChange,
}: {
  label: string;
  pair: readonly [number, number];
  onChange(pair: readonly [number, number], gesture: unknown): boolean;
}): JSX.Element {
  return (
    <>
      <NumberField
        label={`${label} x`}
        value={forward}
        step={CENTIMETRE}
        onChange={(value, gesture) => onChange([value, up], gesture)}
      />
      <NumberField
        label={`${label} y`}
        value={up}
        step={CENTIMETRE}
        onChange={(value, gesture) => onChange([forward, value], gesture)}
      />
    </>
  );
}

function CapsuleFields({
  editing,
  index,
  file,
  change,
}: {
  editing: Editing;
  index: number;
  file: HitboxFile;
  change: Change;
}): JSX.Element {
  const { state, tick, move, bones } = editing;
  const { offset = [0, 0] } = file;
  const end = (key: "at" | "to", label: string): JSX.Element => {
    const given = file[key];
    const choose = (value: string): void => {
      const hitbox = move.hitboxes[index];
      if (value !== POINT || !hitbox) return void change({ [key]: value || undefined });
      const { x1, y1, x2, y2 } = placedAt(state, tick, hitbox);
      const [x, y] = key === "at" ? [x1, y1] : [file.to === undefined ? x2 + file.radius : x2, y2];
      change({ [key]: [rounded(x - offset[0]), rounded(y - offset[1])] });
    };
    const among = [
      ...(key === "to" ? [[NO_END, "(none: a circle)"] as const] : []),
      [POINT, "(a point)"] as const,
      ...bones.map(({ name }) => [name, name] as const),
    ];
    return (
      <div class="end">
        <Choice
          label={label}
          value={typeof given === "object" ? POINT : (given ?? NO_END)}
          among={among}
          onChange={choose}
        />
        {typeof given === "object" && (
          <PairFields
            label={label}
            pair={given}
            onChange={(pair, gesture) => change({ [key]: pair }, gesture)}
          />
        )}
      </div>
    );
  };
  return (
    <>
      <div class="row">
        <NumberField
          label="From tick"
          value={file.fromTick}
          onChange={(fromTick, gesture) => change({ fromTick }, gesture)}
        />
        <NumberField
          label="To tick"
          value={file.toTick}
          onChange={(toTick, gesture) => change({ toTick }, gesture)}
        />
        <NumberField
          label="Radius"
          value={file.radius}
          step={CENTIMETRE}
          onChange={(radius, gesture) => change({ radius }, gesture)}
        />
        <PairFields
          label="Offset"
          pair={offset}
          onChange={(pair, gesture) => change({ offset: pair.some(Boolean) ? pair : undefined }, gesture)}
        />
      </div>
      <div class="ends">
        {end("at", "At")}
        {end("to", "To")}
      </div>
    </>
  );
}

function BlowFields({ blow, change }: { blow: Patch; change: Change }): JSX.Element {
  const number = (key: "damage" | "angle" | "base" | "growth", label: string): JSX.Element => (
    <NumberField
      label={label}
      value={blow[key] ?? 0}
      onChange={(value, gesture) => change({ [key]: value }, gesture)}
    />
  );
  return (
    <div class="row">
      {number("damage", "Damage")}
      {number("angle", "Angle")}
      {number("base", "Base")}
      {number("growth", "Growth")}
      <NumberField
        label="Shield +"
        value={blow.shieldDamage}
        onChange={(value, gesture) => change({ shieldDamage: value || undefined }, gesture)}
      />
    </div>
  );
}

function PartFields({ editing, part }: { editing: Editing; part: Part }): JSX.Element | null {
  const { file, state, tick } = editing;
  const change: Change = (patch, gesture) => editing.patch(part, patch, gesture);
  const hitbox = part === "throw" ? undefined : file.hitboxes[part];
  const blow = hitbox ?? file.throw;
  if (!blow) return null;
  const setGrab = (isGrab: boolean): void => {
    const { damage, angle, base, growth } = newHitbox(state, tick, [], hitbox && { ...hitbox, grab: false });
    change(isGrab ? { grab: true } : { grab: undefined, damage, angle, base, growth });
  };
  const setElement = (name: string): void =>
    void change({ element: ELEMENTS.find((each) => each === name && each !== "plain") });
  return (
    <>
      {hitbox && part !== "throw" ? (
        <CapsuleFields editing={editing} index={part} file={hitbox} change={change} />
      ) : (
        <div class="row">
          <NumberField
            label="On tick"
            value={file.throw?.tick}
            onChange={(value, gesture) => editing.set(["throw", "tick"], value, gesture)}
          />
        </div>
      )}
      {!hitbox?.grab && <BlowFields blow={blow} change={change} />}
      <div class="flags">
        <Choice
          label="Element"
          value={blow.element}
          among={ELEMENTS.map((name) => [name, name])}
          onChange={setElement}
        />
        <Check
          label="Outward"
          hint="The angle points away from the attacker"
          checked={blow.outward}
          onChange={(on) => change({ outward: on || undefined })}
        />
        {hitbox && (
          <>
            <Check
              label="Again"
              hint="It may hit those whom the move has hit already"
              checked={hitbox.again === true}
              onChange={(on) => change({ again: on || undefined })}
            />
            <Check
              label="Grab"
              hint="It seizes, and deals no blow"
              checked={hitbox.grab === true}
              onChange={setGrab}
            />
          </>
        )}
      </div>
    </>
  );
}

/** The numbers of the selected hitbox. */
export function Inspector({ editing }: { editing: Editing }): JSX.Element {
  const { selected, state } = editing;
  return (
    <section class="panel">
      <header>
        <h3>
          {selected === undefined ? "No hitbox" : selected === "throw" ? "Throw" : `Hitbox ${selected + 1}`}
        </h3>
        <button type="button" title="At this tick (N)" onClick={editing.add}>
          Add hitbox
        </button>
        <button type="button" title="Delete" disabled={typeof selected !== "number"} onClick={editing.remove}>
          Remove
        </button>
      </header>
      {selected === undefined ? (
        <p class="hint">
          This move has no hitbox, though its script may deal blows. Go to a tick, and add one there.
        </p>
      ) : (
        <PartFields key={`${state.name} ${selected}`} editing={editing} part={selected} />
      )}
    </section>
  );
}
