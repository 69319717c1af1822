/**
 * Guests and accounts. Each route answers with `Me`, or refuses with `{ error }`.
 *
 * | Route                  | Body             |                                                                |
 * | ---------------------- | ---------------- | -------------------------------------------------------------- |
 * | `GET /api/me`          |                  |                                                                |
 * | `POST /api/guests`     | `GuestRequest`   | becomes a guest, or renames the guest that one is              |
 * | `POST /api/accounts`   | `Registration`   | registers; a guest keeps their record                          |
 * | `POST /api/sessions`   | `Credentials`    | signs in, which may take some seconds after failures           |
 * | `DELETE /api/sessions` |                  | signs out; for a guest that is final                           |
 * | `PUT /api/me/password` | `PasswordChange` | also ends the account's other sessions                         |
 * | `DELETE /api/me`       | `Deletion`       | erases the user, their record, and the replays that they are in |
 */
import * as z from "zod/mini";
import { UserName } from "./names.ts";

export const SHORTEST_PASSWORD = 8;
const LONGEST_PASSWORD = 256;

export const User = z.object({
  /** Opaque, and the same for good: renaming and registering keep it. */
  id: z.string(),
  name: z.string(),
  guest: z.boolean(),
});
export type User = z.infer<typeof User>;

/** Who the session cookie stands for. */
export const Me = z.object({ user: z.nullable(User) });
export type Me = z.infer<typeof Me>;

const lengthError = `A password needs ${SHORTEST_PASSWORD} to ${LONGEST_PASSWORD} characters.`;
const NewPassword = z
  .string({ error: lengthError })
  .check(z.minLength(SHORTEST_PASSWORD, lengthError), z.maxLength(LONGEST_PASSWORD, lengthError));
const givenPassword = (error: string): z.ZodMiniString<string> =>
  z.string({ error }).check(z.minLength(1, error), z.maxLength(LONGEST_PASSWORD, lengthError));
const object = { error: "The request must be a JSON object." };

export const GuestRequest = z.object({ name: UserName }, object);
export type GuestRequest = z.infer<typeof GuestRequest>;

export const Registration = z.object({ name: UserName, password: NewPassword }, object);
export type Registration = z.infer<typeof Registration>;

export const Credentials = z.object(
  { name: UserName, password: givenPassword("Give your password.") },
  object,
);
export type Credentials = z.infer<typeof Credentials>;

export const PasswordChange = z.object(
  { current: givenPassword("Give your current password."), password: NewPassword },
  object,
);
export type PasswordChange = z.infer<typeof PasswordChange>;

/** A guest has no password to give. */
export const Deletion = z.object({ password: z.optional(givenPassword("Give your password.")) }, object);
export type Deletion = z.infer<typeof Deletion>;
