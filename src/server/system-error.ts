/** Reading the errors that Node's file and network calls throw. */
import { messageOf } from "../wire/message-of.ts";

const FILE_PROBLEMS = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "part of its path is a file"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
  ["ENOSPC", "the disk is full"],
]);

/** Such as `ENOENT`. It is empty for an error that has none. */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Why a file could not be read or written, in words to follow its name. */
export function fileProblem(error: unknown): string {
  return FILE_PROBLEMS.get(codeOf(error)) ?? messageOf(error);
}
