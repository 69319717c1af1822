/** @jsxImportSource preact */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { TICKS_PER_SECOND } from "trifulca";
import type { Span } from "../rules/content/move.ts";
import { drag } from "./drag.ts";
import type { Editing } from "./editing.ts";
import { Choice, NumberField } from "./fields.tsx";
import { type HitboxFile, retimed } from "./hitbox-edits.ts";

const SPEEDS = [
  ["1", "Full speed"],
  ["0.5", "Half speed"],
  ["0.2", "Slow motion"],
] as const;

function usePlayback({ isPlaying, tick, state, seek }: Editing, speed: number): void {
  useEffect(() => {
    if (!isPlaying) return;
    const startMs = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const passed = Math.floor(((performance.now() - startMs) / 1000) * TICKS_PER_SECOND * speed);
      seek((tick + passed) % state.ticks);
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, state.name, state.ticks]);
}

/** The move's ticks from left to right, with a lane for each hitbox and for whatever else it times. */
export function Timeline({ editing }: { editing: Editing }): JSX.Element {
  const { state, move, file, tick, selected, isPlaying } = editing;
  const { ticks } = state;
  const ruler = useRef<HTMLDivElement>(null);
  const [speed, setSpeed] = useState("0.5");
  usePlayback(editing, Number(speed));

  const across = ({ fromTick, toTick }: Span): Record<string, string> => ({
    left: `${(100 * fromTick) / ticks}%`,
    width: `${(100 * (Math.min(toTick, ticks - 1) - fromTick + 1)) / ticks}%`,
  });
  const tickUnder = ({ clientX }: PointerEvent): number => {
    const { left = 0, width = 1 } = ruler.current?.getBoundingClientRect() ?? {};
    return Math.floor(((clientX - left) / width) * ticks);
  };
  const scrub = (press: PointerEvent): void => {
    editing.play(false);
    editing.seek(tickUnder(press));
    drag(press, (event) => editing.seek(tickUnder(event)));
  };
  const slide =
    (index: number, hitbox: HitboxFile, part: "from" | "to" | "both") => (press: PointerEvent) => {
      editing.select(index);
      drag(press, (event) => {
        const span = retimed(hitbox, part, tickUnder(event) - tickUnder(press), ticks);
        editing.patch(index, span, press);
        editing.seek(span.fromTick ?? span.toTick ?? tick);
      });
    };
  const lane = (label: ComponentChildren, bars: ComponentChildren): JSX.Element => (
    <div class="lane">
      <span class="name">{label}</span>
      <div class="track" style={{ backgroundSize: `${100 / ticks}% 100%` }} onPointerDown={scrub}>
        {bars}
      </div>
    </div>
  );
  const once = (at: number | undefined): Span[] => (at === undefined ? [] : [{ fromTick: at, toTick: at }]);
  const onward = (at: number | undefined): Span[] =>
    at === undefined ? [] : [{ fromTick: at, toTick: ticks }];
  const others: [label: string, look: string, spans: readonly Span[]][] = [
    ["Intangible", "intangible", move.intangible],
    ["Armour", "armour", move.armour],
    ["Velocity", "other", move.velocity],
    ["Charge", "other", once(move.chargeTick)],
    ["Takes ledges", "other", onward(move.ledgeTick)],
    [`To ${move.next?.move}`, "other", onward(move.next?.fromTick)],
  ];
  const every = [1, 2, 5, 10, 20].find((step) => ticks / step <= 32) ?? 50;
  const picker = (part: number | "throw", label: string): JSX.Element => (
    <button type="button" aria-pressed={part === selected} onClick={() => editing.select(part)}>
      {label}
    </button>
  );
  return (
    <section class="timeline">
      <header>
        <button
          type="button"
          aria-label="Previous tick"
          title="Left arrow"
          onClick={() => editing.seek(tick - 1)}
        >
          ‹
        </button>
        <button type="button" class="play" title="Space" onClick={() => editing.play(!isPlaying)}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <button
          type="button"
          aria-label="Next tick"
          title="Right arrow"
          onClick={() => editing.seek(tick + 1)}
        >
          ›
        </button>
        <Choice label="Speed" value={speed} among={SPEEDS} onChange={setSpeed} />
        <span class="now">
          Tick <b>{tick}</b>
        </span>
        <NumberField
          key={state.name}
          label="Length in ticks"
          value={ticks}
          onChange={(value, gesture) => editing.set(["ticks"], value, gesture)}
        />
      </header>
      <div class="lanes">
        <div class="lane">
          <span />
          <div class="ruler" ref={ruler} onPointerDown={scrub}>
            {Array.from({ length: Math.ceil(ticks / every) }, (_, index) => index * every).map((at) => (
              <span key={at} style={across({ fromTick: at, toTick: at })}>
                {at}
              </span>
            ))}
            <i class="playhead" style={across({ fromTick: tick, toTick: tick })} />
          </div>
        </div>
        {file.hitboxes.map((hitbox, index) =>
          lane(
            picker(index, `Hitbox ${index + 1}`),
            <div
              class={`bar ${hitbox.grab ? "grab" : "hit"} ${index === selected ? "selected" : ""}`}
              style={across(hitbox)}
              onPointerDown={slide(index, hitbox, "both")}
            >
              <i onPointerDown={slide(index, hitbox, "from")} />
              <span>{hitbox.grab ? "grab" : `${hitbox.damage}%`}</span>
              <i onPointerDown={slide(index, hitbox, "to")} />
            </div>,
          ),
        )}
        {move.throw &&
          lane(
            picker("throw", "Throw"),
            once(move.throw.tick).map((span) => (
              <div class="bar hit fixed" key="throw" style={across(span)} />
            )),
          )}
        {others.map(
          ([label, look, spans]) =>
            spans.length > 0 &&
            lane(
              label,
              spans.map((span, index) => (
                <div key={index} class={`bar fixed ${look}`} style={across(span)} />
              )),
            ),
        )}
      </div>
    </section>
  );
}
