import type { JSX } from "preact";
import { RoomCode } from "../../src/protocol/join.ts";
import { roomPath } from "../../src/protocol/lobby.ts";
import { withName } from "../account/naming.tsx";
import { Form } from "../kit/action.tsx";
import { closeDialog, Dialog } from "../kit/dialog.tsx";
import { gameNamed, playableGames } from "./catalogue.ts";

/** A pasted link names its game too. Only its game and code are taken, so it cannot lead off the site. */
function pathFor(typed: string, chosenGame: string, watch: boolean): string {
  const [, linkedGame, linkedCode] = /\/play\/([\w-]+)\?(?:.*&)?room=([^&#]*)/.exec(typed) ?? [];
  const game = linkedGame ?? chosenGame;
  if (!gameNamed(game)) throw new Error(`This server has no game "${game}".`);
  const code = RoomCode.safeParse(linkedCode ?? typed.trim());
  if (!code.success) throw new Error(code.error.issues[0]?.message);
  // Whoever comes first opens the room, and should wait there for the others.
  return `${roomPath({ game, code: code.data }, watch)}${watch ? "" : "&setup=1"}`;
}

export function CodeDialog(): JSX.Element {
  const enter = async (field: (name: string) => string): Promise<void> => {
    const watch = field("watch") !== "";
    const path = pathFor(field("code"), field("game"), watch);
    closeDialog();
    if (watch) location.assign(path);
    else await withName(() => location.assign(path));
  };
  return (
    <Dialog title="Join by code">
      <Form submit="Join" run={enter}>
        <label class="field">
          Room code or link
          <input
            name="code"
            required
            autofocus
            autocapitalize="characters"
            autocomplete="off"
            spellcheck={false}
          />
        </label>
        <label class="field">
          Game
          <select name="game">
            {playableGames().map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <label class="switch">
          <input type="checkbox" name="watch" />
          Only watch
        </label>
      </Form>
    </Dialog>
  );
}
