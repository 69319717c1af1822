import { InvalidArgumentError } from "commander";

export type Assignments = Readonly<Record<string, string>>;

/** Gathers a flag that is given once for each `key=value`. */
export function assignment(text: string, earlier: Assignments = {}): Assignments {
  const [, key, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError("It must be key=value.");
  return { ...earlier, [key]: value };
}
