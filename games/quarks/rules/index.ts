import { defineGame, lockstep } from "trifulca";
import { Pick, Rules } from "./choices.ts";
import { Emote, Place, Point, Resign } from "./commands.ts";
import { Ending, LastMove, Misses, Mood, Position, Turn, Vacancy } from "./components.ts";
import { computer } from "./computer/computer.ts";
import { Pointer, Pointers, relayPointers } from "./pointers.ts";
import { endVacancy, keepTime, result, seatPlayer, setUp, unseatPlayer, wakeTick } from "./referee.ts";

export default defineGame({
  name: "quarks",
  title: "Quarks",
  description: "Overload a cell, set off a chain reaction, and take the board. Turn by turn, for two.",
  players: { min: 2, max: 2 },
  input: {},
  options: Rules,
  picks: Pick,
  components: [Position, Turn, LastMove, Ending, Vacancy, Misses, Mood],
  commands: [Place, Point, Emote, Resign],
  messages: [Pointer, Pointers],
  sync: lockstep({ rate: "turns" }),
  setup: setUp,
  onJoin: seatPlayer,
  onLeave: unseatPlayer,
  systems: [endVacancy, keepTime],
  wakeTick,
  result,
  bot: computer,
  host: relayPointers,
});
