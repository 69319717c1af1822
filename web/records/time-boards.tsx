import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { fetchTimes } from "../../src/client/api.ts";
import type { BestTime, Company, TimeTable } from "../../src/protocol/times.ts";
import { stopwatchText } from "../../src/sync/replay/time-text.ts";
import { Fetched } from "../kit/fetched.tsx";
import { Paged } from "../kit/paged.tsx";
import { ago } from "../kit/wording.ts";
import { boardLabel, boardOrder } from "./boards.ts";
import { Players } from "./match-row.tsx";
import { WatchReplay } from "./watch-replay.tsx";

const PAGE = 10;
export const COMPANIES = { alone: "Alone", team: "In a team" };

/** A user has one run in a table. */
const keyOf = ({ users }: BestTime): string => users[0]?.id ?? "";

function Row({ run, isYours }: { run: BestTime; isYours: boolean }): JSX.Element {
  const id = useId();
  const { game, rank, users, players, ticks, endedAtMs, match } = run;
  return (
    <tr class={isYours ? "own" : undefined}>
      <td>{rank}</td>
      <th scope="row" id={id}>
        <Players of={users.map(({ id, name }, seat) => ({ seat, name, userId: id }))} />{" "}
        {isYours && <span class="chip">You</span>}
        <small>
          {players > 1 && `Team of ${players} · `}
          {ago(endedAtMs)}
        </small>
      </th>
      <td>
        <b>{stopwatchText(ticks)}</b>
      </td>
      <td>{match?.hasReplay && <WatchReplay game={game} match={match.id} describedBy={id} />}</td>
    </tr>
  );
}

function Table({ pages, label }: { pages: readonly TimeTable[]; label: string }): JSX.Element {
  const you = pages.at(-1)?.you;
  // A new time may push a run from one page on to the next.
  const runs = new Map(
    [...pages.flatMap(({ times }) => times), ...(you ? [you] : [])].map((run) => [keyOf(run), run]),
  );
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Players</th>
          <th scope="col">Time</th>
          <th scope="col">
            <span class="spoken">Replay</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {[...runs].map(([key, run]) => (
          <Row key={key} run={run} isYours={you !== undefined && key === keyOf(you)} />
        ))}
      </tbody>
    </table>
  );
}

function Runs({ game, board, company }: { game: string; board: string; company: Company }): JSX.Element {
  const page = (after?: string): Promise<TimeTable> =>
    fetchTimes(location.origin, game, board, company, PAGE, after);
  return (
    <>
      <h3>{COMPANIES[company]}</h3>
      <Fetched what="the times" from={page}>
        {(first) =>
          first.total === 0 ? (
            <p class="none">No time yet. The top spot is free.</p>
          ) : (
            <Paged first={first} fetchAfter={page} more="More times">
              {(pages) => <Table pages={pages} label={COMPANIES[company]} />}
            </Paged>
          )
        }
      </Fetched>
    </>
  );
}

export const boardAddress = (game: string, board: string): string =>
  `/leaderboards/${game}?${new URLSearchParams({ board })}`;

/** A game's best times, one board at a time. The address says which. */
export function TimeBoards({ game, boards }: { game: string; boards: readonly string[] }): JSX.Element {
  const ordered = boards.toSorted(boardOrder(game));
  const [wanted, setWanted] = useState(new URLSearchParams(location.search).get("board"));
  const board = ordered.find((each) => each === wanted) ?? ordered[0] ?? "";
  const choose = (next: string): void => {
    history.replaceState(null, "", boardAddress(game, next));
    setWanted(next);
  };
  return (
    <section class="panel times" aria-labelledby="times-title">
      <h2 id="times-title">Best times</h2>
      <div class="boards">
        {ordered.map((each) => (
          <button
            key={each}
            type="button"
            class="small"
            aria-pressed={each === board}
            onClick={() => choose(each)}
          >
            <bdi>{boardLabel(game, each)}</bdi>
          </button>
        ))}
      </div>
      <div key={board}>
        <Runs game={game} board={board} company="alone" />
        <Runs game={game} board={board} company="team" />
      </div>
    </section>
  );
}
