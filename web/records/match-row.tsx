import { Fragment, type JSX } from "preact";
import { useId } from "preact/hooks";
import type { MatchPlayer, MatchRecord } from "../../src/protocol/records.ts";
import { stopwatchText } from "../../src/sync/replay/time-text.ts";
import { titleOf } from "../games/catalogue.ts";
import { Icon } from "../kit/icon.tsx";
import { ago, clock } from "../kit/wording.ts";
import { Link, playerAddress } from "../router.tsx";
import { boardLabel } from "./boards.ts";
import { WatchReplay } from "./watch-replay.tsx";

const OUTCOMES = { win: "Won", loss: "Lost", draw: "Draw", abandoned: "Abandoned" };
const MOST_NAMED = 4;

type Named = Pick<MatchPlayer, "seat" | "name" | "userId">;

export function Players({ of }: { of: readonly Named[] }): JSX.Element {
  return (
    <>
      {of.slice(0, MOST_NAMED).map(({ seat, name, userId }, at) => (
        <Fragment key={seat}>
          {at > 0 && ", "}
          {name === null ? (
            "a deleted player"
          ) : userId ? (
            <Link to={playerAddress(name)}>
              <bdi>{name}</bdi>
            </Link>
          ) : (
            <bdi>{name}</bdi>
          )}
        </Fragment>
      ))}
      {of.length > MOST_NAMED && ` and ${of.length - MOST_NAMED} more`}
    </>
  );
}

function Story({ match, own }: { match: MatchRecord; own: MatchPlayer | undefined }): JSX.Element {
  const others = match.players.filter((player) => player !== own);
  if (own)
    return (
      <>
        {titleOf(match.game)}
        {others.length > 0 && " with "}
        <Players of={others} />
      </>
    );
  const winners = others.filter(({ outcome }) => outcome === "win");
  const losers = others.filter(({ outcome }) => outcome !== "win");
  if (match.together && winners.length > 0)
    return (
      <>
        <Players of={winners} /> finished
      </>
    );
  if (winners.length > 0 && losers.length > 0)
    return (
      <>
        <Players of={winners} /> beat <Players of={losers} />
      </>
    );
  return (
    <>
      <Players of={others} /> {!match.finished ? "stopped early" : winners.length > 0 ? "won" : "played"}
    </>
  );
}

/** Nobody wins or loses against those on their own side, or with nobody else there. */
function verdict({ together, players }: MatchRecord, { outcome, forfeited }: MatchPlayer): [string, string] {
  if (forfeited && (together || players.every((each) => each.forfeited))) return ["Left", "abandoned"];
  return together && outcome === "win" ? ["Finished", "win together"] : [OUTCOMES[outcome], outcome];
}

/** One match, as it went for the user with the id `of`, or else for an onlooker. */
export function MatchRow({ match, of }: { match: MatchRecord; of?: string }): JSX.Element {
  const id = useId();
  const own = match.players.find(({ userId }) => of !== undefined && userId === of);
  const change = own?.ratingChange;
  const [word, tint] = own ? verdict(match, own) : [];
  const { time } = match;
  const facts = [
    time && `${boardLabel(match.game, time.board)} in ${stopwatchText(time.ticks)}`,
    ago(match.endedAtMs),
    !time && `lasted ${clock(match.durationMs / 1000)}`,
    !match.together &&
      own?.place &&
      match.players.length > 2 &&
      `place ${own.place} of ${match.players.length}`,
    own?.forfeited && word !== "Left" && "left early",
    match.private && "private",
    match.replayBytes === undefined && "no replay",
  ];
  return (
    <li class="match">
      {own && (
        <span class={`outcome ${tint}`}>
          <b>{word}</b>
          {change !== undefined && (
            <small>
              <span class="spoken">rating </span>
              {change < 0 ? `−${-change}` : `+${change}`}
            </small>
          )}
        </span>
      )}
      <div class="lines" id={id}>
        <b>
          <Story match={match} own={own} />
        </b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
      {match.replayBytes !== undefined && (
        <div class="row">
          <WatchReplay game={match.game} match={match.id} describedBy={id} />
          <a
            class="button small quiet square"
            href={`/api/matches/${match.id}/replay`}
            download
            aria-label="Download the replay"
            title={`Download the replay (${Math.ceil(match.replayBytes / 1000)} kB)`}
            aria-describedby={id}
          >
            <Icon name="download" />
          </a>
        </div>
      )}
    </li>
  );
}
