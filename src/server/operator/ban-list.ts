import type { Visitor } from "../../protocol/operator.ts";
import type { Bans, StoredBan } from "../store/bans.ts";

const holds = ({ expiresAtMs }: StoredBan): boolean => expiresAtMs === null || expiresAtMs > Date.now();

/** What the operator did, as the player is told. */
export function withReason(what: string, reason: string): string {
  return reason ? `${what}: ${reason}` : `${what}.`;
}

/** One node's copy of the bans. Checking costs no query, and works while the database is away. */
export class BanList {
  private readonly stored: Bans;
  /** By user id or address, which cannot be alike. The newest is first. */
  private bans = new Map<string | null, StoredBan>();
  private reads = 0;
  private newestRead = 0;

  constructor(stored: Bans) {
    this.stored = stored;
  }

  get all(): StoredBan[] {
    return [...this.bans.values()].filter(holds);
  }

  async read(): Promise<void> {
    const read = ++this.reads;
    const bans = await this.stored.all();
    if (read < this.newestRead) return;
    this.newestRead = read;
    this.bans = new Map(bans.map((ban) => [ban.userId ?? ban.address, ban]));
  }

  /** What a visitor who is banned is told. */
  refusalFor({ user, address }: Visitor): string | undefined {
    const ban = [user?.id, address]
      .map((key) => this.bans.get(key ?? ""))
      .find((each) => each && holds(each));
    if (!ban) return undefined;
    const until =
      ban.expiresAtMs === null
        ? ""
        : ` until ${new Date(ban.expiresAtMs).toISOString().slice(0, 16).replace("T", " ")} UTC`;
    return withReason(`${ban.address === null ? "You are" : "Your address is"} banned${until}`, ban.reason);
  }
}
