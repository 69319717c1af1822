/** The server's log: one JSON object a line, with no secret in it, whatever a caller or a library put there. */
import { type DestinationStream, type Logger, pino } from "pino";
import type { ServerOptions } from "./server-options.ts";

const HIDDEN = "[hidden]";
const SECRET_FIELD = /(token|password|password_?hash|cookie|authorization|secret|ticket)s?$/i;
/** In each, the first group stays and the rest is hidden. A password may have an unescaped `@` or `/`. */
const SECRET_TEXTS = [
  /(\b[a-z][a-z0-9+.-]{0,20}:\/\/)(?!\/)[^\s]{1,500}(?=@)/gi,
  /((?:token|password|secret|ticket|trifulca_session)=)[^\s&;]+/gi,
  /(\bBearer )\S+/g,
];
const DEEPEST_CAUSE = 4;

export const withoutSecrets = (text: string): string =>
  SECRET_TEXTS.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), text);

/** Only the fields that every error has. Drivers hang commands, rows and whole connections on theirs. */
function describeError(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return String(error);
  const causes = error instanceof AggregateError ? error.errors : [error.cause];
  const [cause] = depth < DEEPEST_CAUSE ? causes : [];
  return {
    type: error.constructor.name,
    message: error.message,
    code: "code" in error ? String(error.code) : undefined,
    stack: error.stack,
    cause: cause === undefined ? undefined : describeError(cause, depth + 1),
  };
}

export function openLog(
  { logLevel = "info", operatorToken }: Pick<ServerOptions, "logLevel" | "operatorToken">,
  destination: DestinationStream = process.stderr,
): Logger {
  const hide = (key: string, value: unknown): unknown => {
    if (SECRET_FIELD.test(key)) return HIDDEN;
    if (typeof value !== "string") return value;
    return withoutSecrets(operatorToken ? value.replaceAll(operatorToken, HIDDEN) : value);
  };
  return pino(
    {
      level: logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      // The finished line is the one place that the fields of child loggers and the message pass too.
      hooks: { streamWrite: (line) => `${JSON.stringify(JSON.parse(line), hide)}\n` },
    },
    destination,
  );
}
