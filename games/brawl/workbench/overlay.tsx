/** @jsxImportSource preact */
import type { JSX } from "preact";
import { covers, type Placed } from "../rules/index.ts";
import { drag } from "./drag.ts";
import type { Spot } from "./edited-fighter.ts";
import type { Editing } from "./editing.ts";
import { activeTicks, endAt, type HitboxFile, moved, type Patch, placedAt, resized } from "./hitbox-edits.ts";
import type { Framing } from "./studio.ts";

const SNAP_PIXELS = 10;
const ARROW_PIXELS = 46;

interface Props {
  readonly editing: Editing;
  readonly framing: Framing;
  readonly showsHurtboxes: boolean;
  readonly showsBones: boolean;
  spotUnder(event: PointerEvent): Spot;
}

export function pixelOf({ x, y, width, height, scale }: Framing, at: Spot): Spot {
  return { x: width / 2 + (at.x - x) * scale, y: height / 2 - (at.y - y) * scale };
}

function outlineOf(framing: Framing, { x1, y1, x2, y2, radius }: Placed): string {
  const [a, b] = [pixelOf(framing, { x: x1, y: y1 }), pixelOf(framing, { x: x2, y: y2 })];
  const r = radius * framing.scale;
  const turn = Math.atan2(b.y - a.y, b.x - a.x);
  const [x, y] = [Math.sin(turn) * r, -Math.cos(turn) * r];
  const round = `A${r} ${r} 0 0 1`;
  return `M${a.x + x} ${a.y + y}L${b.x + x} ${b.y + y}${round} ${b.x - x} ${b.y - y}L${a.x - x} ${a.y - y}${round} ${a.x + x} ${a.y + y}Z`;
}

/** The grips of the selected hitbox: its ends, its edge, and the arrow of its angle. */
function Handles({
  editing,
  framing,
  spotUnder,
  index,
  file,
  placed,
}: Props & { index: number; file: HitboxFile; placed: Placed }): JSX.Element {
  const { x1, y1, x2, y2, radius } = placed;
  const [from, to] = [pixelOf(framing, { x: x1, y: y1 }), pixelOf(framing, { x: x2, y: y2 })];
  const grip = (patchFor: (spot: Spot, event: PointerEvent) => Patch) => (press: PointerEvent) =>
    drag(press, (event) => editing.patch(index, patchFor(spotUnder(event), event), press));
  const end = (key: "at" | "to", { x, y }: Spot): JSX.Element => {
    const given = file[key];
    const place = (spot: Spot, { altKey }: PointerEvent): Patch => ({
      [key]: endAt(file, spot, altKey ? [] : editing.bones, SNAP_PIXELS / framing.scale),
    });
    return (
      <g>
        <circle class={`handle ${key}`} cx={x} cy={y} r={6} onPointerDown={grip(place)}>
          <title>Drag onto a bone to follow it. With Alt, it stays a point.</title>
        </circle>
        <text x={x} y={y + (key === "at" ? 20 : -12)}>
          {typeof given === "string" ? given : given?.join(", ")}
        </text>
      </g>
    );
  };
  // The edge's grip is on the side that is lower.
  const turn = Math.atan2(to.y - from.y, to.x - from.x);
  const reach = radius * framing.scale;
  const side = Math.cos(turn) < 0 ? -reach : reach;
  const edge = {
    x: (from.x + to.x) / 2 - Math.sin(turn) * side,
    y: (from.y + to.y) / 2 + Math.cos(turn) * side,
  };
  const aim = ({ x, y }: Spot): Patch => ({
    angle: Math.round((Math.atan2(y - y2, x - x2) * 180) / Math.PI) + 0,
  });
  return (
    <g>
      {!file.grab && (
        <g class="arrow" transform={`translate(${to.x} ${to.y}) rotate(${-(file.angle ?? 0)})`}>
          <line x2={reach + ARROW_PIXELS} />
          <path
            class="handle angle"
            d={`M${reach + ARROW_PIXELS - 4} -8l18 8l-18 8z`}
            onPointerDown={grip(aim)}
          >
            <title>Drag to aim the launch</title>
          </path>
        </g>
      )}
      {end("at", from)}
      {file.to !== undefined && end("to", to)}
      <rect
        class="handle radius"
        x={edge.x - 5}
        y={edge.y - 5}
        width={10}
        height={10}
        onPointerDown={grip((spot) => resized(placed, spot))}
      >
        <title>Drag to resize</title>
      </rect>
    </g>
  );
}

/** The capsules of one tick, over the model. */
export function Overlay(props: Props): JSX.Element {
  const { editing, framing } = props;
  const { kind, state, move, tick, selected } = editing;
  const during = (spans: typeof move.intangible): boolean => spans.some((span) => covers(span, tick));
  const hurt = during(move.intangible) ? "intangible" : during(move.armour) ? "armour" : "hurt";
  const shown = move.hitboxes
    .flatMap((hitbox, index) => {
      const file = editing.file.hitboxes[index];
      if (!file || !(covers(hitbox, tick) || index === selected)) return [];
      return [{ hitbox, index, file, placed: placedAt(state, tick, hitbox) }];
    })
    .sort((a, b) => Number(a.index === selected) - Number(b.index === selected));
  const chosen = shown.find(({ index }) => index === selected);
  const take = (press: PointerEvent, index: number, file: HitboxFile): void => {
    editing.select(index);
    drag(press, (_, right, down) =>
      editing.patch(index, moved(file, right / framing.scale, -down / framing.scale), press),
    );
  };
  return (
    <g>
      {props.showsHurtboxes &&
        kind.hurtboxes.map((capsule, index) => (
          <path
            key={index}
            class={`capsule ${hurt}`}
            d={outlineOf(framing, placedAt(state, tick, capsule))}
          />
        ))}
      {chosen &&
        activeTicks(state, chosen.hitbox).map((other) => (
          <path key={other} class="trail" d={outlineOf(framing, placedAt(state, other, chosen.hitbox))} />
        ))}
      {shown.map(({ hitbox, index, file, placed }) => (
        <path
          key={index}
          class={`capsule hitbox ${hitbox.grab ? "grab" : "hit"} ${covers(hitbox, tick) ? "" : "off"} ${index === selected ? "selected" : ""}`}
          d={outlineOf(framing, placed)}
          onPointerDown={(press) => take(press, index, file)}
        />
      ))}
      {props.showsBones &&
        editing.bones.map(({ name, x, y }) => {
          const [forward, up] = chosen?.file.offset ?? [0, 0];
          const at = pixelOf(framing, { x: x + forward, y: y + up });
          return <circle key={name} class="bone" cx={at.x} cy={at.y} r={2} />;
        })}
      {chosen && !editing.isPlaying && <Handles {...props} {...chosen} />}
    </g>
  );
}
