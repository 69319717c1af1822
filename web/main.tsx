import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchGames } from "../src/client/api.ts";
import { rememberedName, rememberName } from "../src/client/storage.ts";
import type { GameInfo } from "../src/protocol/join.ts";
import { LONGEST_NAME } from "../src/wire/room-limits.ts";
import { GameCard } from "./game-card.tsx";
import mark from "./mark.svg";
import { Nearby } from "./nearby.tsx";

function Lobby(): JSX.Element {
  const [name, setName] = useState(rememberedName);
  const [games, setGames] = useState<GameInfo[]>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    fetchGames(location.origin).then(setGames, (error: Error) => setFailure(error.message));
  }, []);

  return (
    <main>
      <h1>
        <img src={mark} alt="" width="48" height="48" />
        Trifulca
      </h1>
      <p class="lead">Pick a game, send a link, and play. There is nothing to install.</p>
      <label>
        Your name
        <input
          value={name}
          maxLength={LONGEST_NAME}
          placeholder="Player"
          autocomplete="username"
          onInput={({ currentTarget }) => {
            setName(currentTarget.value);
            rememberName(currentTarget.value);
          }}
        />
      </label>
      {failure && <p role="alert">{failure}</p>}
      {!failure && !games && <progress aria-label="Loading the games" />}
      {games
        ?.filter(({ playable }) => playable)
        .map((game) => (
          <GameCard key={game.name} game={game} name={name} />
        ))}
      <Nearby />
    </main>
  );
}

render(<Lobby />, document.body);
