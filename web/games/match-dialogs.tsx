/** The dialogs that set a match up: with whom, of which game, and with which of its options. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameInfo } from "../../src/protocol/join.ts";
import type { Named } from "../../src/protocol/lobby.ts";
import { withName } from "../account/naming.tsx";
import { Form } from "../kit/action.tsx";
import { closeDialog, Dialog, openDialog } from "../kit/dialog.tsx";
import { notify } from "../kit/notices.tsx";
import { lobby } from "../lobby/lobby.ts";
import { type Options, playableGames } from "./catalogue.ts";
import { Cover } from "./cover.tsx";

function OptionFields({ game }: { game: GameInfo }): JSX.Element | null {
  if (game.options.length === 0) return null;
  return (
    <fieldset class="options">
      <legend>Options</legend>
      {game.options.map(({ key, label, values, initial }) =>
        typeof initial === "boolean" ? (
          <label key={key} class="switch">
            <input type="checkbox" name={`set.${key}`} value="true" defaultChecked={initial} />
            {label}
          </label>
        ) : (
          <label key={key} class="field">
            {label}
            <select name={`set.${key}`}>
              {values.map(({ value, label }) => (
                <option key={value} value={String(value)} selected={value === initial}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        ),
      )}
    </fieldset>
  );
}

function Visibility({ open, closed }: { open: string; closed: string }): JSX.Element {
  return (
    <fieldset class="tiles">
      <legend>Who can see it</legend>
      <label>
        <input type="radio" name="private" value="" defaultChecked autofocus />
        <b>Public</b>
        <small>{open}</small>
      </label>
      <label>
        <input type="radio" name="private" value="yes" />
        <b>Private</b>
        <small>{closed}</small>
      </label>
    </fieldset>
  );
}

function readMatch(
  game: GameInfo,
  field: (name: string) => string,
): { game: string; options: Options; private: boolean } {
  const options = game.options.map(({ key, values }) => {
    // A box that is not ticked is left out of a form.
    const chosen = values.find(({ value }) => String(value) === field(`set.${key}`));
    return [key, chosen?.value ?? false];
  });
  return { game: game.name, options: Object.fromEntries(options), private: field("private") !== "" };
}

function RoomDialog({ game }: { game: GameInfo }): JSX.Element {
  return (
    <Dialog title={`New ${game.title} room`}>
      <Form
        submit="Create room"
        run={(field) => lobby.ask({ type: "createRoom", ...readMatch(game, field) })}
      >
        <Visibility open="Listed here for anyone to join" closed="Only for those with its link" />
        <OptionFields game={game} />
      </Form>
    </Dialog>
  );
}

function InviteDialog({ to, games, first }: { to: Named; games: GameInfo[]; first: GameInfo }): JSX.Element {
  const [game, setGame] = useState(first);
  const send = async (field: (name: string) => string): Promise<void> => {
    await lobby.ask({ type: "invite", to: to.id, ...readMatch(game, field) });
    closeDialog();
    notify("spoken", `You have invited ${to.name}.`);
  };
  return (
    <Dialog
      title={
        <>
          Invite <bdi>{to.name}</bdi>
        </>
      }
    >
      <Form submit="Send invitation" run={send}>
        <fieldset class="tiles pictured">
          <legend>Game</legend>
          {games.map((each) => (
            <label key={each.name}>
              <input
                type="radio"
                name="game"
                checked={each === game}
                autofocus={each === first}
                onChange={() => setGame(each)}
              />
              <Cover game={each} />
              <b>{each.title}</b>
            </label>
          ))}
        </fieldset>
        <OptionFields key={game.name} game={game} />
        <Visibility open="Others may watch" closed="Hidden from the lobby" />
      </Form>
    </Dialog>
  );
}

export function createRoom(game: GameInfo): void {
  void withName(() => openDialog(<RoomDialog game={game} />));
}

export function invite(to: Named): void {
  const games = playableGames().filter(({ players }) => players.max > 1);
  const [first] = games;
  if (first) void withName(() => openDialog(<InviteDialog to={to} games={games} first={first} />));
  else notify("refusal", "This server has no game for two.");
}
