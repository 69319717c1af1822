/** The operator's token, and the calls that bear it. It is kept for this tab alone, and is in no address. */
import type * as z from "zod/mini";
import { call, Declined } from "../../src/client/api.ts";
import { OPERATOR_API, Overview } from "../../src/protocol/operator.ts";
import { Cell } from "../kit/cell.ts";

const KEPT_AS = "trifulca.operator";

export const token = new Cell(sessionStorage.getItem(KEPT_AS));
token.watch(() =>
  token.value ? sessionStorage.setItem(KEPT_AS, token.value) : sessionStorage.removeItem(KEPT_AS),
);

export function signOut(): void {
  token.value = null;
}

function send<T>(bearer: string, route: string, schema: z.ZodMiniType<T>, body?: object): Promise<T> {
  const [method, path] = route.split(" ");
  const headers = { authorization: `Bearer ${bearer}`, ...(body && { "content-type": "application/json" }) };
  return call(new URL(OPERATOR_API + path, location.origin), schema, {
    method,
    headers,
    body: JSON.stringify(body),
  });
}

export async function signIn(typed: string): Promise<void> {
  const given = typed.trim();
  if (!/^[!-~]+$/.test(given))
    throw new Error(given ? "That is not the operator's token." : "Give the token.");
  await send(given, "GET /overview", Overview);
  token.value = given;
}

/** `route` is a method and a path. A token that has stopped working is dropped, so that it is not tried again and again. */
export function ask<T>(route: string, schema: z.ZodMiniType<T>, body?: object): Promise<T> {
  return send(token.value ?? "", route, schema, body).catch((error: unknown) => {
    if (error instanceof Declined && error.status === 401) signOut();
    throw error;
  });
}
