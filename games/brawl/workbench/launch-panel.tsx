/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { math } from "trifulca";
import type { Blow } from "../rules/content/kit.ts";
import { FULL_CHARGE } from "../rules/fighting/attacks.ts";
import type { Content, Stage } from "../rules/index.ts";
import { emptyBox, include } from "../view/camera/framing.ts";
import { Check, Choice, namesOf, Slider } from "./fields.tsx";
import { type Flight, flightOf, koPercentOf, MOST_PERCENT, type Rehearse } from "./flight.ts";

const MARGIN_METRES = 1.2;
const TICKS_PER_DOT = 5;

function Chart({
  stage,
  flight: { path, stunnedSteps, isKo },
}: {
  stage: Stage;
  flight: Flight;
}): JSX.Element {
  const [isClose, setClose] = useState(false);
  const { left, right, bottom, top } = stage.blastLines;
  const line = (spots: Flight["path"]): string => spots.map(({ x, y }) => `${x},${y}`).join(" ");
  const [start, end] = [path[0], path.at(-1)];
  const near = emptyBox();
  for (const { x, y } of path) include(near, x, y, MARGIN_METRES, MARGIN_METRES);
  const box = isClose ? near : stage.blastLines;
  const [width, height] = [
    box.right - box.left + 2 * MARGIN_METRES,
    box.top - box.bottom + 2 * MARGIN_METRES,
  ];
  const view = [box.left - MARGIN_METRES, -box.top - MARGIN_METRES, width, height];
  const dot = Math.max(width / 150, height / 100);
  return (
    <div class="plot">
      <svg
        class={`chart ${isKo ? "ko" : ""}`}
        viewBox={view.join(" ")}
        role="img"
        aria-label="The victim's path"
      >
        <g transform="scale(1 -1)">
          <rect class="blast" x={left} y={bottom} width={right - left} height={top - bottom} />
          {stage.pieces.map(({ points }, index) => (
            <polygon key={index} points={points.join(" ")} />
          ))}
          {stage.platforms.map(
            ({ left, right, y, path }, index) =>
              !path && <line key={index} x1={left} x2={right} y1={y} y2={y} />,
          )}
          <polyline class="free" points={line(path.slice(stunnedSteps))} />
          <polyline points={line(path.slice(0, stunnedSteps + 1))} />
          {path
            .slice(0, stunnedSteps + 1)
            .map(
              ({ x, y }, tick) => tick % TICKS_PER_DOT === 0 && <circle key={tick} cx={x} cy={y} r={dot} />,
            )}
          <circle class="start" cx={start?.x} cy={start?.y} r={1.5 * dot} />
          <circle class="end" cx={end?.x} cy={end?.y} r={(isKo ? 3 : 2) * dot} />
        </g>
      </svg>
      <Check label="Close up" checked={isClose} onChange={setClose} />
    </div>
  );
}

interface Props {
  readonly content: Content;
  readonly rehearse: Rehearse;
  readonly blow: Blow | undefined;
  readonly canCharge: boolean;
}

/** Where the selected blow sends a victim who holds nothing. */
export function LaunchPanel({ content, rehearse, blow, canCharge }: Props): JSX.Element {
  const [chosen, choose] = useState({
    victim: "ember",
    stage: "skyruin",
    percent: 100,
    x: 0,
    isCharged: false,
  });
  const among = (pieces: ReadonlyMap<string, unknown>, name: string): string =>
    pieces.has(name) ? name : ([...pieces.keys()][0] ?? "");
  const [victim, stageName] = [among(content.fighters, chosen.victim), among(content.stages, chosen.stage)];
  const stage = content.stages.get(stageName);
  const [left, right] = [Math.ceil(stage?.core.left ?? 0), Math.floor(stage?.core.right ?? 0)];
  const { percent, isCharged } = chosen;
  const x = math.clamp(chosen.x, left, right);
  const strike = blow && {
    blow,
    victim,
    stage: stageName,
    x,
    power: canCharge && isCharged ? FULL_CHARGE : 1,
  };
  // Moving a hitbox makes a new blow that launches just as the old one did.
  const key =
    strike && JSON.stringify({ ...strike, blow: [blow.damage, blow.angle, blow.base, blow.growth] });
  const flight = useMemo(() => strike && flightOf(rehearse, { ...strike, percent }), [content, key, percent]);
  const koPercent = useMemo(() => strike && koPercentOf(rehearse, strike), [content, key]);
  if (!flight || !stage)
    return (
      <section class="panel">
        <header>
          <h3>Launch</h3>
        </header>
        <p class="hint">Select a hitbox that deals a blow, to see where it sends its victim.</p>
      </section>
    );
  const facts = [
    ["Knockback", flight.knockback.toFixed(0)],
    ["Hitlag", flight.hitlagTicks],
    ["Stun", flight.stunTicks],
    ["KO from", koPercent === undefined ? `>${MOST_PERCENT}%` : `${koPercent}%`],
  ];
  return (
    <section class="panel">
      <header>
        <h3>Launch</h3>
        {canCharge && (
          <Check
            label="Fully charged"
            checked={isCharged}
            onChange={(isCharged) => choose({ ...chosen, isCharged })}
          />
        )}
        <output class={`verdict ${flight.isKo ? "ko" : ""}`}>
          {flight.isKo ? "KO" : flight.tumbles ? "Tumbles" : "Flinches"}
        </output>
      </header>
      <div class="ends">
        <Choice
          label="Victim"
          value={victim}
          among={namesOf(content.fighters)}
          onChange={(victim) => choose({ ...chosen, victim })}
        />
        <Choice
          label="Stage"
          value={stageName}
          among={namesOf(content.stages)}
          onChange={(stage) => choose({ ...chosen, stage })}
        />
      </div>
      <Slider
        label="Already at"
        value={percent}
        unit="%"
        range={[0, MOST_PERCENT, 1]}
        onChange={(percent) => choose({ ...chosen, percent })}
      />
      <Slider
        label="Stands at"
        value={x}
        unit=" m"
        range={[left, right, 0.5]}
        onChange={(x) => choose({ ...chosen, x })}
      />
      <dl class="facts">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Chart stage={stage} flight={flight} />
    </section>
  );
}
