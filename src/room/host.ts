import type { RoomRequest, RoomStatus, SharedStatus } from "../protocol/room-messages.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import type { MatchSeed } from "../sim/simulation.ts";
import type { Fields } from "../wire/field.ts";
import { messageSender } from "./game-messages.ts";
import { HostMatch, type MatchHooks } from "./host-match.ts";
import { LatencyBalance } from "./latency-balance.ts";
import { Member } from "./member.ts";
import { RematchVote } from "./rematch-vote.ts";
import { RoomChat } from "./room-chat.ts";
import { RoomConsole } from "./room-console.ts";
import { Seating } from "./seating.ts";
import { type Opening, Setup } from "./setup.ts";
import { type Reloaded, successorOf } from "./succession.ts";

export interface HostOptions extends Opening, MatchHooks {
  /** Random 32-bit numbers, for seeds and sequence numbers. */
  readonly random: () => number;
  /** For a wing of another host's match. It starts at once, with nobody in it. */
  readonly seed?: MatchSeed;
  /** Overrides the game's own `balanceMs`. */
  readonly balanceMs?: number;
  /** Hears, at most once a tick, that `status` may have changed. */
  readonly onChange?: () => void;
  /** Hears what the game's host side has to tell the operator. */
  readonly onWarning?: (text: string) => void;
  /** Whether a client that gives this token, or none, may change the match from its console. By default nobody may. */
  readonly operates?: (token: string | undefined) => boolean;
}

export interface Admission {
  /** One for each seat that the client plays. A spectator has none. */
  readonly names: readonly string[];
  /** The very seats that it must have, for a client from another wing. */
  readonly seats?: readonly number[];
  /** Whose record the first seat counts for. The room does not look into it, and tells no client. */
  readonly user?: string;
  /** For each of those seats. A bad one is thrown. */
  readonly picks?: readonly Chosen[];
  /** Snapshots a second, if not the game's own rate. */
  readonly snapshotRate?: number;
  readonly predicts?: boolean;
  /** The most that the client is sent. */
  readonly capBytesPerSecond?: number;
}

export const MOST_SPECTATORS = 64;
/** The room's own timers, such as the grace for a lost client, are no more exact than this. */
const LONGEST_REST_MS = 1000;

/**
 * The authoritative end of a room: seats, one match after another, and every client's session.
 * Call `tick` 60 times a second. An exception from the game's rules comes out of it, and the room must close.
 */
export class Host<I extends Fields = Fields, Content = unknown> {
  readonly members = new Set<Member>();
  readonly seating: Seating;
  match: HostMatch<I, Content> | undefined;
  private loaded: LoadedGame<I, Content>;
  private readonly options: HostOptions;
  private readonly balance: LatencyBalance;
  private readonly setup: Setup;
  private readonly chat = new RoomChat(this.members);
  private readonly console: RoomConsole;
  private readonly vote = new RematchVote();
  private tickedAtMs = 0;
  private matchCount = 0;
  private changed = false;
  private isRetired = false;

  constructor(loaded: LoadedGame<I, Content>, options: HostOptions) {
    this.loaded = loaded;
    this.options = options;
    this.console = new RoomConsole(options.operates);
    this.seating = new Seating(loaded.game.players.max);
    this.setup = new Setup(loaded, this.seating, options);
    this.balance = new LatencyBalance(options.balanceMs ?? loaded.game.sync.balanceMs);
    if (options.seed) this.startMatch();
  }

  get phase(): RoomStatus["phase"] {
    return this.match ? (this.match.result ? "finished" : "playing") : "waiting";
  }

  get seatCount(): number {
    return this.loaded.game.players.max;
  }

  get gathering(): boolean {
    return this.setup.gathering;
  }

  private get spectators(): Member[] {
    return [...this.members].filter(({ isSpectator }) => isSpectator);
  }

  /** Those who decide when a match starts: the players, or the spectators if only computers play. */
  private get voters(): Member[] {
    const players = [...this.members].filter(({ isSpectator }) => !isSpectator);
    return players.length > 0 ? players : this.spectators;
  }

  /** Of those, the one who has been here longest and is not away. */
  private get leader(): Member | undefined {
    return this.voters.find(({ connected }) => connected);
  }

  /** Keeps seats for a client, or returns undefined if there are too few. Computer players give theirs up. */
  admit(
    { names, picks = [], snapshotRate, predicts = true, capBytesPerSecond, user, seats: wanted }: Admission,
    nowMs: number,
  ): Member | undefined {
    const { game } = this.loaded;
    const checked = names.map((_, index) => this.setup.forms.picks.parse(picks[index]));
    const seats = wanted ?? this.seating.findForPeople(names.length);
    if (wanted?.some((seat) => this.seating.at(seat))) return undefined;
    if (!seats || (seats.length === 0 && this.spectators.length >= MOST_SPECTATORS)) return undefined;
    const settings = {
      seats,
      snapshotRate: snapshotRate ?? game.sync.rate,
      predicts: predicts && seats.length > 0,
      capBytesPerSecond,
    };
    const member = new Member(game, settings, this.options.random, nowMs);
    member.user = user;
    this.tickedAtMs = Number.NEGATIVE_INFINITY;
    member.wantsRematch = this.phase === "finished" && !member.isSpectator;
    for (const [index, seat] of seats.entries()) {
      this.vacate(seat);
      this.seating.fill(seat, names[index] ?? "", checked[index] ?? {}, member);
    }
    if (!member.isSpectator) this.setup.stir();
    this.members.add(member);
    return member;
  }

