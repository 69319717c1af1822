import type { JSX } from "preact";
import type { GameInfo } from "../../src/protocol/join.ts";
import type { Leader, Leaderboard } from "../../src/protocol/records.ts";
import { fetchBoards, fetchLatestMatches, fetchLeaderboard } from "../api.ts";
import { playableGames } from "../games/catalogue.ts";
import { Cover } from "../games/cover.tsx";
import { QuickMatch } from "../games/game-card.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { Fetched } from "../kit/fetched.tsx";
import { Paged } from "../kit/paged.tsx";
import { Empty } from "../kit/states.tsx";
import { counted } from "../kit/wording.ts";
import { Link, PageHeading, playerAddress } from "../router.tsx";
import { MatchRow } from "./match-row.tsx";
import { TimeBoards } from "./time-boards.tsx";

/** It repeats the table's first rows, so a screen reader is spared it. */
function Podium({ leaders }: { leaders: readonly Leader[] }): JSX.Element {
  return (
    <div class="podium" aria-hidden="true">
      {leaders.slice(0, 3).map(({ user, rank, rating }) => (
        <div key={user.id} class={`rank-${rank}`}>
          <Avatar name={user.name} />
          <b>
            <bdi>{user.name}</bdi>
          </b>
          <small>{rating}</small>
          <span class="step">{rank}</span>
        </div>
      ))}
    </div>
  );
}

function Row({ leader, isYou }: { leader: Leader; isYou: boolean }): JSX.Element {
  const { rank, user, rating, wins, losses, draws } = leader;
  return (
    <tr class={isYou ? "own" : undefined}>
      <td>{rank}</td>
      <th scope="row">
        <Link to={playerAddress(user.name)}>
          <Avatar name={user.name} />
          <bdi>{user.name}</bdi>
          {isYou && <span class="chip">You</span>}
        </Link>
      </th>
      <td>
        <b>{rating}</b>
      </td>
      <td>{wins}</td>
      <td class="roomy">{losses}</td>
      <td class="roomy">{draws}</td>
    </tr>
  );
}

function Table({ pages }: { pages: readonly Leaderboard[] }): JSX.Element {
  const { you, total = 0 } = pages.at(-1) ?? {};
  // Ratings move between one page and the next, so somebody may be on both.
  const leaders = new Map(
    [...pages.flatMap((page) => page.leaders), ...(you ? [you] : [])].map((leader) => [
      leader.user.id,
      leader,
    ]),
  );
  return (
    <table>
      <caption>{counted(total, "rated player")}</caption>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Player</th>
          <th scope="col">Rating</th>
          <th scope="col">Won</th>
          <th scope="col" class="roomy">
            Lost
          </th>
          <th scope="col" class="roomy">
            Drawn
          </th>
        </tr>
      </thead>
      <tbody>
        {[...leaders].map(([id, leader]) => (
          <Row key={id} leader={leader} isYou={id === you?.user.id} />
        ))}
      </tbody>
    </table>
  );
}

function Board({ game, first }: { game: GameInfo; first: Leaderboard }): JSX.Element {
  if (first.total === 0) {
    return (
      <Empty icon="cup" title="The top spot is free">
        {game.players.min > 1
          ? "Finish one match against another person, and you are on the board."
          : "Nobody has a best time or a rating yet. Only matches that are played online count."}
        <QuickMatch game={game} />
      </Empty>
    );
  }
  return (
    <>
      <Podium leaders={first.leaders} />
      <Paged first={first} fetchAfter={(next) => fetchLeaderboard(game.name, next)} more="More players">
        {(pages) => <Table pages={pages} />}
      </Paged>
    </>
  );
}

export function LeaderboardPage({ game }: { game: GameInfo }): JSX.Element {
  return (
    <div class="page">
      <header class="heading">
        <PageHeading title={`${game.title} leaderboard`} />
        <nav class="tabs" aria-label="Games">
          {playableGames().map((each) => (
            <Link key={each.name} to={`/leaderboards/${each.name}`} current={each === game}>
              <Cover game={each} />
              {each.title}
            </Link>
          ))}
        </nav>
      </header>
      <div class="ranking">
        <div class="tables">
          <Fetched
            what="the leaderboard"
            from={() => Promise.all([fetchLeaderboard(game.name), fetchBoards(game.name)])}
          >
            {([first, boards]) => (
              <>
                {(first.total > 0 || boards.length === 0) && (
                  <section class="panel" aria-label="Ranking">
                    <Board game={game} first={first} />
                  </section>
                )}
                {boards.length > 0 && <TimeBoards game={game.name} boards={boards} />}
              </>
            )}
          </Fetched>
        </div>
        <section class="panel latest" aria-labelledby="latest-title">
          <h2 id="latest-title">Latest matches</h2>
          <Fetched what="matches" from={() => fetchLatestMatches(game.name)}>
            {({ matches }) =>
              matches.length === 0 ? (
                <Empty icon="play" title="None yet">
                  Public matches show here, with their replays.
                </Empty>
              ) : (
                <ul class="rows">
                  {matches.map((match) => (
                    <MatchRow key={match.id} match={match} />
                  ))}
                </ul>
              )
            }
          </Fetched>
        </section>
      </div>
    </div>
  );
}
