/** Measures one workload on each engine, taking turns so that a change in the machine's speed falls on both. */
import { progress } from "../harness/benchmark.ts";
import { across, median } from "../harness/statistics.ts";
import { type Engine, type Figures, overSockets } from "./over-sockets.ts";
import type { Trial } from "./trial.ts";

export interface Plan {
  readonly firstTick: number;
  readonly runs: number;
  /** Without one, both. */
  readonly engine?: Engine;
  /** Whether Trifulca is also run over datagrams. */
  readonly datagram: boolean;
  readonly cpuProf?: string;
}

type Style = NonNullable<Trial["style"]>;

export interface Comparison {
  readonly trifulca?: Figures;
  readonly datagram?: Figures;
  /** Colyseus is credited with the fewer bytes and the less CPU of its two styles, even if no one style has both. */
  readonly colyseus?: Pick<Figures, "bytesPerSecond" | "cpuMsPerSecond"> &
    Record<"bytesStyle" | "cpuStyle", Style> &
    Record<Style, Figures>;
}

const ENTRANTS = [
  { name: "trifulca", engine: "trifulca", settings: {} },
  { name: "typed", engine: "colyseus", settings: { style: "typed" } },
  { name: "packed", engine: "colyseus", settings: { style: "packed" } },
  { name: "datagram", engine: "trifulca", settings: { datagrams: true } },
] as const;
type Entrant = (typeof ENTRANTS)[number]["name"];

function betterOf(styles: Record<Style, Figures>): Comparison["colyseus"] {
  const best = (key: keyof Figures): Style => (styles.packed[key] < styles.typed[key] ? "packed" : "typed");
  const [bytesStyle, cpuStyle] = [best("bytesPerSecond"), best("cpuMsPerSecond")];
  const { bytesPerSecond } = styles[bytesStyle];
  return { bytesPerSecond, cpuMsPerSecond: styles[cpuStyle].cpuMsPerSecond, bytesStyle, cpuStyle, ...styles };
}

export async function sideBySide(workloadName: string, trial: Trial, plan: Plan): Promise<Comparison> {
  const { firstTick, cpuProf } = plan;
  const entrants = ENTRANTS.filter(
    ({ name, engine }) => engine === (plan.engine ?? engine) && (plan.datagram || name !== "datagram"),
  );
  const runs: Record<Entrant, Figures[]> = { trifulca: [], typed: [], packed: [], datagram: [] };
  for (let run = 1; run <= plan.runs; run++) {
    for (const { name, engine, settings } of entrants) {
      const label = name === engine ? name : `${engine}-${name}`;
      progress(`${workloadName}: ${label}, run ${run} of ${plan.runs}`);
      const profile =
        cpuProf === undefined ? undefined : { folder: cpuProf, name: `${workloadName}-${label}` };
      runs[name].push(await overSockets(engine, { ...trial, ...settings }, { firstTick, profile }));
    }
  }
  const middle = (name: Entrant): Figures | undefined =>
    runs[name].length > 0 ? across(runs[name], median) : undefined;
  const [typed, packed] = [middle("typed"), middle("packed")];
  return {
    trifulca: middle("trifulca"),
    colyseus: typed && packed && betterOf({ typed, packed }),
    datagram: middle("datagram"),
  };
}
