import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fetchNearby } from "../../src/client/api.ts";
import { copyText } from "../../src/client/clipboard.ts";
import type { Person } from "../../src/protocol/lobby.ts";
import { me } from "../account/me.ts";
import { Action } from "../kit/action.tsx";
import { useCell } from "../kit/cell.ts";
import { Icon } from "../kit/icon.tsx";
import { Names } from "../kit/names.tsx";
import { notify } from "../kit/notices.tsx";
import { Empty, Waiting } from "../kit/states.tsx";
import { chimes, setChimes } from "./cues.ts";
import { picture } from "./lobby.ts";
import { muted } from "./muting.ts";
import { isBusy, PersonRow } from "./person.tsx";

/** However many are online, only this many more rows are drawn at a time. */
const AT_A_TIME = 30;
const SEARCH_FROM = 12;

/** Without case and accents. */
const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

async function copyAddress(): Promise<void> {
  // On a local network, the page's own address may be one that only this machine can open.
  const address = (await fetchNearby(location.origin)).url ?? location.origin;
  notify("news", (await copyText(address)) ? `Copied ${address}` : `The address is ${address}`);
}

/** The latest coming or going, which fades. What a screen reader hears of it is rationed in cues.ts. */
function Traffic(): JSX.Element {
  const traffic = useCell(picture.traffic);
  const [stale] = useState(traffic);
  const { came, went } = traffic;
  const who = came.length > 0 ? came : went;
  return (
    <p class="traffic" aria-hidden="true">
      {traffic !== stale && (
        <span key={traffic} class={who === came ? "came" : "went"}>
          <Names of={who} most={1} /> {who === came ? "came in" : "left"}
        </span>
      )}
    </p>
  );
}

export function People(): JSX.Element {
  const known = useCell(picture.people);
  const [you, mutedNames, chiming] = [useCell(me), useCell(muted), useCell(chimes)];
  const [query, setQuery] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const everyone = [...(known?.values() ?? [])];
  const wanted = folded(query.trim());
  const order = (person: Person): number => (person.id === you?.id ? 0 : isBusy(person) ? 2 : 1);
  const found = everyone
    .filter(({ name }) => !wanted || folded(name).includes(wanted))
    .sort((one, other) => order(one) - order(other));
  const newcomers = new Set(picture.traffic.value.came.map(({ id }) => id));

  return (
    <section id="people" class="panel people" aria-labelledby="people-title" tabIndex={-1}>
      <header>
        <h2 id="people-title">Online</h2>
        {known && <span class="count">{known.size.toLocaleString("en")}</span>}
        <Traffic />
        <button
          type="button"
          class="quiet square"
          aria-label="Chime for arrivals and invitations"
          title="Chime for arrivals and invitations"
          aria-pressed={chiming}
          onClick={() => setChimes(!chiming)}
        >
          <Icon name={chiming ? "sound" : "silence"} />
        </button>
      </header>
      {(everyone.length >= SEARCH_FROM || query) && (
        <input
          type="search"
          dir="auto"
          aria-label="Find a player"
          placeholder="Find a player"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      )}
      <div class="scroll">
        {!known && <Waiting>Seeing who is here…</Waiting>}
        {found.length > 0 && (
          <ul>
            {found.slice(0, most).map((person) => (
              <PersonRow
                key={person.id}
                person={person}
                isNew={newcomers.has(person.id)}
                isMuted={mutedNames.includes(person.name)}
              />
            ))}
          </ul>
        )}
        {found.length > most && (
          <button type="button" class="more" onClick={() => setMost(most + AT_A_TIME)}>
            More players ({(found.length - most).toLocaleString("en")})
          </button>
        )}
        {wanted && found.length === 0 && <Empty icon="person" title="Nobody of that name is online" />}
        {known && !wanted && everyone.every(({ id }) => id === you?.id) && (
          <Empty icon="person" title="Nobody else is here yet">
            <Action class="small" run={copyAddress}>
              Copy a link for a friend
            </Action>
          </Empty>
        )}
      </div>
    </section>
  );
}
