import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { GameInfo } from "../../src/protocol/join.ts";
import { withName } from "../account/naming.tsx";
import { Action } from "../kit/action.tsx";
import { useCell } from "../kit/cell.ts";
import { Icon } from "../kit/icon.tsx";
import { Spinner } from "../kit/states.tsx";
import { lobby, picture } from "../lobby/lobby.ts";
import { Cover } from "./cover.tsx";
import { createRoom } from "./match-dialogs.tsx";

export function QuickMatch({ game }: { game: GameInfo }): JSX.Element {
  const isSearching = useCell(picture.yours).search?.game === game.name;
  const toggle = (): Promise<void> =>
    withName(() => lobby.ask(isSearching ? { type: "stopSearch" } : { type: "search", game: game.name }));
  return (
    <Action class={isSearching ? "quick" : "quick main"} icon={isSearching ? "close" : "bolt"} run={toggle}>
      {isSearching ? "Stop searching" : "Quick match"}
    </Action>
  );
}

function Bustle({ game }: { game: string }): JSX.Element | null {
  const there = [...(useCell(picture.people)?.values() ?? [])].filter((person) => person.game === game);
  const searching = there.filter(({ where }) => where === "searching").length;
  if (there.length === 0) return null;
  return (
    <p class="bustle">
      {there.length > searching && <span class="chip live">{there.length - searching} in rooms</span>}
      {searching > 0 && (
        <span class="chip">
          <Spinner />
          {searching} searching
        </span>
      )}
    </p>
  );
}

export function GameCard({ game }: { game: GameInfo }): JSX.Element {
  const id = useId();
  const { min, max } = game.players;
  return (
    <article class="game" aria-labelledby={id}>
      <div class="game-face">
        <Cover game={game} />
        <h3 id={id}>
          <a href={`/play/${game.name}`}>{game.title}</a>
        </h3>
        <span class="seats">
          {min === max ? min : `${min}–${max}`} {max === 1 ? "player" : "players"}
        </span>
        <Bustle game={game.name} />
      </div>
      <p>{game.description}</p>
      <div class="game-actions">
        {max > 1 && <QuickMatch game={game} />}
        <button type="button" onClick={() => createRoom(game)}>
          <Icon name="plus" />
          New room
        </button>
        <a
          class="button"
          href={`/play/${game.name}?offline=1&setup=1`}
          title="Against the computer, or with friends at this screen"
        >
          <Icon name="robot" />
          Play offline
        </a>
      </div>
    </article>
  );
}
