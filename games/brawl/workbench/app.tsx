/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import type { JsonDraft, WorkbenchContext } from "trifulca/client";
import { readRig } from "trifulca/models";
import type { Content, Input } from "../rules/index.ts";
import { messageOf } from "../rules/message-of.ts";
import { type Art, loadFighterArt } from "../view/library.ts";
import { Shading } from "../view/materials/shading.ts";
import { Bench } from "./bench.tsx";
import { EditedFighter } from "./edited-fighter.ts";
import { Choice, namesOf } from "./fields.tsx";
import { useKeys } from "./keys.ts";

type Context = WorkbenchContext<Input, Content>;

interface Opened {
  readonly fighter: EditedFighter;
  readonly art: Art;
}

async function openFighter(context: Context, folder: string): Promise<Opened> {
  const [draft, rig, art] = await Promise.all([
    context.draft(`${folder}/fighter.json`),
    readRig(context.assets, `${folder}/model.glb`),
    loadFighterArt(context.assets, folder, new Shading("full")),
  ]);
  return { fighter: new EditedFighter(folder, draft, rig), art };
}

/** A value that is kept in the address, so that a reload comes back to it. */
function useAddressed(key: string): [string, (value: string) => void] {
  const [value, setValue] = useState(new URLSearchParams(location.search).get(key) ?? "");
  const set = (next: string): void => {
    const url = new URL(location.href);
    url.searchParams.set(key, next);
    history.replaceState(null, "", url);
    setValue(next);
  };
  return [value, set];
}

/** Why a draft cannot be saved, with the ways out. */
function Warning({ draft, failure }: { draft: JsonDraft; failure: string | undefined }): JSX.Element | null {
  const copy = (
    <button type="button" onClick={() => navigator.clipboard.writeText(draft.text)}>
      Copy my version
    </button>
  );
  if (draft.isOutdated)
    return (
      <div class="warning" role="alert">
        <span>{draft.path} has changed on disk since you began. It will not be overwritten.</span>
        {copy}
        <button type="button" onClick={() => draft.revert()}>
          Drop my changes
        </button>
      </div>
    );
  if (!draft.isWritable)
    return (
      <div class="warning quiet">
        <span>
          This fighter is built in or packed, so changes cannot be saved. Copy it to{" "}
          <code>mine/fighters/NAME</code>, and run <code>trifulca dev brawl --content mine</code>.
        </span>
        {draft.isDirty && copy}
      </div>
    );
  return failure ? (
    <div class="warning" role="alert">
      <span>{failure}</span>
    </div>
  ) : null;
}

export function App({
  context,
  artSaves,
  first,
}: {
  context: Context;
  artSaves: ReadonlyMap<string, number>;
  /** The fighter to show if the address names none. */
  first: string | undefined;
}): JSX.Element {
  const { fighters } = context.content;
  const [asked, setFighter] = useAddressed("fighter");
  const [moveName, setMove] = useAddressed("move");
  const [opened, setOpened] = useState<Opened | Error>();
  const [failure, setFailure] = useState<string>();
  const [, redraw] = useState({});
  const [crash] = useErrorBoundary();
  const id = [asked, first, ...fighters.keys()].find((each) => each && fighters.has(each)) ?? "";
  const folder = `fighters/${id}`;
  useEffect(() => {
    let isWanted = true;
    const show = (result: Opened | Error): void => {
      if (!isWanted) return;
      if (!(result instanceof Error)) result.fighter.draft.onChange = () => redraw({});
      setOpened(result);
    };
    openFighter(context, folder).then(show, (error: unknown) => show(new Error(messageOf(error))));
    return () => {
      isWanted = false;
    };
  }, [folder, artSaves.get(folder)]);

  const ready = opened instanceof Error ? undefined : opened;
  const draft = ready?.fighter.draft;
  const built = ready?.fighter.built;
  const problem: unknown = crash ?? [opened, built].find((each) => each instanceof Error);
  const canSave = draft?.isDirty && draft.isWritable && !draft.isOutdated && !problem;
  const save = (): void => {
    if (canSave)
      draft.save().then(
        () => setFailure(undefined),
        (error: unknown) => setFailure(messageOf(error)),
      );
  };
  const [undo, redo] = [() => draft?.undo(), () => draft?.redo()];
  useKeys({ "Ctrl+s": save, "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo });
  const training = {
    room: `BENCH-${id}`.slice(0, 32),
    bots: "1",
    "pick.fighter": id,
    "botpick.level": "still",
    "set.mode": "training",
  };
  return (
    <div class="workbench">
      <header>
        <h1>
          Brawl <span>workbench</span>
        </h1>
        <Choice label="Fighter" value={id} among={namesOf(fighters)} onChange={setFighter} />
        <code>{draft?.path}</code>
        <output class={draft?.isDirty ? "dirty" : ""}>
          {draft?.isDirty ? "Unsaved changes" : draft?.canUndo ? "Saved" : ""}
        </output>
        <a href={`/play/brawl?${new URLSearchParams(training)}`} target="_blank" rel="noopener">
          Try in training ↗
        </a>
        <button type="button" title="Ctrl+Z" disabled={!draft?.canUndo} onClick={undo}>
          Undo
        </button>
        <button type="button" title="Ctrl+Shift+Z" disabled={!draft?.canRedo} onClick={redo}>
          Redo
        </button>
        <button type="button" title="Ctrl+S" class="primary" disabled={!canSave} onClick={save}>
          Save
        </button>
      </header>
      {draft && <Warning draft={draft} failure={draft.isDirty ? failure : undefined} />}
      {ready && built && !(built instanceof Error) && !problem ? (
        <Bench key={ready.fighter.folder} {...{ context, built, moveName, ...ready }} onMove={setMove} />
      ) : (
        <pre class="waiting">{problem ? messageOf(problem) : "Loading…"}</pre>
      )}
    </div>
  );
}
