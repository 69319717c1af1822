import { fetchUser } from "../../src/client/api.ts";
import { rememberName } from "../../src/client/storage.ts";
import type { User } from "../../src/protocol/accounts.ts";
import { type AccountRoute, callAccounts } from "../api.ts";
import { Cell } from "../kit/cell.ts";
import { notify } from "../kit/notices.tsx";

/** Who the session cookie stands for: null for a visitor, and undefined until the server has said. */
export const me = new Cell<User | null | undefined>(undefined);
let changes = 0;

function become(user: User | null): void {
  if (JSON.stringify(user) === JSON.stringify(me.value)) return;
  // A game's page plays under the remembered name.
  if (user || me.value) rememberName(user?.name ?? "");
  me.value = user;
}

export async function changeAccount(route: AccountRoute, body?: object): Promise<void> {
  const { user } = await callAccounts(route, body);
  changes++;
  become(user);
}

/** Asks who this is, since another tab or a game's page may have changed the cookie. */
export async function refreshMe(): Promise<void> {
  const before = changes;
  const user = await fetchUser(location.origin);
  if (changes !== before) return;
  if (me.value && !user) notify("refusal", "You were signed out elsewhere, or this browser refuses cookies.");
  become(user ?? null);
}