  /** Seats a computer player, and returns whether there was room. */
  addBot(picks?: Chosen): boolean {
    this.changed = true;
    return this.setup.addBot(picks);
  }

  /** Seats computer players until there are `count` of them, or no seat is empty. */
  addBotsUpTo(count: number): void {
    while (this.seating.botCount < count && this.addBot());
  }

  /**
   * Until when `tick` has nothing to do and need not be called, as between the turns of a turn-based match.
   * Ask again after a packet or a call has come.
   */
  get idleUntilMs(): number {
    const matchMs = this.changed ? 0 : (this.match?.idleUntilMs ?? Infinity);
    if (matchMs === 0) return 0;
    let untilMs = Math.min(this.tickedAtMs + LONGEST_REST_MS, matchMs);
    for (const member of this.members) if (untilMs > 0) untilMs = Math.min(untilMs, member.idleUntilMs);
    return untilMs;
  }

  tick(nowMs: number): void {
    this.tickedAtMs = nowMs;
    const nextTick = this.match?.nextTick ?? 0;
    for (const member of this.members) if (member.isDue(nowMs, nextTick)) this.attend(member, nowMs);
    if (this.phase !== "playing" && !this.isRetired && this.isReady(nowMs)) this.startMatch();
    const { match } = this;
    if (match && !match.result) {
      if (this.changed) this.seatNewcomers(match);
      this.balance.update(this.members, nowMs);
      match.step(nowMs);
      if (match.result) this.changed = true;
    }

    let status: SharedStatus | undefined;
    const isForAll = this.changed || match?.relay.takeNews() === true;
    for (const member of this.members) {
      if (!isForAll && !member.isDue(nowMs, nextTick)) continue;
      member.needsStatus ||= this.changed;
      // One that is away gets only the latest, when it is back.
      if (member.needsStatus && member.connected) {
        status ??= this.status();
        member.tell(status, match);
      }
      member.send(match, nowMs);
    }
    if (match && match.batches.length > 0) match.batches.length = 0;
    if (this.changed) this.options.onChange?.();
    this.changed = false;
  }

  /**
   * Changes to another version of the game, and says what became of the match. Clients must then join again, with that
   * version. If the new rules cannot play this room at all, it throws what they threw, and changes nothing.
   */
  reload(loaded: LoadedGame<I, Content>): Reloaded {
    const { match, setup } = this;
    if (loaded.game.players.max !== this.seatCount) throw new Error("players.max has changed");
    const { onWarning: warn = () => {}, onMisfit, random } = this.options;
    const make = (isTrial: boolean): HostMatch<I, Content> => {
      const post = isTrial ? { send() {}, warn() {} } : { send: this.post, warn };
      return new HostMatch(
        loaded,
        this.matchCount + 1,
        [random(), random()],
        setup.optionsUnder(loaded),
        post,
        { onMisfit },
      );
    };
    const successor = match && !match.result ? successorOf(match, make, this.seating.taken) : undefined;
    this.loaded = loaded;
    setup.reload(loaded);
    for (const member of this.members) member.outdate(loaded.game);
    this.changed = true;
    if (!match) return "kept";
    match.close();
    this.match = successor;
    if (!successor) this.startMatch();
    else {
      this.matchCount++;
      this.console.restore(successor);
    }
    return successor ? "kept" : "restarted";
  }

  /** Starts no further match, and tells everyone why. */
  retire(announcement: string): void {
    this.isRetired = true;
    this.changed = true;
    this.chat.announce(announcement);
  }

  /** Ends every session at once, giving `reason`. */
  close(reason: string): void {
    for (const { session } of this.members) session.abort({ cause: "closed", reason });
    this.members.clear();
    this.match?.close();
  }

  private attend(member: Member, nowMs: number): void {
    if (member.checkPresence(nowMs)) this.changed = true;
    this.deliverMessages(member);
    member.giveOrders(this.match, nowMs);
    if (member.lines.length + member.differences.length > 0) this.passOnWords(member, nowMs);
    for (let request = member.takeRequest(); request; request = member.takeRequest())
      this.grant(request, member, nowMs);
    if (this.phase !== "finished") member.wantsRematch = false;
    if (!member.session.ending) return;
    this.members.delete(member);
    this.changed = true;
    for (const seat of member.settings.seats) this.vacate(seat);
  }

  private passOnWords(member: Member, nowMs: number): void {
    const name = this.seating.at(member.settings.seats[0] ?? -1)?.name;
    for (const request of member.lines.splice(0)) {
      if (request.type === "console") this.console.hear(request, member, this.match, nowMs);
      else this.chat.hear(request, member, name, nowMs);
    }
    for (const text of member.differences.splice(0))
      this.options.onWarning?.(`The client of ${name ?? "a spectator"} was repaired. It says: ${text}`);
  }

