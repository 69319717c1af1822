import type { User } from "../protocol/accounts.ts";
import { numberedName } from "../protocol/names.ts";
import type { Identity } from "./accounts/identity.ts";

/** Who asks for seats. */
export interface Joiner {
  /** Whose session cookie came with the request. */
  readonly user: User | undefined;
  /** Whether they come as that user, and not under another name. Only then does a match count for them. */
  readonly asSelf: boolean;
  /** For the seats. None is a name that another user holds. */
  readonly names: readonly string[];
  /** Where the request came from. */
  readonly address?: string;
}

/** Settles what a request's seats are called, and whose they are. Anyone may ask for any name, and still plays. */
export async function joinerOf(
  identity: Pick<Identity, "holderOf">,
  user: User | undefined,
  wanted: readonly string[],
): Promise<Joiner> {
  const holders = await Promise.all(wanted.map((name) => identity.holderOf(name)));
  const names = wanted.map((name, index) => {
    const holder = holders[index];
    if (!holder) return name;
    return holder.id === user?.id ? holder.name : numberedName(name, 2);
  });
  const asSelf = user !== undefined && (wanted.length === 0 || holders[0]?.id === user.id);
  return { user, asSelf, names };
}
