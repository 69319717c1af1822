import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type privateNetwork, SERVER_IP } from "../../test/live/network.fixture.ts";

export const TUNNEL = { device: "slow", serverIp: "10.78.0.1", clientIp: "10.78.0.2" };

/** Adds a second, slow cable to a private network, without needing netem. Returns a function that removes it. */
export async function slowTunnel(
  network: ReturnType<typeof privateNetwork>,
  rttMs: number,
): Promise<() => void> {
  const children: ChildProcess[] = [];
  const start = ([program = "", ...args]: string[]): ChildProcess => {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
    children.push(child);
    return child;
  };
  const script = fileURLToPath(new URL("delay-line.ts", import.meta.url));
  const line = start([
    ...network.server.prefix,
    process.execPath,
    "--import",
    "tsx",
    script,
    `${rttMs / 2}`,
    "5001",
    "5002",
  ]);
  if (line.stdout) await once(line.stdout, "data");
  const end = (ip: string, port: number): string[] => [
    "socat",
    `TUN:${ip}/24,tun-name=${TUNNEL.device},iff-no-pi,iff-up`,
    `UDP:${SERVER_IP}:${port}`,
  ];
  start([...network.server.prefix, ...end(TUNNEL.serverIp, 5001)]);
  start([...network.client.prefix, ...end(TUNNEL.clientIp, 5002)]);
  await sleep(500);
  // The line learns where each end is from its first packet.
  network.server.run(["socat", "-u", "-", `UDP:${TUNNEL.clientIp}:9`], "hello");
  return () => {
    for (const child of children) child.kill();
  };
}
