import type { JSX } from "preact";
import type { NodeView } from "../../src/protocol/operator.ts";
import { useCell } from "../kit/cell.ts";
import { bytes, figure, percent, span } from "./figures.ts";
import { colourOf, type Trace } from "./history.ts";
import { focus, type Picture } from "./watch.ts";

/** Loss in any one second says little. */
const LOSS_SAMPLES = 10;

export function NodeName({ node, traces }: { node: NodeView; traces: readonly Trace[] }): JSX.Element {
  return (
    <span class="node-name">
      <i style={{ background: colourOf(traces.find(({ id }) => id === node.id)) }} />
      {node.url.replace(/^\w+:\/\/|\/$/g, "")}
    </span>
  );
}

function stateOf({ state, report }: NodeView): [word: string, tone: string] {
  if (!report) return ["no answer", "bad"];
  if (state !== "ready") return [state, "busy"];
  return report.reasons.length > 0 ? ["not ready", "bad"] : ["ready", "good"];
}

function NodeRow({
  node,
  traces,
  choosable,
}: {
  node: NodeView;
  traces: readonly Trace[];
  choosable: boolean;
}): JSX.Element {
  const { id, report, load } = node;
  const isChosen = useCell(focus) === id;
  const recent = (report && traces.find((trace) => trace.id === id)?.samples.slice(-LOSS_SAMPLES)) ?? [];
  const latest = recent.at(-1);
  const [word, tone] = stateOf(node);
  return (
    <tr class={isChosen ? "chosen" : undefined}>
      <th scope="row">
        <NodeName node={node} traces={traces} />
        <small>{[report?.machine, id].filter(Boolean).join(" · ")}</small>
      </th>
      <td class="words state">
        <span class={`chip live ${tone}`}>{word}</span>
        {node.state !== "draining" && report?.reasons.map((reason) => <small key={reason}>{reason}</small>)}
      </td>
      <td class="words" data-label="Load">
        <span class="load">
          <meter value={load} low={0.7} high={0.9} optimum={0} aria-label="Load" />
          {percent(load)}
        </span>
      </td>
      <td data-label="Rooms">{figure(node.rooms)}</td>
      <td data-label="Clients">{figure(node.clients)}</td>
      <td data-label="CPU">{latest ? percent(latest.cpu) : "–"}</td>
      <td data-label="Memory">{latest ? bytes(latest.memoryBytes) : "–"}</td>
      <td data-label="Loss">
        {latest ? percent(recent.reduce((sum, { loss }) => sum + loss, 0) / recent.length) : "–"}
      </td>
      <td data-label="Up">{report ? span(report.upSeconds) : "–"}</td>
      {choosable && (
        <td>
          <button
            type="button"
            class="small"
            aria-pressed={isChosen}
            onClick={() => {
              focus.value = isChosen ? undefined : id;
            }}
          >
            Only this
          </button>
        </td>
      )}
    </tr>
  );
}

export function Nodes({ nodes, traces }: Picture): JSX.Element {
  const choosable = nodes.length > 1;
  return (
    <section class="panel nodes" aria-label="Nodes">
      <table>
        <thead>
          <tr>
            {["Node", "State", "Load", "Rooms", "Clients", "CPU", "Memory", "Loss", "Up"].map(
              (name, column) => (
                <th key={name} scope="col" class={column < 3 ? "words" : undefined}>
                  {name}
                </th>
              ),
            )}
            {choosable && <td />}
          </tr>
        </thead>
        <tbody>
          {nodes
            .toSorted((a, b) => a.url.localeCompare(b.url, "en", { numeric: true }))
            .map((node) => (
              <NodeRow key={node.id} {...{ node, traces, choosable }} />
            ))}
        </tbody>
      </table>
    </section>
  );
}