  private grant(request: RoomRequest, member: Member, nowMs: number): void {
    const holder = "seat" in request ? this.seating.at(request.seat)?.member : undefined;
    if (holder && holder !== member) member.offences.add("playing a seat that is not yours", nowMs);
    const { phase, voters } = this;
    const hasSay = voters.includes(member);
    member.needsStatus = true;
    if (!hasSay) return;
    this.changed = true;
    if (phase === "waiting") {
      this.setup.grant(request, member, member === this.leader);
      this.setup.stir();
    } else if (request.type === "rematch") member.wantsRematch = true;
    else if (request.type === "options" && phase === "finished")
      this.setup.grant(request, member, member === this.leader);
    else if (request.type === "setup") {
      // Not even while the others are away: someone who is losing could call the match off.
      const isAlone = voters.length === 1 && this.seating.lent.size === 0 && !this.options.seed;
      if (phase === "finished" || isAlone) this.returnToSetup();
    }
  }

  private returnToSetup(): void {
    this.match?.close();
    this.match = undefined;
    this.setup.reopen();
    this.vote.clear(this.members);
  }

  /** The game hears only from players who are in its world. Those about to be are heard once they are. */
  private deliverMessages({ inbox, settings }: Member): void {
    const { match } = this;
    const [seat] = settings.seats;
    if (inbox.length === 0) return;
    if (seat !== undefined && match?.inputs.has(seat)) {
      for (const message of inbox.splice(0))
        match.zoneOf(seat).hostSide?.onMessage?.(message, seat, match.zoneOf(seat).simulation.world);
    } else if (seat === undefined || this.phase !== "playing") inbox.length = 0;
  }

  private vacate(seat: number): void {
    this.seating.empty(seat);
    this.match?.leave(seat);
    this.changed = true;
  }

  private isReady(nowMs: number): boolean {
    // A seat that is kept for someone who has yet to come cannot be filled.
    const kept = this.seating.taken.filter(({ member }) => member?.arrived === false).length;
    const { min, max } = this.loaded.game.players;
    const agreed = this.match ? this.wantsRematch(nowMs) : this.isSettled(nowMs);
    return agreed && max - kept >= min;
  }

  private isSettled(nowMs: number): boolean {
    const present = this.voters.filter(({ connected }) => connected);
    const { startsInSeconds } = this.setup;
    const settled = this.setup.isSettled(present, nowMs);
    if (startsInSeconds !== this.setup.startsInSeconds) this.changed = true;
    return settled;
  }

  private wantsRematch(nowMs: number): boolean {
    const { count } = this.vote;
    const isCarried = this.vote.isCarried(this.voters, nowMs);
    if (count !== this.vote.count) this.changed = true;
    return isCarried;
  }

  private startMatch(): void {
    const { random, onWarning: warn = () => {} } = this.options;
    const playing = (): number => this.seating.taken.filter(({ member }) => member?.arrived ?? true).length;
    while (!this.options.seed && playing() < this.loaded.game.players.min && this.setup.addStandIn());
    this.vote.clear(this.members);
    this.setup.stir();
    this.changed = true;
    const seed = this.options.seed ?? [random(), random()];
    this.match = new HostMatch(
      this.loaded,
      ++this.matchCount,
      seed,
      this.setup.options,
      { send: this.post, warn },
      this.options,
    );
    this.console.restore(this.match);
  }

  private readonly post = (message: Message, seats?: readonly number[]): void => {
    const send = messageSender(this.loaded.game, message);
    for (const { arrived, settings, session } of this.members) {
      if (arrived && (!seats || settings.seats.some((seat) => seats.includes(seat)))) send(session);
    }
  };

  private seatNewcomers(match: HostMatch<I, Content>): void {
    for (const { seat, name, picks, member } of this.seating.taken) {
      if (match.inputs.has(seat) || member?.arrived === false) continue;
      const user = member?.settings.seats[0] === seat ? member.user : undefined;
      match.join({ seat, name, bot: !member, user }, picks, member?.settings.seats);
    }
  }

  /** How the room stands, as its clients are told. */
  status(): SharedStatus {
    const { match } = this;
    const seats = this.seating.taken.map(({ seat, name, member, picks, ready }) => {
      const { connected, wantsRematch } = member ?? { connected: true, wantsRematch: true };
      return { seat, name, bot: !member, connected, ready: ready || !member, wantsRematch, picks };
    });
    const spectators = this.spectators.filter(({ connected }) => connected).length;
    const placed = match?.result && match.roll.placed(match.result, match.simulation.state.tick);
    const places = placed?.map((tied) => tied.map(({ seat, name }) => ({ seat, name })));
    const { gathering, options, startsInSeconds } = this.setup;
    const room = { phase: this.phase, gathering, match: this.matchCount, options, startsInSeconds };
    const ending = match?.result && {
      places,
      together: match.result.together,
      time: match.turnout.timeOf(match.result),
    };
    return { type: "room", ...room, seats, spectators, leader: this.leader?.settings.seats[0], ...ending };
  }
}
