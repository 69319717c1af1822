import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { Lan, lanAddresses } from "../server/lan.ts";
import { numberFrom } from "./numbers.ts";

const ASK_EVERY_MS = 600;

async function find({ seconds, json }: { readonly seconds: number; readonly json?: boolean }): Promise<void> {
  if (lanAddresses().length === 0) throw new Error("This machine is on no local network.");
  let failure: unknown;
  const lan = new Lan((error) => {
    failure ??= error;
  });
  for (let leftMs = seconds * 1000; leftMs > 0; leftMs -= ASK_EVERY_MS) {
    lan.servers();
    await sleep(Math.min(leftMs, ASK_EVERY_MS));
  }
  const servers = lan.servers();
  await lan.close();
  if (failure && servers.length === 0) throw new Error(`The local network cannot be searched: ${failure}`);

  if (json) console.log(JSON.stringify({ servers }));
  else if (servers.length === 0)
    console.log("No server answered. A server announces itself when started with --lan.");
  else for (const { url, name, games } of servers) console.log(`${url}  ${name}  ${games.join(", ")}`);
}

export const findCommand = new Command("find")
  .description("list the servers on the local network")
  .option("--seconds <number>", "how long to listen", numberFrom(0.1, 60), 2)
  .option("--json", "print the list as one JSON object")
  .action(find);
