import { createPrivateKey, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { makeCertificate } from "../../test/certificate.fixture.ts";
import { fetchGames } from "../client/api.ts";
import { passTime, tempFolder, testServer } from "./accounts/visitor.fixture.ts";
import { readCredentials } from "./tls.ts";

const text = (path) => readFileSync(path, "utf8");

async function becomeGuest({ url }, ca, headers = {}) {
  const options = {
    method: "POST",
    agent: false,
    ca,
    servername: "localhost",
    headers: { "content-type": "application/json", ...headers },
  };
  const [response] = await once(request(`${url}/api/guests`, options).end('{"name":"Ana"}'), "response");
  return response.resume().headers;
}

test("with a certificate the server speaks HTTPS, and its cookies are Secure", async () => {
  const files = makeCertificate(await tempFolder());
  const server = await testServer(files);
  expect(server.url).toMatch(/^https:/);
  const headers = await becomeGuest(server, text(files.tlsCert));
  expect(headers["set-cookie"]).toEqual([expect.stringContaining("; Secure")]);
  expect(headers["content-security-policy"]).toContain("frame-ancestors 'self'");
  await expect(fetchGames(server.url)).rejects.toThrow(/is not trusted: self.signed .* NODE_EXTRA_CA_CERTS/);
});

test("browsers are told to keep to HTTPS only where that binds no other port", async () => {
  const files = makeCertificate(await tempFolder());
  const server = await testServer(files);
  const told = async (host) =>
    "strict-transport-security" in (await becomeGuest(server, text(files.tlsCert), { host }));
  expect(await Promise.all(["play.example", "play.example:4700", "localhost"].map(told))).toEqual([
    true,
    false,
    false,
  ]);
});

test("a renewed certificate is served, and a bad one leaves the old in place", async () => {
  const folder = await tempFolder();
  const files = makeCertificate(folder);
  const server = await testServer(files);
  const [old, renewed] = [text(files.tlsCert), text(makeCertificate(folder).tlsCert)];
  await server.renewCertificate();
  await expect(becomeGuest(server, old)).rejects.toThrow("certificate");
  writeFileSync(files.tlsCert, renewed.slice(0, 200));
  await server.renewCertificate();
  expect(await becomeGuest(server, renewed)).toHaveProperty("date");
});

test("files that cannot be served are refused by name", async () => {
  const folder = await tempFolder();
  const { tlsCert, tlsKey } = makeCertificate(folder);
  const written = (name, bytes) => writeFileSync(join(folder, name), bytes) ?? join(folder, name);
  const locked = { type: "pkcs8", format: "pem", cipher: "aes-128-cbc", passphrase: "word" };
  const brokenChain = `${text(tlsCert)}-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n`;
  for (const [options, message] of [
    [{ tlsKey: undefined }, "Give both --tls-cert and --tls-key"],
    [{ tlsKey: join(folder, "none") }, /^--tls-key .*none: there is no such file or folder\.$/],
    [{ tlsCert: folder }, /^--tls-cert .*: it is a folder\.$/],
    [{ tlsCert: tlsKey, tlsKey: tlsCert }, "It holds a key, which is for --tls-key."],
    [{ tlsKey: tlsCert }, "holds no private key"],
    [{ tlsCert: written("der", new X509Certificate(text(tlsCert)).raw) }, "holds no certificate in PEM form"],
    [{ tlsKey: written("locked", createPrivateKey(text(tlsKey)).export(locked)) }, "has a passphrase"],
    [{ tlsKey: makeCertificate(folder, "other").tlsKey }, "is not the key of the first certificate"],
    [{ tlsCert: written("chain", brokenChain) }, /chain cannot be used/],
  ])
    await expect(readCredentials({ tlsCert, tlsKey, ...options })).rejects.toThrow(message);
});

test("a file reads the same however it was saved, and an expired certificate is a warning", async () => {
  const files = makeCertificate(await tempFolder());
  const clean = await readCredentials(files);
  for (const saved of [
    `\uFEFF${clean.cert.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\uFEFF${clean.cert}`, "utf16le"),
    clean.cert.replace(/^/gm, "  ").trimEnd(),
  ]) {
    writeFileSync(files.tlsCert, saved);
    expect(await readCredentials(files)).toEqual(clean);
  }
  passTime(3 * 86_400_000);
  const log = { warn: vi.fn() };
  await readCredentials(files, log);
  expect(log.warn).toHaveBeenCalledWith(expect.anything(), "the certificate has expired");
});
