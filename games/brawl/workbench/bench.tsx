/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { math } from "trifulca";
import type { JsonChange, WorkbenchContext } from "trifulca/client";
import { type Content, covers, type Input } from "../rules/index.ts";
import type { Art } from "../view/library.ts";
import type { Built, EditedFighter } from "./edited-fighter.ts";
import type { Editing, Part } from "./editing.ts";
import { newHitbox } from "./hitbox-edits.ts";
import { Inspector } from "./inspector.tsx";
import { useKeys } from "./keys.ts";
import { LaunchPanel } from "./launch-panel.tsx";
import { MoveList, startupOf } from "./move-list.tsx";
import { Timeline } from "./timeline.tsx";
import { Viewport } from "./viewport.tsx";

interface Props {
  readonly context: WorkbenchContext<Input, Content>;
  readonly fighter: EditedFighter;
  readonly built: Built;
  readonly art: Art;
  readonly moveName: string;
  onMove(name: string): void;
}

/** One fighter's moves, with one of them open. */
export function Bench({ context, fighter, built, art, moveName, onMove }: Props): JSX.Element {
  const { kind } = built;
  const name = kind.statesByName.get(moveName)?.move ? moveName : "jab";
  const [state, file] = [kind.statesByName.get(name), built.file.moves[name]];
  if (!state?.move || !file) throw new Error(`${kind.folder} has no move "${name}"`);
  const { move } = state;
  /** Until the maker goes elsewhere, a move shows its first blow. */
  const [sought, setSought] = useState<number>();
  const [picked, setPicked] = useState<Part>();
  const [isPlaying, play] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const tick = math.clamp(sought ?? startupOf(move) ?? 0, 0, state.ticks - 1);
  const parts: Part[] = [...move.hitboxes.keys(), ...(move.throw ? (["throw"] as const) : [])];
  const first = parts.find((part) => part !== "throw" && move.hitboxes[part]?.fromTick === startupOf(move));
  const selected = parts.find((part) => part === picked) ?? first ?? parts[0];
  const hitbox = typeof selected === "number" ? move.hitboxes[selected] : undefined;
  const bones = fighter.bonesAt(state, tick);

  const change = (changes: readonly JsonChange[], gesture?: unknown): boolean => {
    const why = fighter.change(
      changes.map(([path, value]) => [["moves", name, ...path], value]),
      gesture,
    );
    setRefusal(why);
    setSought(tick);
    setPicked(selected);
    return why === undefined;
  };
  const editing: Editing = {
    ...{ kind, state, move, file, tick, bones, selected, isPlaying, play },
    seek: (to) => setSought(math.clamp(to, 0, state.ticks - 1)),
    select(part) {
      const span = part === "throw" ? undefined : move.hitboxes[part];
      setPicked(part);
      setSought(span && !covers(span, tick) && part !== selected ? span.fromTick : tick);
    },
    patch(part, patch, gesture) {
      const at = part === "throw" ? [part] : ["hitboxes", part];
      const isTaken = change(
        Object.entries(patch).map(([key, value]) => [[...at, key], value]),
        gesture,
      );
      setPicked(part);
      return isTaken;
    },
    set: (path, value, gesture) => change([[path, value]], gesture),
    add() {
      const index = move.hitboxes.length;
      const like = typeof selected === "number" ? file.hitboxes[selected] : undefined;
      if (change([[["hitboxes", index], newHitbox(state, tick, bones, like)]])) setPicked(index);
    },
    remove: () => void (typeof selected === "number" && change([[["hitboxes", selected], undefined]])),
  };
  useKeys({
    ArrowLeft: () => editing.seek(tick - 1),
    ArrowRight: () => editing.seek(tick + 1),
    " ": () => play(!isPlaying),
    n: editing.add,
    Delete: editing.remove,
    Backspace: editing.remove,
  });
  const pickMove = (other: string): void => {
    for (const forget of [setSought, setPicked, setRefusal]) forget(undefined);
    onMove(other);
  };
  const blow = selected === "throw" ? move.throw : hitbox?.grab ? undefined : hitbox;
  return (
    <main>
      <MoveList kind={kind} current={name} onPick={pickMove} />
      <Viewport editing={editing} art={art} />
      <Timeline editing={editing} />
      <aside onFocusOut={() => setRefusal(undefined)}>
        <Inspector editing={editing} />
        <LaunchPanel
          content={context.content}
          rehearse={context.rehearse}
          blow={blow}
          canCharge={move.chargeTick !== undefined}
        />
      </aside>
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </main>
  );
}
