import { InvalidArgumentError } from "commander";

export type Assignments = Readonly<Record<string, string>>;

/** Gathers a flag that is given once for each `key=value`. */
export function assignment(text: string, earlier: Assignments = {}): Assignments {
  const [, key, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError("It must be key=value.");
  return { ...earlier, [key]: value };
}

/** Picks for each of `count` seats. A list such as `a,b` is dealt round the seats. */
export function picksBySeat(picks: Assignments = {}, count: number): Assignments[] {
  return Array.from({ length: count }, (_, seat) =>
    Object.fromEntries(
      Object.entries(picks).map(([key, list]) => {
        const values = list.split(",");
        return [key, values[seat % values.length] ?? list];
      }),
    ),
  );
}
