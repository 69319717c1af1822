import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MatchPage, PlayerRecord, Standing } from "../../src/protocol/records.ts";
import { me } from "../account/me.ts";
import { fetchHistory, fetchPlayer } from "../api.ts";
import { gameNamed, titleOf } from "../games/catalogue.ts";
import { Cover } from "../games/cover.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { Fetched } from "../kit/fetched.tsx";
import { Paged } from "../kit/paged.tsx";
import { Empty } from "../kit/states.tsx";
import { day } from "../kit/wording.ts";
import { picture } from "../lobby/lobby.ts";
import { Approach, whereabouts } from "../lobby/person.tsx";
import { Link, PageHeading } from "../router.tsx";
import { MatchRow } from "./match-row.tsx";
import { TimesCard } from "./times-card.tsx";

function StandingCard({ standing }: { standing: Standing }): JSX.Element {
  const { game, rating, rank, ratedMatches, wins, losses, draws, abandoned } = standing;
  const info = gameNamed(game);
  const tallies = [
    { label: "Wins", kind: "win", count: wins },
    { label: "Losses", kind: "loss", count: losses },
    { label: "Draws", kind: "draw", count: draws },
    { label: "Abandoned", kind: "abandoned", count: abandoned },
  ];
  return (
    <section class="panel standing" aria-label={titleOf(game)}>
      <header>
        {info && <Cover game={info} />}
        <div class="lines">
          <h2>{titleOf(game)}</h2>
          <small>{rank && info ? <Link to={`/leaderboards/${game}`}>Rank {rank}</Link> : "Not ranked"}</small>
        </div>
        {ratedMatches > 0 && (
          <p class="rating">
            <small>Rating</small> <b>{rating}</b>
          </p>
        )}
      </header>
      <div class="shares" aria-hidden="true">
        {tallies.map(
          ({ kind, count }) => count > 0 && <span key={kind} class={kind} style={{ flexGrow: count }} />,
        )}
      </div>
      <dl>
        {tallies.map(({ label, kind, count }) => (
          <div key={kind} class={kind}>
            <dt>{label}</dt>
            <dd>{count}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** A game in which they have times and no rating has no wins and losses to speak of. */
function Cards({ standings, bestTimes }: PlayerRecord): JSX.Element {
  const timed = [...new Set(bestTimes.map(({ game }) => game))].sort();
  const tallied = standings.filter(({ game, ratedMatches }) => ratedMatches > 0 || !timed.includes(game));
  return (
    <div class="boxes">
      {tallied.map((standing) => (
        <StandingCard key={standing.game} standing={standing} />
      ))}
      {timed.map((game) => (
        <TimesCard key={`times ${game}`} game={game} times={bestTimes.filter((run) => run.game === game)} />
      ))}
    </div>
  );
}

function History({ user, standings }: PlayerRecord): JSX.Element {
  const [game, setGame] = useState("");
  const list = (pages: readonly MatchPage[]): JSX.Element => {
    const matches = pages.flatMap((page) => page.matches);
    if (matches.length > 0) {
      return (
        <ul class="rows">
          {matches.map((match) => (
            <MatchRow key={match.id} match={match} of={user.id} />
          ))}
        </ul>
      );
    }
    if (user.id !== me.value?.id) return <Empty icon="play" title="No public matches yet" />;
    return (
      <Empty icon="play" title="No matches yet">
        Each one that you play online is kept here, with its replay.
        <Link class="button main" to="/">
          Find a match
        </Link>
      </Empty>
    );
  };
  return (
    <section class="history" aria-labelledby="history-title">
      <header>
        <h2 id="history-title">History</h2>
        {standings.length > 1 && (
          <select
            aria-label="Game"
            value={game}
            onChange={({ currentTarget }) => setGame(currentTarget.value)}
          >
            <option value="">All games</option>
            {standings.map(({ game }) => (
              <option key={game} value={game}>
                {titleOf(game)}
              </option>
            ))}
          </select>
        )}
      </header>
      <div class="panel">
        <Fetched key={game} what="matches" from={() => fetchHistory(user.name, game)}>
          {(first) => (
            <Paged
              first={first}
              fetchAfter={(next) => fetchHistory(user.name, game, next)}
              more="Older matches"
            >
              {list}
            </Paged>
          )}
        </Fetched>
      </div>
    </section>
  );
}

function Banner({ user, sinceMs }: PlayerRecord): JSX.Element {
  const person = useCell(picture.people)?.get(user.id);
  return (
    <header class="banner">
      <span class={`presence ${person?.where ?? "offline"}`}>
        <Avatar name={user.name} />
      </span>
      <div>
        <PageHeading title={user.name}>
          <bdi>{user.name}</bdi>
        </PageHeading>
        <p>
          {whereabouts(person)} · {user.guest ? "Guest" : "Here"} since {day(sinceMs)}
        </p>
      </div>
      {person && <Approach person={person} class="main" />}
      {user.guest && user.id === me.value?.id && (
        <Link class="button" to="/account">
          Keep this record
        </Link>
      )}
    </header>
  );
}

export function PlayerPage({ name }: { name: string }): JSX.Element {
  return (
    <div class="page narrow">
      <Fetched
        what="the record"
        from={() => fetchPlayer(name)}
        failure={<PageHeading title="No record to show" />}
      >
        {(record) => (
          <>
            <Banner {...record} />
            {record.standings.length > 0 && <Cards {...record} />}
            <History {...record} />
          </>
        )}
      </Fetched>
    </div>
  );
}
