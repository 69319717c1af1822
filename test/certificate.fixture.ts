import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Writes a new self-signed certificate for localhost into `folder`, and returns the options that name it. */
export function makeCertificate(folder, name = "site") {
  const [tlsCert, tlsKey] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
  const subject = ["-subj", `/CN=${name}`, "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync("openssl", [...flags, ...subject, "-out", tlsCert, "-keyout", tlsKey], { stdio: "pipe" });
  return { tlsCert, tlsKey };
}
