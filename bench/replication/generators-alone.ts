/** A server with no engine: the generators on a timer, so that caches are as cold as in a real one. */
import { ready } from "../harness/answer.js";
import { Generators } from "./generators.ts";
import { givenTrial } from "./trial.ts";
import { TICK_SECONDS } from "./workloads/dice.ts";

const generators = new Generators(givenTrial());
let stepping = true;
setInterval(() => {
  if (stepping) for (const generator of generators.all) generators.step(generator);
}, TICK_SECONDS * 1000);

ready({
  runTo: (tick: number) => generators.runTo(tick),
  /** Leaves the timer running alone, whose cost is an engine's to bear. */
  rest() {
    stepping = false;
  },
});
