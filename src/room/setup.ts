import { MOST_LOCAL_SEATS } from "../protocol/join.ts";
import type { RoomRequest } from "../protocol/room-messages.ts";
import { type ChoiceForms, type Chosen, choiceForms, RefusedChoice } from "../sim/choice-form.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { Member } from "./member.ts";
import type { Seating } from "./seating.ts";

/** How a room opens. A bad option or pick is thrown. */
export interface Opening {
  /** Whether it waits until every person is ready. Otherwise it starts once it has enough players. */
  readonly gather?: boolean;
  readonly options?: Chosen;
  /** Dealt round the computer players as they are seated. */
  readonly botPicks?: readonly Chosen[];
  /** For a room that nobody else can join: computers fill the seats that the game needs. */
  readonly alone?: boolean;
  /** For a room made for certain people: it does not start while one of them is loading or away. */
  readonly awaitsAll?: boolean;
}

/** Once one client is ready and nothing has changed for this long, the match starts without the others' word. */
const IDLE_MS = 60_000;
const COUNTDOWN_SECONDS = 20;

/** What a room settles before a match: options, picks, who plays and who is ready. */
export class Setup {
  forms: ChoiceForms;
  options: Chosen;
  gathering: boolean;
  startsInSeconds: number | undefined;
  private readonly seating: Seating;
  private readonly fewest: number;
  private readonly alone: boolean;
  private readonly awaitsAll: boolean;
  private botPicks: readonly Chosen[];
  private startsAtMs: number | undefined;

  constructor(loaded: LoadedGame, seating: Seating, opening: Opening) {
    this.forms = choiceForms(loaded);
    this.seating = seating;
    this.fewest = loaded.game.players.min;
    this.gathering = opening.gather ?? false;
    this.alone = opening.alone ?? false;
    this.awaitsAll = opening.awaitsAll ?? false;
    this.options = this.forms.options.parse(opening.options);
    this.botPicks = (opening.botPicks ?? []).map((picks) => this.forms.picks.parse(picks));
  }

  /** The options as another version of the game would have them. What it no longer offers takes its default. */
  optionsUnder(loaded: LoadedGame): Chosen {
    return choiceForms(loaded).options.salvage(this.options);
  }

  /** Changes to that version, keeping the options and picks that it still offers. */
  reload(loaded: LoadedGame): void {
    const forms = choiceForms(loaded);
    this.forms = forms;
    this.options = this.optionsUnder(loaded);
    this.botPicks = this.botPicks.map((picks) => forms.picks.salvage(picks));
    for (const occupant of this.seating.taken) occupant.picks = forms.picks.salvage(occupant.picks);
  }

  /** Seats a computer player, and returns whether there was room. */
  addBot(picks?: Chosen): boolean {
    const { seating, botPicks } = this;
    const seat = seating.firstEmpty;
    if (seat === undefined) return false;
    seating.fill(
      seat,
      "Computer",
      this.forms.picks.parse(picks, botPicks[seating.botCount % botPicks.length]),
    );
    return true;
  }

  /** Likewise, for as long as the room stays out of set-up. */
  addStandIn(): boolean {
    const seat = this.seating.firstEmpty ?? -1;
    const added = this.addBot() && this.seating.at(seat);
    if (added) added.standsIn = true;
    return Boolean(added);
  }

  /** Does what a member asks, if it is theirs to ask. Call it only while there is no match. */
  grant(request: RoomRequest, member: Member, leads: boolean): void {
    try {
      this.apply(request, member, leads);
    } catch (error) {
      if (!(error instanceof RefusedChoice)) throw error;
    }
  }

  /** Gives those who are not ready their whole time again. */
  stir(): void {
    this.startsAtMs = undefined;
    this.startsInSeconds = undefined;
  }

  /** Makes the room gather, with nobody ready. */
  reopen(): void {
    this.gathering = true;
    for (const occupant of this.seating.taken) {
      occupant.ready = false;
      if (occupant.standsIn) this.seating.empty(occupant.seat);
    }
    this.stir();
  }

  /** Whether the match should start now. `present` are the connected members who have a say. */
  isSettled(present: readonly Member[], nowMs: number): boolean {
    const { taken } = this.seating;
    const here = taken.filter(({ member }) => member?.connected ?? true).length;
    if (this.awaitsAll && here < taken.length) return false;
    const isEnough = this.alone || here >= this.fewest;
    if (!this.gathering) return present.length > 0 && isEnough;

    const awaited = new Set(
      taken.filter(({ member, ready }) => member && !ready).map(({ member }) => member),
    );
    const someoneWaits = present.some((member) => !awaited.has(member));
    if (!someoneWaits || awaited.size === 0) {
      this.stir();
      return someoneWaits && isEnough;
    }
    this.startsAtMs ??= nowMs + IDLE_MS;
    const seconds = Math.max(0, Math.ceil((this.startsAtMs - nowMs) / 1000));
    this.startsInSeconds = seconds <= COUNTDOWN_SECONDS ? seconds : undefined;
    return seconds === 0;
  }

  private apply(request: RoomRequest, member: Member, leads: boolean): void {
    const { seating, forms } = this;
    if (request.type === "addSeat") this.addSeat(member);
    else if (request.type === "addBot" && leads) this.addBot(request.picks);
    else if (request.type === "options" && leads) this.setOptions(request.options, member);
    if (!("seat" in request)) return;

    const occupant = seating.at(request.seat);
    if (!occupant || !(occupant.member ? occupant.member === member : leads)) return;
    if (request.type === "pick") occupant.picks = forms.picks.parse(request.picks, occupant.picks);
    else if (request.type === "ready") occupant.ready = request.ready;
    else if (!occupant.member || member.settings.seats.length > 1) {
      seating.empty(request.seat);
      member.reseat(member.settings.seats.filter((seat) => seat !== request.seat));
    }
  }

  private setOptions(given: Chosen, leader: Member): void {
    const before = this.options;
    this.options = this.forms.options.parse(given, before);
    if (Object.keys(before).every((key) => before[key] === this.options[key])) return;
    for (const occupant of this.seating.taken) if (occupant.member !== leader) occupant.ready = false;
  }

  private addSeat(member: Member): void {
    const { seats } = member.settings;
    const first = this.seating.at(seats[0] ?? -1);
    const [seat] = this.seating.findForPeople(1) ?? [];
    if (!first || seat === undefined || seats.length >= MOST_LOCAL_SEATS) return;
    this.seating.empty(seat);
    this.seating.fill(seat, first.wantedName, this.forms.picks.defaults, member);
    member.reseat([...seats, seat]);
  }
}
