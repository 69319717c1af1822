import { RateLimit } from "../../room/rate-limit.ts";
import type { ClientAddresses } from "./client-address.ts";
import { overLimit } from "./refusals.ts";

/** For an address with 128 players, who may all do the same thing at the same moment. */
export const RATES = {
  requests: { burst: 20_000, perSecond: 500, what: "requests" },
  sockets: { burst: 1024, perSecond: 100, what: "new sockets" },
  joins: { burst: 512, perSecond: 10, what: "requests to join a room" },
  links: { burst: 512, perSecond: 10, what: "requests for a link" },
  guests: { burst: 256, perSecond: 1, what: "new names" },
  passwords: { burst: 256, perSecond: 1, what: "passwords" },
  records: { burst: 1024, perSecond: 20, what: "requests for records" },
  replays: { burst: 128, perSecond: 2, what: "requests for replays" },
  bookings: { burst: 256, perSecond: 2, what: "requests for a new room" },
} as const;

export type Rate = keyof typeof RATES;
type Limits = Map<Rate, RateLimit>;

/** Longer than any allowance takes to be whole again. */
const GENERATION_MS = 300_000;
const GENERATION_SIZE = 20_000;

/** How often each address may ask for what. An address that is quiet for two generations is forgotten. */
export class AddressRates {
  private readonly addresses: ClientAddresses;
  private readonly scale: number;
  private young = new Map<string, Limits>();
  private old = new Map<string, Limits>();
  private bornAtMs = 0;

  /** `scale` multiplies every rate. */
  constructor(addresses: ClientAddresses, scale: number) {
    this.addresses = addresses;
    this.scale = scale;
  }

  /** Counts a request, and throws if it is one too many. */
  spend(address: string, rate: Rate): void {
    if (this.addresses.isExempt(address)) return;
    const { burst, perSecond, what } = RATES[rate];
    const nowMs = performance.now();
    const limits = this.limitsOf(address, nowMs);
    const limit = limits.get(rate) ?? new RateLimit(perSecond * this.scale, Math.ceil(burst * this.scale));
    limits.set(rate, limit);
    if (!limit.allows(nowMs))
      throw overLimit(
        `address_${rate}`,
        429,
        `Too many ${what} came from your address. Try again in a moment.`,
      );
  }

  private limitsOf(address: string, nowMs: number): Limits {
    if (nowMs - this.bornAtMs > GENERATION_MS || this.young.size >= GENERATION_SIZE) {
      [this.old, this.young] = [this.young, new Map()];
      this.bornAtMs = nowMs;
    }
    const limits = this.young.get(address) ?? this.old.get(address) ?? new Map();
    this.young.set(address, limits);
    return limits;
  }
}
