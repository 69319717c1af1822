import { Fragment, type JSX, render } from "preact";
import { AccountPage } from "./account/account-page.tsx";
import { refreshMe } from "./account/me.ts";
import { gameNamed, loadCatalogue, playableGames } from "./games/catalogue.ts";
import { HomePage } from "./home-page.tsx";
import { Cell, useCell } from "./kit/cell.ts";
import { DialogLayer } from "./kit/dialog.tsx";
import { Fetched } from "./kit/fetched.tsx";
import { Notices } from "./kit/notices.tsx";
import { giveCues } from "./lobby/cues.ts";
import { followLobby } from "./lobby/lobby.ts";
import { sayWhySentBack } from "./lobby/sent-back.ts";
import { ConnectionBar, Tickets } from "./lobby/tickets.tsx";
import { Masthead } from "./masthead.tsx";
import { LeaderboardPage } from "./records/leaderboard-page.tsx";
import { PlayerPage } from "./records/player-page.tsx";
import { Link, PageHeading, path } from "./router.tsx";

/** Counts returns from the browser's history, after which records are out of date. */
const returns = new Cell(0);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) returns.value++;
});

function pageAt(address: string, visit: number): JSX.Element {
  const [, section, part = ""] = address.split("/");
  const game = part ? gameNamed(part) : playableGames()[0];
  if (section === "" || section === "index.html") return <HomePage />;
  if (section === "account") return <AccountPage />;
  if (section === "players") return <PlayerPage key={visit} name={decodeURIComponent(part)} />;
  if (section === "leaderboards" && game) return <LeaderboardPage key={visit} game={game} />;
  return (
    <div class="page empty">
      <PageHeading title="No such game" />
      <Link class="button main" to="/">
        See what there is to play
      </Link>
    </div>
  );
}

function Site(): JSX.Element {
  const [address, visit] = [useCell(path), useCell(returns)];
  return (
    <>
      <div class="skips">
        <a href="#main">Skip to content</a>
        {address === "/" && <a href="#people">Skip to who is online</a>}
        {address === "/" && <a href="#message">Skip to chat</a>}
      </div>
      <Masthead />
      <div class="dock">
        <Notices />
        <ConnectionBar />
        <Tickets />
      </div>
      <main id="main" tabIndex={-1}>
        <Fetched what="the games" from={() => loadCatalogue().then(refreshMe)}>
          {() => <Fragment key={address}>{pageAt(address, visit)}</Fragment>}
        </Fetched>
      </main>
      <DialogLayer />
    </>
  );
}

followLobby();
sayWhySentBack();
giveCues();
render(<Site />, document.body);
