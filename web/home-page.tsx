import type { JSX } from "preact";
import { me } from "./account/me.ts";
import { NameForm } from "./account/naming.tsx";
import { playableGames } from "./games/catalogue.ts";
import { GameCard } from "./games/game-card.tsx";
import { Nearby } from "./games/nearby.tsx";
import { Avatar } from "./kit/avatar.tsx";
import { useCell } from "./kit/cell.ts";
import { Empty } from "./kit/states.tsx";
import { counted } from "./kit/wording.ts";
import { Chat } from "./lobby/chat.tsx";
import { picture } from "./lobby/lobby.ts";
import { People } from "./lobby/people.tsx";
import { Rooms } from "./lobby/rooms.tsx";
import { focusHeading, Link, PageHeading } from "./router.tsx";

/** On a narrow screen the list of people is far down the page, so this leads there. */
function Crowd(): JSX.Element | null {
  const people = [...(useCell(picture.people)?.values() ?? [])];
  if (people.length === 0) return null;
  return (
    <a class="crowd" href="#people">
      {people.slice(0, 5).map(({ id, name }) => (
        <Avatar key={id} name={name} />
      ))}
      {counted(people.length, "player")} online
    </a>
  );
}

function Welcome(): JSX.Element {
  const user = useCell(me);
  return (
    <header class={user ? "welcome" : "welcome visitor"}>
      <div>
        <PageHeading>
          {user ? (
            <>
              Your move, <bdi>{user.name}</bdi>
            </>
          ) : (
            <>
              Pick a name. <em>Pick a fight.</em>
            </>
          )}
        </PageHeading>
        <p>
          {user
            ? "Find a match, open a room, or invite someone who is online."
            : "Play together, right in the browser, with no sign-up and nothing to install."}
          {user?.guest && (
            <>
              {" "}
              <Link to="/account">Keep this name</Link>
            </>
          )}
        </p>
        <Crowd />
      </div>
      {!user && <NameForm submit="Let's play" onNamed={focusHeading} />}
    </header>
  );
}

export function HomePage(): JSX.Element {
  const games = playableGames();
  return (
    <div class="page home">
      <Welcome />
      <section class="games" aria-labelledby="games-title">
        <h2 id="games-title" class="spoken">
          Games
        </h2>
        {games.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
        {games.length === 0 && <Empty icon="play" title="This server has no game to play in a browser" />}
      </section>
      <div class="company">
        <People />
        <Chat />
      </div>
      <div class="places">
        <Rooms />
        <Nearby />
      </div>
    </div>
  );
}
