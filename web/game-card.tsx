import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { newRoomCode } from "../src/client/page-settings.ts";
import type { GameInfo } from "../src/protocol/join.ts";

export function GameCard({ game, name }: { game: GameInfo; name: string }): JSX.Element {
  const [code, setCode] = useState("");
  const { min, max } = game.players;
  const enter = (settings: Record<string, string>): void => {
    const query = new URLSearchParams(settings);
    if (name.trim()) query.set("name", name.trim());
    location.assign(`/play/${game.name}?${query}`);
  };

  return (
    <article class="game">
      <header>
        <h2>{game.title}</h2>
        <span>{min === max ? min : `${min}–${max}`} players</span>
      </header>
      {game.description && <p>{game.description}</p>}
      <div class="row">
        <button type="button" class="main" onClick={() => enter({ room: newRoomCode(), setup: "1" })}>
          Play with friends
        </button>
        <button type="button" onClick={() => enter({ offline: "1", setup: "1" })}>
          Play offline
        </button>
        <button type="button" onClick={() => enter({})}>
          Title screen
        </button>
      </div>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          const watches = event.submitter?.getAttribute("name") === "watch";
          enter({ room: code.trim(), ...(watches ? { watch: "1" } : {}) });
        }}
      >
        <input
          aria-label={`Room code for ${game.title}`}
          placeholder="Room code"
          required
          pattern="\s*[\w\-]{1,32}\s*"
          title="Letters, digits, - or _"
          autocapitalize="characters"
          autocomplete="off"
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <button type="submit">Join</button>
        <button type="submit" name="watch">
          Watch
        </button>
      </form>
    </article>
  );
}
