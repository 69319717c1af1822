import * as z from "zod/mini";
import { User } from "../protocol/accounts.ts";
import { numberedName } from "../protocol/names.ts";
import type { Identity } from "./accounts/identity.ts";

/** Who asks for seats. It travels to the node that hosts the room. */
export const Joiner = z.object({
  /** Whose session cookie came with the request. */
  user: z.optional(User),
  /** Whether they come as that user, and not under another name. Only then does a match count for them. */
  asSelf: z.boolean(),
  /** For the seats. None is a name that another user holds. */
  names: z.readonly(z.array(z.string())),
  /** Where the request came from. */
  address: z.optional(z.string()),
});
export type Joiner = z.infer<typeof Joiner>;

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
