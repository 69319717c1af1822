/** One person, as a row of the list and as a card of their own. */
import type { JSX } from "preact";
import { type Named, type Person, roomPath } from "../../src/protocol/lobby.ts";
import { me } from "../account/me.ts";
import { titleOf } from "../games/catalogue.ts";
import { invite } from "../games/match-dialogs.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { Dialog, openDialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Link, playerAddress } from "../router.tsx";
import { picture } from "./lobby.ts";
import { muted, setMuted } from "./muting.ts";

export const isBusy = ({ where }: Person): boolean => where === "waiting" || where === "playing";

export function whereabouts(person: Person | undefined): string {
  if (!person) return "Offline";
  const title = titleOf(person.game ?? "");
  return {
    lobby: "In the lobby",
    searching: `Looking for ${title}`,
    waiting: `In a room of ${title}`,
    playing: `Playing ${title}`,
    watching: `Watching ${title}`,
  }[person.where];
}

/** A way to invite them if they are free, or else to watch them if their room is listed. */
export function Approach({ person, class: look }: { person: Person; class: string }): JSX.Element | null {
  const { name, game, code } = person;
  if (person.id === me.value?.id) return null;
  if (!isBusy(person)) {
    return (
      <button type="button" class={look} aria-label={`Invite ${name}`} onClick={() => invite(person)}>
        Invite
      </button>
    );
  }
  if (!game || !code) return null;
  return (
    <a class={`button ${look}`} href={roomPath({ game, code }, true)} aria-label={`Watch ${name}`}>
      Watch
    </a>
  );
}

function PersonDialog({ id, name }: Named): JSX.Element {
  const person = useCell(picture.people)?.get(id);
  const isMuted = useCell(muted).includes(name);
  return (
    <Dialog title={<bdi>{name}</bdi>}>
      <div class="banner">
        <Avatar name={name} />
        <div class="stack">
          <b>{whereabouts(person)}</b>
          <p class="row">
            {person?.guest && <span class="chip">Guest</span>}
            {Object.entries(person?.ratings ?? {}).map(([game, rating]) => (
              <span key={game} class="chip">
                {titleOf(game)} {Math.round(rating)}
              </span>
            ))}
          </p>
        </div>
      </div>
      <div class="row">
        {person && <Approach person={person} class="main" />}
        <Link class="button" to={playerAddress(name)}>
          <Icon name="cup" />
          Record
        </Link>
        {id !== me.value?.id && (
          <button type="button" onClick={() => setMuted(name, !isMuted)}>
            <Icon name={isMuted ? "chat" : "mute"} />
            {isMuted ? "Unmute" : "Mute"}
          </button>
        )}
      </div>
      {isMuted && (
        <p role="status">Their chat and invitations are hidden in this browser. They are not told.</p>
      )}
    </Dialog>
  );
}

export function showPerson({ id, name }: Named): void {
  openDialog(<PersonDialog id={id} name={name} />);
}

export function PersonRow({
  person,
  isNew,
  isMuted,
}: {
  person: Person;
  isNew: boolean;
  isMuted: boolean;
}): JSX.Element {
  return (
    <li class={isNew ? "arrived" : undefined}>
      <button type="button" class="person" aria-haspopup="dialog" onClick={() => showPerson(person)}>
        <span class={`presence ${person.where}`}>
          <Avatar name={person.name} />
        </span>
        <span class="lines">
          <b>
            <bdi>{person.name}</bdi>
          </b>
          <small>
            {person.id === me.value?.id && "You · "}
            {isMuted && "Muted · "}
            {whereabouts(person)}
          </small>
        </span>
      </button>
      <Approach person={person} class="small" />
    </li>
  );
}
