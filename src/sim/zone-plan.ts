import { int } from "../wire/number-fields.ts";
import { string } from "../wire/string-field.ts";
import { declareComponent } from "./component.ts";

const MOST_ZONES = 64;
const LONGEST_ZONE_NAME = 64;

/** A rectangle of the map, which one zone runs. */
export interface ZoneArea {
  readonly name: string;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

/** How a match is divided into zones, each a world of its own. */
export interface ZonePlan {
  /** A player who joins goes to the first that has space. */
  readonly areas: readonly ZoneArea[];
  /** How far past its border a zone mirrors what its neighbours run. Make it as far as a player sees. */
  readonly overlap: number;
  /** The most players in one zone. Those who walk into a full one stay in their own until there is space. */
  readonly capacity?: number;
}

/** On the root: which zone a world is. */
export const ZoneName = declareComponent(
  "$zone",
  { name: string(LONGEST_ZONE_NAME), index: int(0, MOST_ZONES - 1) },
  "all",
);

export function checkZonePlan({ areas, overlap, capacity = 1 }: ZonePlan): void {
  const refuse = (problem: string): never => {
    throw new Error(`zones: ${problem}`);
  };
  if (areas.length < 1 || areas.length > MOST_ZONES)
    refuse(`there must be 1 to ${MOST_ZONES} areas, not ${areas.length}`);
  if (!(overlap > 0)) refuse(`overlap must be above 0, not ${overlap}`);
  if (!(Number.isInteger(capacity) && capacity >= 1))
    refuse(`capacity must be a whole number from 1, not ${capacity}`);
  for (const [index, { name, left, bottom, right, top }] of areas.entries()) {
    if (name === "" || name.length > LONGEST_ZONE_NAME)
      refuse(`area ${index} needs a name of 1 to ${LONGEST_ZONE_NAME} characters`);
    if (areas.findIndex((other) => other.name === name) !== index) refuse(`two areas are named "${name}"`);
    if (!(left < right && bottom < top)) refuse(`area "${name}" needs left < right and bottom < top`);
  }
}
