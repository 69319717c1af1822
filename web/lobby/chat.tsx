import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_CHAT, TYPING_EVERY_MS } from "../../src/protocol/chat.ts";
import type { ChatLine } from "../../src/protocol/lobby.ts";
import { messageOf } from "../../src/wire/message-of.ts";
import { me } from "../account/me.ts";
import { withName } from "../account/naming.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { Dialog, openDialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Names } from "../kit/names.tsx";
import { Empty, Reason, Spinner, Waiting } from "../kit/states.tsx";
import { CROWD } from "./cues.ts";
import { lobby, picture } from "./lobby.ts";
import { muted, setMuted } from "./muting.ts";
import { showPerson } from "./person.tsx";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
/** A reader who has scrolled further up than this is left there when a line comes. */
const FOLLOW_WITHIN_PX = 40;

function MutedDialog(): JSX.Element {
  const names = useCell(muted);
  const [listed] = useState(names);
  return (
    <Dialog title="Muted players">
      <p>Their chat and invitations are hidden in this browser.</p>
      {listed.map((name) => (
        <label key={name} class="switch">
          <input
            type="checkbox"
            checked={names.includes(name)}
            onChange={() => setMuted(name, !names.includes(name))}
          />
          <bdi>{name}</bdi>
        </label>
      ))}
    </Dialog>
  );
}

function Line({ line: { from, text, atMs } }: { line: ChatLine }): JSX.Element {
  return (
    <div class={from.id === me.value?.id ? "line own" : "line"}>
      <Avatar name={from.name} />
      {/* The keyboard reaches the same card from the list of people, without a stop at every line. */}
      <button type="button" tabIndex={-1} onClick={() => showPerson(from)}>
        <bdi>{from.name}</bdi>
      </button>
      <time aria-hidden="true">{TIME.format(atMs)}</time>
      <p>
        <bdi>{text}</bdi>
      </p>
    </div>
  );
}

function Log({ lines, isWriting }: { lines: readonly ChatLine[]; isWriting: boolean }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const last = lines.at(-1);
  useLayoutEffect(() => {
    if (follows.current || last?.from.id === me.value?.id) ref.current?.scrollTo(0, ref.current.scrollHeight);
  }, [last]);
  const isSpoken = isWriting || (picture.people.value?.size ?? 0) <= CROWD;
  return (
    <div
      ref={ref}
      class="scroll"
      role="log"
      aria-label="Messages"
      aria-live={isSpoken ? "polite" : "off"}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN_PX;
      }}
    >
      {lines.length === 0 && (
        <Empty icon="chat" title="All quiet">
          Say hello, or ask who is up for a game.
        </Empty>
      )}
      {lines.map((line) => (
        <Line key={line.id} line={line} />
      ))}
    </div>
  );
}

function Typists(): JSX.Element {
  const names = useCell(muted);
  const typists = useCell(picture.typists).filter(({ name }) => !names.includes(name));
  return (
    <p class="typists">
      {typists.length > 0 && (
        <>
          <span class="dots" aria-hidden="true" />
          <Names of={typists} most={2} /> {typists.length === 1 ? "is" : "are"} typing
        </>
      )}
    </p>
  );
}

function Composer({ onWriting }: { onWriting: (isWriting: boolean) => void }): JSX.Element {
  const [draft, setDraft] = useState("");
  const [reason, setReason] = useState("");
  const [unanswered, setUnanswered] = useState(0);
  const typedAtMs = useRef(0);

  const type = (text: string): void => {
    setDraft(text);
    if (!me.value || !text || Date.now() < typedAtMs.current + TYPING_EVERY_MS) return;
    typedAtMs.current = Date.now();
    lobby.sayTyping();
  };
  const send = async (): Promise<void> => {
    setDraft("");
    setReason("");
    setUnanswered((count) => count + 1);
    typedAtMs.current = 0;
    await lobby.ask({ type: "chat", text: draft }).catch((error: unknown) => {
      setReason(messageOf(error));
      setDraft((since) => (since ? `${draft} ${since}` : draft));
    });
    setUnanswered((count) => count - 1);
  };

  return (
    <form
      class="composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.trim()) void withName(send);
      }}
    >
      <Reason>{reason}</Reason>
      <input
        id="message"
        dir="auto"
        aria-label="Message"
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={LONGEST_CHAT}
        value={draft}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onFocus={() => onWriting(true)}
        onBlur={() => onWriting(false)}
      />
      <button type="submit" class="square" aria-label="Send">
        {unanswered > 0 ? <Spinner /> : <Icon name="send" />}
      </button>
    </form>
  );
}

export function Chat(): JSX.Element {
  const names = useCell(muted);
  const lines = useCell(picture.chat)?.filter(({ from }) => !names.includes(from.name));
  const [isWriting, setWriting] = useState(false);
  return (
    <section class="panel chat" aria-labelledby="chat-title">
      <header>
        <h2 id="chat-title">Chat</h2>
        {names.length > 0 && (
          <button type="button" class="quiet small" onClick={() => openDialog(<MutedDialog />)}>
            <Icon name="mute" />
            {names.length} muted
          </button>
        )}
      </header>
      {lines ? (
        <Log lines={lines} isWriting={isWriting} />
      ) : (
        <div class="scroll">
          <Waiting>Joining the chat…</Waiting>
        </div>
      )}
      <Typists />
      <Composer onWriting={setWriting} />
    </section>
  );
}
