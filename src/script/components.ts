import { type AnyComponent, component } from "../sim/component.ts";
import { type AnyRecordType, hostRecord } from "../sim/host-record.ts";
import type { World } from "../sim/world.ts";
import type { WorldView } from "../sim/world-view.ts";
import { bool } from "../wire/choice-fields.ts";
import { type Fields, INT_MAX, INT_MIN, type Values } from "../wire/field.ts";
import { int, tick } from "../wire/number-fields.ts";
import { string } from "../wire/string-field.ts";
import { LONGEST_FILE, MOST_SCRIPTS, MOST_VARIABLES } from "./limits.ts";

export const LONGEST_MESSAGE = 256;
const scriptNumber = int(0, MOST_SCRIPTS - 1);
const words: Fields = Object.fromEntries(
  Array.from({ length: MOST_VARIABLES }, (_, index) => [`variable${index}`, int(INT_MIN, INT_MAX)]),
);

/** A row is the script's place among the sorted paths, and then one word for each of its variables. */
export const Scripted = component("script", { script: scriptNumber, ...words });

/** One for each script that has faulted. `tick` is that of its latest fault, and the rest is from its first. */
export const Fault = component("script-fault", {
  script: scriptNumber,
  line: int(0, LONGEST_FILE),
  message: string(LONGEST_MESSAGE),
  tick: tick(),
  off: bool(),
});

/** On the root once there is any fault, so that a healthy match never looks for one. */
export const HasFaults = component("script-faults");

export function faultOf(world: WorldView, script: number): Values<typeof Fault.fields> | undefined {
  if (!world.has(world.root, HasFaults)) return undefined;
  for (const [, fault] of world.query(Fault)) if (fault.script === script) return fault;
  return undefined;
}

export const SwitchOff = hostRecord("script-off", { script: scriptNumber }, (world: World, { script }) => {
  const fault = faultOf(world, script);
  if (fault) fault.off = true;
});

/** Add these to the `components` of a game that has scripts. */
export const scriptComponents: readonly AnyComponent[] = [Scripted, Fault, HasFaults];

/** Add these to the `records` of a game that has scripts. */
export const scriptRecords: readonly AnyRecordType[] = [SwitchOff];
