import { createPrivateKey, type KeyObject, X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Server } from "node:net";
import { createSecureContext, Server as TlsServer } from "node:tls";
import type { Logger } from "pino";
import { messageOf } from "../wire/message-of.ts";
import { fileProblem } from "./system-error.ts";

export interface TlsOptions {
  /** A PEM file with the server's certificate, and then the rest of its chain. With it the server speaks HTTPS alone. */
  readonly tlsCert?: string;
  /** A PEM file with that certificate's private key. */
  readonly tlsKey?: string;
}

export interface Credentials {
  readonly cert: string;
  readonly key: string;
}

async function readPem(path: string, flag: string): Promise<string> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new Error(`${flag} ${path}: ${fileProblem(cause)}.`, { cause });
  });
  // PowerShell's `>` writes UTF-16, and text that was pasted may be indented or have any line ending.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  const lines = new TextDecoder(encoding).decode(bytes).split(/[\r\n]+/);
  return lines.flatMap((line) => (line.trim() ? `${line.trim()}\n` : [])).join("");
}

function certificateIn(pem: string, path: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch (cause) {
    const hint = pem.includes("PRIVATE KEY") ? " It holds a key, which is for --tls-key." : "";
    throw new Error(`--tls-cert ${path} holds no certificate in PEM form.${hint}`, { cause });
  }
}

function keyIn(pem: string, path: string): KeyObject {
  if (/^(-----BEGIN |Proc-Type: 4,)ENCRYPTED/m.test(pem))
    throw new Error(`--tls-key ${path} has a passphrase. Take it off with: openssl pkey -in KEY -out PLAIN`);
  try {
    return createPrivateKey(pem);
  } catch (cause) {
    throw new Error(`--tls-key ${path} holds no private key in PEM form.`, { cause });
  }
}

/** Reads and checks the certificate and its key, if the options name them. An expired one is served, with a warning. */
export async function readCredentials(
  { tlsCert, tlsKey }: TlsOptions,
  log: Logger,
): Promise<Credentials | undefined> {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (tlsCert === undefined || tlsKey === undefined)
    throw new Error("Give both --tls-cert and --tls-key, or neither.");
  const cert = await readPem(tlsCert, "--tls-cert");
  const key = await readPem(tlsKey, "--tls-key");
  const certificate = certificateIn(cert, tlsCert);
  if (!certificate.checkPrivateKey(keyIn(key, tlsKey)))
    throw new Error(`--tls-key ${tlsKey} is not the key of the first certificate in ${tlsCert}.`);
  try {
    createSecureContext({ cert, key });
  } catch (cause) {
    throw new Error(`--tls-cert ${tlsCert} cannot be used: ${messageOf(cause)}`, { cause });
  }
  if (Date.parse(certificate.validTo) < Date.now())
    log.warn({ file: tlsCert, validTo: certificate.validTo }, "the certificate has expired");
  return { cert, key };
}

/** Open connections are left alone. So is the certificate in use, if the new one is bad. */
export async function renewCredentials(server: Server, options: TlsOptions, log: Logger): Promise<void> {
  try {
    const credentials = await readCredentials(options, log);
    if (!credentials || !(server instanceof TlsServer)) return;
    server.setSecureContext(credentials);
    log.info({ file: options.tlsCert }, "the certificate was read again");
  } catch (error) {
    log.error({ reason: messageOf(error) }, "the certificate could not be read again, so the old one stays");
  }
}
