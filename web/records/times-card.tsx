import type { JSX } from "preact";
import { type BestTime, Company, companyOf } from "../../src/protocol/times.ts";
import { stopwatchText } from "../../src/sync/replay/time-text.ts";
import { gameNamed, titleOf } from "../games/catalogue.ts";
import { Cover } from "../games/cover.tsx";
import { Link } from "../router.tsx";
import { boardLabel, boardOrder } from "./boards.ts";
import { boardAddress, COMPANIES } from "./time-boards.tsx";

function Time({ run }: { run: BestTime | undefined }): JSX.Element {
  if (!run) return <small>–</small>;
  const { game, ticks, rank, players, match } = run;
  const time = <b>{stopwatchText(ticks)}</b>;
  return (
    <>
      {match?.hasReplay && gameNamed(game)?.playable ? (
        <a href={`/play/${game}?replay=${match.id}`} title="Watch the replay">
          {time}
        </a>
      ) : (
        time
      )}
      <small>
        {players > 1 && `${players}\u00a0players · `}Rank&nbsp;{rank}
      </small>
    </>
  );
}

/** One player's best times in one game. */
export function TimesCard({ game, times }: { game: string; times: readonly BestTime[] }): JSX.Element {
  const info = gameNamed(game);
  const boards = [...new Set(times.map(({ board }) => board))].sort(boardOrder(game));
  return (
    <section class="panel standing own-times" aria-label={`Best times in ${titleOf(game)}`}>
      <header>
        {info && <Cover game={info} />}
        <div class="lines">
          <h2>{titleOf(game)}</h2>
          <small>Best times</small>
        </div>
      </header>
      <table>
        <thead>
          <tr>
            <td />
            {Company.options.map((company) => (
              <th key={company} scope="col">
                {COMPANIES[company]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {boards.map((board) => (
            <tr key={board}>
              <th scope="row">
                {info ? <Link to={boardAddress(game, board)}>{boardLabel(game, board)}</Link> : board}
              </th>
              {Company.options.map((company) => (
                <td key={company}>
                  <Time run={times.find((run) => run.board === board && companyOf(run) === company)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
