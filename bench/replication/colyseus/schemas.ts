/** What both ends of Colyseus agree on. */
import { type Schema, schema, t } from "@colyseus/schema";
import type { Trial } from "../trial.ts";
import type { Generator } from "../workloads/workloads.ts";
import { packedArena, typedArena } from "./arena.ts";
import type { Binding } from "./binding.ts";
import { packedHerd, typedHerd } from "./herd.ts";

export const Input = schema({ moveX: t.int8(), buttons: t.uint8() }, "Input");

export function bindingFor({ workload, style }: Trial): Binding<Generator, Schema> {
  if (style === "packed") return workload.pasture ? packedHerd : packedArena;
  return workload.pasture ? typedHerd : typedArena;
}
