import { codeOf } from "./system-error.ts";

/** Turns a failure to listen into a message that names the flag to change. Other errors pass through. */
export function explainListenError(
  error: unknown,
  host: string,
  port: number,
  flag: string,
  hostFlag = "--host",
): unknown {
  const explanation = {
    EADDRINUSE: `Port ${port} is already in use. Stop what is using it, or choose another with ${flag}.`,
    EACCES: `Port ${port} needs more privileges. Choose one above 1023 with ${flag}.`,
    EADDRNOTAVAIL: `${host} is not an address of this machine. Choose another with ${hostFlag}.`,
    ENOTFOUND: `${host} is not a known host name. Choose another with ${hostFlag}.`,
  }[codeOf(error)];
  return explanation ? new Error(explanation, { cause: error }) : error;
}
