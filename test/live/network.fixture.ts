// A network of its own for a test: two namespaces joined by a virtual cable. It needs root, iproute2 and nftables.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";

export const SERVER_IP = "10.77.0.1";
export const CLIENT_IP = "10.77.0.2";

const ip = (...args) => execFileSync("ip", args, { stdio: ["ignore", "pipe", "pipe"] });

function canMakeNetworks() {
  const script = "ip link add name one type veth peer name two && nft add table inet faults";
  return spawnSync("unshare", ["--net", "--mount", "sh", "-c", script]).status === 0;
}

/** True where tests that need a network of their own must be skipped. */
export const NO_NETWORKS = !canMakeNetworks();

function host(name) {
  ip("netns", "add", name);
  const prefix = ["ip", "netns", "exec", name];
  const run = (args, input = "") =>
    execFileSync(prefix[0], [...prefix.slice(1), ...args], { input, encoding: "utf8" });
  return { name, prefix, run };
}

export function privateNetwork() {
  const id = `trifulca-${randomBytes(4).toString("hex")}`;
  const [server, client] = [host(`${id}-server`), host(`${id}-client`)];
  ip(
    "link",
    "add",
    "name",
    "cable",
    "netns",
    server.name,
    "type",
    "veth",
    "peer",
    "name",
    "cable",
    "netns",
    client.name,
  );
  for (const [{ name }, own, other] of [
    [server, SERVER_IP, CLIENT_IP],
    [client, CLIENT_IP, SERVER_IP],
  ]) {
    ip("-n", name, "address", "add", `${own}/24`, "dev", "cable");
    for (const device of ["lo", "cable"]) ip("-n", name, "link", "set", device, "up");
    ip("-n", name, "route", "add", "default", "via", other);
  }
  return {
    server,
    client,
    /** Drops this share of the packets that arrive at either end on `device`, in place of any earlier rule. */
    drop(percent, { match = "", device = "cable" } = {}) {
      const chance = percent < 100 ? `numgen random mod 100 < ${percent}` : "";
      const rule = percent > 0 ? `iifname "${device}" ${match} ${chance} counter drop;` : "";
      const table = `table inet faults { chain arriving { type filter hook input priority 0; ${rule} }; }`;
      for (const end of [server, client]) end.run(["nft", "-f", "-"], `flush ruleset\n${table}\n`);
    },
    /** How many packets the present rule has dropped on their way to the client. */
    dropped: () => Number(/packets (\d+)/.exec(client.run(["nft", "list", "ruleset"]))?.[1] ?? 0),
    close() {
      for (const { name } of [server, client]) ip("netns", "delete", name);
    },
  };
}
