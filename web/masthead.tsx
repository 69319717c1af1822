import type { JSX } from "preact";
import { me } from "./account/me.ts";
import { Avatar } from "./kit/avatar.tsx";
import { useCell } from "./kit/cell.ts";
import { Icon } from "./kit/icon.tsx";
import mark from "./mark.svg";
import { Link, path, playerAddress } from "./router.tsx";

const LETTERS = [
  "M0 2h14M7 2v16",
  "M21 18V2h7l4 3v3l-4 3h-7m6 0l5 7",
  "M40 2v16",
  "M48 18V2h11M48 11h8",
  "M66 2v12l3 4h6l3-4V2",
  "M86 2v16h10",
  "M114 2h-8l-4 4v8l4 4h8",
  "M121 18l7-16 7 16h-7",
].join("");

export function Masthead(): JSX.Element {
  const [user, here] = [useCell(me), useCell(path)];
  return (
    <header class="masthead">
      <Link class="brand" to="/" label="Trifulca">
        <img src={mark} alt="" width="38" height="38" />
        <svg viewBox="-7 -1 146 22" aria-hidden="true">
          <path d={LETTERS} transform="skewX(-10)" />
        </svg>
      </Link>
      <nav aria-label="Site">
        <Link to="/" current={here === "/"}>
          <Icon name="play" />
          Play
        </Link>
        <Link to="/leaderboards" current={here.startsWith("/leaderboards")}>
          <Icon name="cup" />
          Leaderboards
        </Link>
        <Link to="/account" current={here === "/account"}>
          <Icon name="person" />
          {user ? "Account" : "Sign in"}
        </Link>
      </nav>
      {user && (
        <Link
          class="self"
          to={playerAddress(user.name)}
          label={`${user.name}: your record`}
          current={here === playerAddress(user.name)}
        >
          <Avatar name={user.name} />
          <bdi>{user.name}</bdi>
        </Link>
      )}
    </header>
  );
}
