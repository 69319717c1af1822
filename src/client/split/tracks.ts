import type { Point } from "./cells.ts";
import { distance, Track } from "./track.ts";

/** Someone whom the screen follows. `id` is any number that stays theirs, such as a seat. */
export interface SplitPlayer extends Point {
  readonly id: number;
}

/** Anything faster is a teleport. Short frames count as this long, for games that move only once a tick. */
const MOST_RADII_PER_SECOND = 30;
const LEAST_FRAME_SECONDS = 1 / 60;

function nearest(tracks: readonly Track[], to: Point): Track | undefined {
  let best: Track | undefined;
  for (const track of tracks) if (!best || distance(track, to) < distance(best, to)) best = track;
  return best;
}

/**
 * Keeps a track for each player. A newcomer's buds from the nearest track and a leaver's melts into it, so that
 * coming and going are only a split and a merge.
 */
export class Tracks {
  /** Oldest first. */
  all: Track[] = [];
  private readonly radius: number;

  constructor(radius: number) {
    this.radius = radius;
  }

  /** Starts again, with every track at rest on its player. */
  cut(players: readonly SplitPlayer[]): void {
    this.all = players.map((player) => new Track(player.id, player, player));
  }

  /** `home` is where tracks come from and go to when there is no other. It must be the same object each time. */
  follow(players: readonly SplitPlayer[], home: Point, seconds: number): void {
    const { radius } = this;
    const longestStep = MOST_RADII_PER_SECOND * radius * Math.max(seconds, LEAST_FRAME_SECONDS);
    for (const track of this.all) if (!players.some(({ id }) => id === track.id)) track.id = undefined;
    const living = players.map((player) => {
      const track = this.all.find(({ id }) => id === player.id) ?? this.bud(player, home);
      if (distance(track.goal, player) > longestStep) track.divert(player);
      return { track, player };
    });
    const heirs = living.map(({ track }) => track);
    for (const track of this.all) {
      if (track.id !== undefined || heirs.some((heir) => heir === track.heir)) continue;
      const heir = nearest(heirs, track) ?? home;
      if (heir !== track.heir) track.divert(heir);
      track.heir = heir;
    }
    for (const { track, player } of living) track.follow(player, radius, seconds);
    for (const track of this.all) if (track.heir) track.follow(track.heir, radius, seconds);
    this.all = this.all.filter((track) => !track.hasEnded(radius));
  }

  private bud(player: SplitPlayer, home: Point): Track {
    const parent = nearest(this.all, player);
    const track = new Track(player.id, parent ?? home, parent?.anchor ?? home);
    track.divert(player);
    this.all.push(track);
    return track;
  }
}
