import type { JSX } from "preact";
import { gameNamed } from "../games/catalogue.ts";
import { Icon } from "../kit/icon.tsx";

interface WatchProps {
  readonly game: string;
  readonly match: string;
  /** The id of the element that says which match it is. */
  readonly describedBy: string;
}

/** Nothing, for a game that has no page to watch it on. */
export function WatchReplay({ game, match, describedBy }: WatchProps): JSX.Element | null {
  if (!gameNamed(game)?.playable) return null;
  return (
    <a
      class="button small watch"
      href={`/play/${game}?replay=${match}`}
      aria-label="Watch the replay"
      aria-describedby={describedBy}
    >
      <Icon name="play" />
      <span class="roomy">Watch</span>
    </a>
  );
}
