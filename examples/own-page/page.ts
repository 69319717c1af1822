// Tag with none of the engine's page: its own keys, its own renderer (SVG), and its own loop.
import { joinRoom } from "trifulca/client";
import rules, { It, Runner } from "../tag/rules.ts";

const [status, field] = [document.querySelector("p"), document.querySelector("svg")];
const say = (text: string): void => status?.replaceChildren(text);

const held = new Set<string>();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));

const query = new URLSearchParams(location.search);
const room = await joinRoom(rules, {
  server: query.get("server") ?? "/games",
  room: "garden",
  names: [query.get("name") ?? "Player"],
  bots: 1,
  input: () => ({
    move: { x: axis("ArrowLeft", "ArrowRight"), y: axis("ArrowDown", "ArrowUp") },
    dash: held.has("Space"),
  }),
}).catch((error: Error) => say(error.message));
addEventListener("click", () => room?.rematch());

function dot(x: number, y: number, fill: string, isMine: boolean): SVGElement {
  const circle = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  const attributes = { cx: x, cy: -y, r: 0.5, fill, stroke: isMine ? "black" : "none", "stroke-width": 0.15 };
  for (const [name, value] of Object.entries(attributes)) circle.setAttribute(name, String(value));
  return circle;
}

function draw(): void {
  if (!room) return;
  const scene = room.frame();
  const dots = [...(scene?.query(Runner) ?? [])].map(([entity, { x, y }]) => {
    const isMine = room.seats.includes(scene?.owner(entity)?.seat ?? -1);
    return dot(x, y, scene?.has(entity, It) ? "crimson" : "teal", isMine);
  });
  field?.replaceChildren(...dots);
  const winners = room.places?.[0]?.map(({ name }) => name).join(" and ");
  const playing = `${room.players.length} are playing, over ${room.upgraded ? "WebRTC" : "WebSocket"}.`;
  say(room.endReason ?? (winners ? `${winners} won. Click to play again.` : playing));
  requestAnimationFrame(draw);
}
draw();
