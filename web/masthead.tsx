import type { JSX } from "preact";
import { me } from "./account/me.ts";
import { Brand } from "./brand.tsx";
import { Avatar } from "./kit/avatar.tsx";
import { useCell } from "./kit/cell.ts";
import { Icon } from "./kit/icon.tsx";
import { Link, path, playerAddress } from "./router.tsx";

export function Masthead(): JSX.Element {
  const [user, here] = [useCell(me), useCell(path)];
  return (
    <header class="masthead">
      <Link class="brand" to="/" label="Trifulca">
        <Brand />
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
