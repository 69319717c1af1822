/** A place in the world, or on the screen in pixels from its top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A corner of a cell, and the site across the side that starts there. The screen's edge has none. */
interface Corner<Site> extends Point {
  readonly across: Site | undefined;
}

/** The convex part of the screen that is nearer to one site than to any other. It runs clockwise. */
export interface Cell<Site> {
  readonly site: Site;
  readonly corners: readonly Corner<Site>[];
}

/** Sites this close have no line between them that rounding would not spin. */
const SAME_PLACE_PIXELS = 1e-3;

/** Cuts off what is nearer to `rival` than to `site`. */
function clip<Site extends Point>(corners: readonly Corner<Site>[], site: Site, rival: Site): Corner<Site>[] {
  const beyond = ({ x, y }: Point): number =>
    (x - (site.x + rival.x) / 2) * (rival.x - site.x) + (y - (site.y + rival.y) / 2) * (rival.y - site.y);
  const kept: Corner<Site>[] = [];
  for (const [index, from] of corners.entries()) {
    const to = corners[(index + 1) % corners.length] ?? from;
    const start = beyond(from);
    const end = beyond(to);
    if (start <= 0) kept.push(from);
    if (start <= 0 === end <= 0) continue;
    const share = start / (start - end);
    kept.push({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      across: start <= 0 ? rival : from.across,
    });
  }
  return kept;
}

/**
 * The Voronoi diagram of `sites` within a screen, by intersecting half-planes: cubic in the number of sites, and
 * untroubled by sites in a line. Of sites in one place, only the first gets a cell.
 */
export function cellsOf<Site extends Point>(
  sites: readonly Site[],
  width: number,
  height: number,
): Cell<Site>[] {
  const distinct: Site[] = [];
  for (const site of sites) {
    if (distinct.every(({ x, y }) => Math.hypot(x - site.x, y - site.y) > SAME_PLACE_PIXELS))
      distinct.push(site);
  }
  return distinct.map((site) => {
    let corners: Corner<Site>[] = [
      { x: 0, y: 0, across: undefined },
      { x: width, y: 0, across: undefined },
      { x: width, y: height, across: undefined },
      { x: 0, y: height, across: undefined },
    ];
    for (const rival of distinct) if (rival !== site) corners = clip(corners, site, rival);
    return { site, corners };
  });
}
