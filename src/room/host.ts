import type { RoomStatus } from "../protocol/room-messages.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { HostRecord } from "../sim/host-record.ts";
import type { MatchSeed } from "../sim/simulation.ts";
import type { Fields, Store } from "../wire/field.ts";
import { HostMatch } from "./host-match.ts";
import { Member } from "./member.ts";

export interface HostOptions {
  /** Random 32-bit numbers, for seeds and sequence numbers. */
  readonly random: () => number;
  /** Hears of values that the rules gave a field outside its range. */
  readonly onMisfit?: Store["misfit"];
  readonly onStart?: (seed: MatchSeed) => void;
  /** Hears each tick's records, which with the seed replay the match. */
  readonly onTick?: (records: readonly HostRecord[]) => void;
}

export interface Admission {
  /** One for each seat that the client plays. */
  readonly names: readonly string[];
  /** Snapshots a second, if not the game's own rate. */
  readonly snapshotRate?: number;
  readonly predicts?: boolean;
}

interface Occupant {
  readonly name: string;
  /** Undefined for a computer player. */
  readonly member: Member | undefined;
}

/** Once one player asks for a rematch, the others have this long before it starts anyway. */
const REMATCH_WAIT_MS = 20_000;

/**
 * The authoritative end of a room: seats, one match after another, and every client's session.
 * Call `tick` 60 times a second. An exception from the game's rules comes out of it, and the room must close.
 */
export class Host<I extends Fields = Fields, Content = unknown> {
  readonly members = new Set<Member>();
  match: HostMatch<I, Content> | undefined;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly options: HostOptions;
  private readonly seats: (Occupant | undefined)[];
  private changed = false;
  private rematchAtMs = Number.POSITIVE_INFINITY;
  private votes = 0;

  constructor(loaded: LoadedGame<I, Content>, options: HostOptions) {
    this.loaded = loaded;
    this.options = options;
    this.seats = Array(loaded.game.players.max).fill(undefined);
  }

  get phase(): RoomStatus["phase"] {
    return this.match ? (this.match.result ? "finished" : "playing") : "waiting";
  }

  get botCount(): number {
    return this.seats.filter((occupant) => occupant && !occupant.member).length;
  }

  /** Keeps seats for a client, or returns undefined if there are too few. Computer players give theirs up. */
  admit({ names, snapshotRate, predicts = true }: Admission, nowMs: number): Member | undefined {
    const all = [...this.seats.keys()];
    const empty = all.filter((seat) => !this.seats[seat]);
    const ofBots = all.filter((seat) => this.seats[seat] && !this.seats[seat].member).reverse();
    const seats = [...empty, ...ofBots].slice(0, names.length);
    if (seats.length < names.length) return undefined;

    const rate = snapshotRate ?? this.loaded.game.sync.rate;
    const member = new Member({ seats, snapshotRate: rate, predicts }, this.options.random, nowMs);
    member.wantsRematch = this.phase === "finished";
    for (const [index, seat] of seats.entries()) {
      this.vacate(seat);
      this.seats[seat] = { name: this.unusedName(names[index] ?? ""), member };
    }
    this.members.add(member);
    return member;
  }

  /** Seats a computer player, and returns whether there was room. */
  addBot(): boolean {
    const seat = this.seats.indexOf(undefined);
    if (seat < 0) return false;
    this.seats[seat] = { name: this.unusedName("Computer"), member: undefined };
    this.changed = true;
    return true;
  }

  tick(nowMs: number): void {
    for (const member of this.members) this.attend(member, nowMs);
    if (this.phase !== "playing" && this.isReady(nowMs)) this.startMatch();
    const { match } = this;
    if (match && !match.result) {
      if (this.changed) this.seatNewcomers(match);
      const records = match.step();
      this.options.onTick?.(records);
      if (match.result) this.changed = true;
    }

    let status: Omit<RoomStatus, "yours"> | undefined;
    for (const member of this.members) {
      member.needsStatus ||= this.changed;
      // One that is away gets only the latest, when it is back.
      if (member.needsStatus && member.connected) {
        status ??= this.status();
        member.tell(status, match);
      }
      member.send(match, nowMs);
    }
    this.changed = false;
  }

  /** Ends every session at once, giving `reason`. */
  close(reason: string): void {
    for (const { session } of this.members) session.abort({ cause: "closed", reason });
    this.members.clear();
  }

  private attend(member: Member, nowMs: number): void {
    if (member.checkPresence(nowMs)) this.changed = true;
    while (member.wantsBots > 0) member.wantsBots = this.addBot() ? member.wantsBots - 1 : 0;
    if (this.phase !== "finished") member.wantsRematch = false;
    if (!member.session.ending) return;
    this.members.delete(member);
    for (const seat of member.settings.seats) this.vacate(seat);
  }

  private vacate(seat: number): void {
    this.seats[seat] = undefined;
    if (this.phase === "playing") this.match?.leave(seat);
    this.changed = true;
  }

  private isReady(nowMs: number): boolean {
    const present = [...this.members].filter(({ connected }) => connected);
    if (this.phase === "waiting") {
      const filled = present.reduce((sum, { settings }) => sum + settings.seats.length, this.botCount);
      return present.length > 0 && filled >= this.loaded.game.players.min;
    }
    const votes = present.filter(({ wantsRematch }) => wantsRematch).length;
    if (votes !== this.votes) this.changed = true;
    this.votes = votes;
    this.rematchAtMs =
      votes > 0 ? Math.min(this.rematchAtMs, nowMs + REMATCH_WAIT_MS) : Number.POSITIVE_INFINITY;
    return votes > 0 && (votes === present.length || nowMs >= this.rematchAtMs);
  }

  private startMatch(): void {
    const { random, onMisfit, onStart } = this.options;
    const playing = (): number => this.seats.filter((seat) => seat && (seat.member?.arrived ?? true)).length;
    while (playing() < this.loaded.game.players.min && this.addBot());
    for (const member of this.members) member.wantsRematch = false;
    this.rematchAtMs = Number.POSITIVE_INFINITY;
    this.changed = true;
    const seed = [random(), random()] as const;
    onStart?.(seed);
    this.match = new HostMatch(this.loaded, (this.match?.number ?? 0) + 1, seed, onMisfit);
  }

  private seatNewcomers(match: HostMatch<I, Content>): void {
    for (const [seat, occupant] of this.seats.entries()) {
      if (!occupant || match.inputs.has(seat) || occupant.member?.arrived === false) continue;
      match.join(seat, occupant.name, !occupant.member);
    }
  }

  private unusedName(wanted: string): string {
    const isTaken = (name: string): boolean => this.seats.some((occupant) => occupant?.name === name);
    let name = wanted;
    for (let count = 2; isTaken(name); count++) name = `${[...wanted].slice(0, 10).join("")} ${count}`;
    return name;
  }

  private status(): Omit<RoomStatus, "yours"> {
    const { match } = this;
    const seats = this.seats.flatMap((occupant, seat) => {
      if (!occupant) return [];
      const { name, member } = occupant;
      const { connected, wantsRematch } = member ?? { connected: true, wantsRematch: true };
      return [{ seat, name, bot: !member, connected, wantsRematch }];
    });
    const places = match?.result?.places.map((tied) =>
      tied.map((seat) => ({ seat, name: match.names.get(seat) ?? "" })),
    );
    return { type: "room", phase: this.phase, match: match?.number ?? 0, seats, places };
  }
}
