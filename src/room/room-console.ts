import { type ConsoleRequest, encodeMessage } from "../protocol/room-messages.ts";
import { consoleRecord, planLine } from "../sim/console.ts";
import { wordsOf } from "../sim/console-line.ts";
import { messageOf } from "../wire/message-of.ts";
import type { HostMatch } from "./host-match.ts";
import type { Member } from "./member.ts";

const NOT_ALLOWED =
  'That changes the match, so it works only offline, under "trifulca dev", or after "operator TOKEN".';

/** Passes lines from clients' consoles to a match, for those who may change it. */
export class RoomConsole {
  private readonly allows: (token: string | undefined) => boolean;
  /** The last line for each variable, which holds for the room's later matches too. */
  private readonly settings = new Map<string, string>();

  constructor(allows: RoomConsole["allows"] = () => false) {
    this.allows = allows;
  }

  hear({ line, token }: ConsoleRequest, from: Member, match: HostMatch | undefined, nowMs: number): void {
    const answer = (refusal?: string): void =>
      from.session.sendMessage(encodeMessage({ type: "console", line, refusal }));
    if (!this.allows(token)) {
      answer(token === undefined ? NOT_ALLOWED : "That is not this server's operator token.");
      from.offences.add("using the console without the operator's token", nowMs);
    } else if (!match || match.result) answer("No match is being played.");
    else answer(this.pass(line, from.settings.seats[0], match));
  }

  /** Gives a new match the variables that were set in earlier ones, as far as its rules still have them. */
  restore(match: HostMatch): void {
    for (const line of this.settings.values()) this.pass(line, undefined, match);
  }

  private pass(line: string, seat: number | undefined, match: HostMatch): string | undefined {
    const zone = match.zoneOf(seat);
    const { game, world } = zone.simulation;
    try {
      planLine(game, world, line);
    } catch (error) {
      return messageOf(error);
    }
    const [name = ""] = wordsOf(line);
    const isVariable = Object.hasOwn(game.variables?.fields ?? {}, name);
    if (isVariable) this.settings.set(name, line);
    for (const { pending } of isVariable ? match.zones : [zone]) pending.push(consoleRecord(line, seat));
    return undefined;
  }
}
