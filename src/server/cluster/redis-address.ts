import type { RedisOptions } from "ioredis";

const EXAMPLE =
  "redis://HOST:6379, or rediss://USER:PASSWORD@HOST:6379/0 with TLS, a password and a database";

export interface RedisAddress {
  readonly options: Pick<RedisOptions, "host" | "port" | "username" | "password" | "tls"> & { db: number };
  /** Fit for a log: it has no password. */
  readonly name: string;
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    return text;
  }
}

/** No error repeats the text, which may hold a password. */
export function redisAddress(text: string): RedisAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const path = /^\/?(\d{0,5})$/.exec(url?.pathname ?? "");
  if (!url?.hostname || !path || !/^rediss?:$/.test(url.protocol) || url.search || url.hash) {
    throw new Error(
      `--redis must be an address such as ${EXAMPLE}. In a password, write / ? # as %2F %3F %23.`,
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || 6379);
  const isNamed = !/^[\d.]+$|:/.test(host);
  return {
    name: `${url.hostname}:${port}`,
    options: {
      host,
      port,
      db: Number(path[1]),
      username: decoded(url.username),
      password: decoded(url.password),
      tls: url.protocol === "rediss:" ? { servername: isNamed ? host : undefined } : undefined,
    },
  };
}
