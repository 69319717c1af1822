import { defineGame, eventManager, hostOnly, Passive, snapshots } from "trifulca";
import { Died, Entered, flatComponents, Landed, noticeVisitors, Position } from "trifulca/flat";
import { bot } from "./bot/bot.ts";
import { Pick, Rules } from "./choices.ts";
import { pressSwitches, releaseAbandoned, workCircuits } from "./circuits.ts";
import { COMPONENTS, MOST_PLAYERS } from "./components.ts";
import { EFFECTS } from "./effects.ts";
import { furnish } from "./furnishing.ts";
import { input } from "./input.ts";
import { load } from "./level/load.ts";
import { join, LIFE_HANDLERS, Revived, SIGHT, watchForFalls } from "./lives.ts";
import { goHome, keepTime, result } from "./referee.ts";
import { move, steerBlocks } from "./running.ts";
import { judgeBalls, judgeBeams, useArms } from "./tag/arms.ts";
import { becomeIt, keepIts, Tagged, Vacancy } from "./tag/it.ts";
import { levelNamed } from "./world.ts";

const ZONE_CAPACITY = 64;
const HYSTERESIS = 2;

export default defineGame({
  name: "blocks",
  title: "Blocks",
  description: "Small rectangles, long jumps. Find the way out alone, or faster on each other's shoulders.",
  players: { min: 1, max: MOST_PLAYERS },
  input,
  options: Rules,
  picks: Pick,
  components: [...flatComponents, Passive, Vacancy, ...COMPONENTS],
  effects: EFFECTS,
  events: [Died, Entered, Landed, Revived, Tagged],
  sync: snapshots({ predict: "own", rewindMs: 500 }),
  position: Position,
  interest: { cellSize: SIGHT / 2, hysteresis: HYSTERESIS },
  load,
  catalogue: ({ levels }) => ({ levels: levels.map(({ name }) => name) }),
  optionsForMap: ({ levels }, path) => ({ level: levels.find(({ map }) => map.path === path)?.name ?? path }),
  zones(content, { level }) {
    const areas = levelNamed(content, level).zones;
    return areas.length > 0 ? { areas, overlap: SIGHT + HYSTERESIS, capacity: ZONE_CAPACITY } : undefined;
  },
  setup: furnish,
  onJoin: join,
  systems: [
    steerBlocks,
    move,
    noticeVisitors,
    watchForFalls,
    eventManager([...LIFE_HANDLERS, goHome]),
    pressSwitches,
    releaseAbandoned,
    workCircuits,
    keepTime,
    useArms,
    judgeBeams,
    judgeBalls,
    keepIts,
    hostOnly(eventManager([becomeIt])),
  ],
  result,
  bot,
});
