import type { Remains } from "./carving.ts";
import type { Region } from "./region.ts";

type Joint = readonly [Region, Region];

/**
 * Regions that hang together, and the joints between them. Cores hold up whatever is joined to them.
 * An island that never had one floats by its largest part.
 */
export interface Island {
  readonly regions: readonly Region[];
  readonly joints: readonly Joint[];
}

function jointsBetween(some: readonly Region[], others: readonly Region[]): Joint[] {
  return some.flatMap((a) => others.filter((b) => a.meets(b.patch, b.bounds)).map((b): Joint => [a, b]));
}

function partsOf({ regions, joints }: Island): Island[] {
  const groups = new Map(regions.map((region) => [region, [region]]));
  for (const [a, b] of joints) {
    const [kept, merged] = [groups.get(a), groups.get(b)];
    if (!kept || !merged || kept === merged) continue;
    kept.push(...merged);
    for (const region of merged) groups.set(region, kept);
  }
  return [...new Set(groups.values())].map((group) => ({
    regions: regions.filter((region) => groups.get(region) === group),
    joints: joints.filter(([region]) => groups.get(region) === group),
  }));
}

export function islandsOf(regions: readonly Region[]): Island[] {
  const joints = regions.flatMap((region, index) => jointsBetween([region], regions.slice(index + 1)));
  return partsOf({ regions, joints });
}

/** What stays up of an island after a cut, and the regions that fall. */
export function afterCut(island: Island, remains: Remains): { standing: Island[]; fallen: Region[] } {
  if (!island.regions.some((region) => remains.has(region))) return { standing: [island], fallen: [] };
  const left = (region: Region): readonly Region[] => remains.get(region) ?? [region];
  const parts = partsOf({
    regions: island.regions.flatMap(left),
    joints: island.joints.flatMap((joint) =>
      remains.has(joint[0]) || remains.has(joint[1])
        ? jointsBetween(left(joint[0]), left(joint[1]))
        : [joint],
    ),
  });
  const areaOf = ({ regions }: Island): number => regions.reduce((sum, { area }) => sum + area, 0);
  const held = parts.filter(({ regions }) => regions.some(({ piece }) => piece.core));
  const standing = held.length > 0 ? held : [...parts].sort((a, b) => areaOf(b) - areaOf(a)).slice(0, 1);
  return { standing, fallen: parts.flatMap((part) => (standing.includes(part) ? [] : part.regions)) };
}
