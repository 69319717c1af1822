/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { math } from "trifulca";
import { emptyBox, include } from "../view/camera/framing.ts";
import type { Art } from "../view/library.ts";
import { drag } from "./drag.ts";
import type { Spot } from "./edited-fighter.ts";
import type { Editing } from "./editing.ts";
import { Check } from "./fields.tsx";
import { activeTicks, placedAt } from "./hitbox-edits.ts";
import { Overlay, pixelOf } from "./overlay.tsx";
import { type Framing, Studio } from "./studio.ts";

const MARGIN_METRES = 0.35;
const GRID_METRES = 0.5;
const UNMOVED = { x: 0, y: 0, zoom: 1 };

/** All that a move reaches. */
function reachOf({ kind, state, move }: Editing): ReturnType<typeof emptyBox> {
  const box = emptyBox();
  include(box, 0, kind.body.height / 2, 1, kind.body.height / 2 + MARGIN_METRES);
  const always = { fromTick: 0, toTick: state.ticks };
  for (const capsule of [...move.hitboxes, ...kind.hurtboxes.map((each) => ({ ...each, ...always }))]) {
    for (const tick of activeTicks(state, capsule)) {
      const { x1, y1, x2, y2, radius } = placedAt(state, tick, capsule);
      const room = radius + MARGIN_METRES;
      include(box, x1, y1, room, room);
      include(box, x2, y2, room, room);
    }
  }
  return box;
}

function Grid({ framing }: { framing: Framing }): JSX.Element {
  const { x, y, width, height, scale } = framing;
  const marks = (middle: number, pixels: number): number[] => {
    const first = Math.ceil((middle - pixels / scale / 2) / GRID_METRES);
    return Array.from(
      { length: pixels / scale / GRID_METRES + 1 },
      (_, index) => (first + index) * GRID_METRES,
    );
  };
  const floor = pixelOf(framing, { x: 0, y: 0 }).y;
  return (
    <svg class="grid" aria-hidden="true">
      <rect y={floor} width={width} height={Math.max(0, height - floor)} />
      {marks(x, width).map((metres) => (
        <g
          key={metres}
          class={metres === 0 ? "axis" : ""}
          transform={`translate(${pixelOf(framing, { x: metres, y }).x} 0)`}
        >
          <line y2={height} />
          {metres % 1 === 0 && (
            <text x={5} y={floor + 15}>
              {metres} m
            </text>
          )}
        </g>
      ))}
      {marks(y, height).map((metres) => (
        <g
          key={metres}
          class={metres === 0 ? "axis" : ""}
          transform={`translate(0 ${pixelOf(framing, { x, y: metres }).y})`}
        >
          <line x2={width} />
          {metres > 0 && metres % 1 === 0 && (
            <text x={6} y={-5}>
              {metres} m
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

/** The model and its capsules. The wheel zooms, and a drag on the background pans. */
export function Viewport({ editing, art }: { editing: Editing; art: Art }): JSX.Element {
  const { kind, state, tick } = editing;
  const canvas = useRef<HTMLCanvasElement>(null);
  const studio = useRef<Studio>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [look, setLook] = useState(UNMOVED);
  const [fits, setFits] = useState(0);
  const [showsHurtboxes, showHurtboxes] = useState(true);
  const [showsBones, showBones] = useState(true);
  // An edit leaves the picture where it is, or what is dragged would slide from under the pointer.
  const box = useMemo(() => reachOf(editing), [kind.folder, state.name, fits]);
  useLayoutEffect(() => setLook(UNMOVED), [box]);
  const framing = {
    width,
    height,
    x: (box.left + box.right) / 2 + look.x,
    y: (box.bottom + box.top) / 2 + look.y,
    scale: Math.max(1, look.zoom * Math.min(width / (box.right - box.left), height / (box.top - box.bottom))),
  };

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const opened = new Studio(element);
    const observer = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    studio.current = opened;
    observer.observe(element);
    return () => {
      observer.disconnect();
      opened.close();
    };
  }, []);
  useLayoutEffect(() => {
    if (width > 0 && height > 0) studio.current?.draw(art, kind, state, tick, framing);
  }, [art, state.clip, state.ticks, tick, width, height, framing.x, framing.y, framing.scale]);

  const spotUnder = ({ clientX, clientY }: PointerEvent): Spot => {
    const { left = 0, top = 0 } = canvas.current?.getBoundingClientRect() ?? {};
    const { x, y, scale } = framing;
    return { x: x + (clientX - left - width / 2) / scale, y: y - (clientY - top - height / 2) / scale };
  };
  const pan = (press: PointerEvent): void =>
    drag(press, (_, right, down) =>
      setLook({ ...look, x: look.x - right / framing.scale, y: look.y + down / framing.scale }),
    );
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    setLook({ ...look, zoom: math.clamp(look.zoom * Math.exp(-event.deltaY / 600), 0.25, 6) });
  };
  return (
    <section class="viewport" onWheel={zoom}>
      <Grid framing={framing} />
      <canvas ref={canvas} />
      <svg class="overlay" aria-label="Hitboxes" onPointerDown={pan}>
        <Overlay {...{ editing, framing, spotUnder, showsHurtboxes, showsBones }} />
      </svg>
      <h2>{state.name}</h2>
      <div class="shown">
        <Check label="Hurtboxes" checked={showsHurtboxes} onChange={showHurtboxes} />
        <Check label="Bones" checked={showsBones} onChange={showBones} />
        <button type="button" onClick={() => setFits(fits + 1)}>
          Fit
        </button>
      </div>
    </section>
  );
}
