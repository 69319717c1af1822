// Runs the attacks that it is sent, until it is sent none, and then answers with what they wrote.
import { ATTACKS, Siege } from "./attacks.fixture.js";

const target = JSON.parse(process.argv[2]);
let [sieges, running, addresses] = [[], [], 0];

process.on("disconnect", () => process.exit());
process.on("message", async (names) => {
  for (const siege of sieges) siege.end();
  await Promise.all(running);
  process.send(sieges.map(({ sent }) => sent));
  sieges = names.map(() => new Siege(target, `203.0.113.${++addresses}`));
  running = names.map((name, index) => ATTACKS[name].run(sieges[index]));
});
