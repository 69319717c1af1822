import type { User } from "../protocol/accounts.ts";
import { becomeGuest, fetchUser } from "./api.ts";
import { rememberedName } from "./storage.ts";

/** Two tabs that open at once would each become a guest, and share one cookie. A plain-http page has no locks. */
function oneTabAtATime<T>(work: () => Promise<T>): Promise<T> {
  return "locks" in navigator ? navigator.locks.request("trifulca/guest", work) : work();
}

/**
 * The name to play under: the address's, or else the session's, or else the one last used here. With `claims`, a
 * page with no session becomes a guest of that name. If it cannot, it plays all the same, but for no record.
 */
export async function ownName(given: string | undefined, claims: boolean): Promise<string> {
  const wanted = given ?? rememberedName().trim();
  const settle = async (): Promise<User | undefined> =>
    (await fetchUser(location.origin)) ??
    (claims && wanted ? becomeGuest(location.origin, wanted) : undefined);
  const user = await oneTabAtATime(settle).catch(() => undefined);
  return given ?? user?.name ?? (wanted || "Player");
}
