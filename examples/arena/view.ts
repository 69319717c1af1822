import type { Entity } from "trifulca";
import { ARROWS_OR_WASD, CanvasScreen, defineView, followedIn, type Point, Speaker } from "trifulca/client";
import game, * as arena from "./rules.ts";

const { Beam, Body, Bolt, Burst, Gun, Pickup, Score, SIGHT, Soldier, solids, teamOf, WALLS } = arena;
const TEAMS = ["#ff6b57", "#45c8ff"];
const LOOT = { health: "#6dff9c", rails: "#ffe066" };
const ZAP = [{ wave: "sawtooth", hz: [1600, 90], gain: 0.2, seconds: 0.3 }] as const;
const THUD = [{ wave: "square", hz: [320, 60], gain: 0.15, seconds: 0.12 }] as const;
const SHAPES = {
  soldier: new Path2D("M.35 .35a.5 .5 0 1 1 0-.7L0 0zM.15-.1h.7v.2h-.7z"),
  bolt: new Path2D("M.2 0L0 .13L-.8 0L0-.13z"),
  health: new Path2D("M-.4-.14h.8v.28h-.8zM-.14-.4h.28v.8h-.28z"),
  rails: new Path2D("M.15 .5L-.3-.08h.25L-.15-.5L.3 .08h-.25z"),
  ring: new Path2D("M1 0A1 1 0 1 0 1 .01zM.88 0A.88 .88 0 1 1 .88-.01z"),
};

/** Lights what is in sight from a point. That only explains the fog: what it hides was never sent. */
function lightFrom(pen: CanvasRenderingContext2D, { x, y }: Point): void {
  const glow = pen.createRadialGradient(x, y, 0, x, y, SIGHT);
  glow.addColorStop(0, "#7f9be066");
  glow.addColorStop(1, "#7f9be014");
  pen.fillStyle = glow;
  pen.beginPath();
  for (let turn = 0; turn < 2 * Math.PI; turn += 0.01) {
    const [dx, dy] = [Math.cos(turn) * SIGHT, Math.sin(turn) * SIGHT];
    const share = solids.raycast(x, y, dx, dy)?.time ?? 1;
    pen.lineTo(x + dx * share, y + dy * share);
  }
  pen.fill();
}

function drawLevel(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = "#090b1660";
  for (let x = -18; x < 18; x += 2) pen.fillRect(x, -11, 0.06, 22);
  for (let y = -10; y < 11; y += 2) pen.fillRect(-18, y, 36, 0.06);
  Object.assign(pen, { fillStyle: "#1a2044", strokeStyle: "#6474c4", lineWidth: 0.14 });
  pen.beginPath();
  for (const { x, y, width, height } of WALLS) pen.rect(x - width / 2, y - height / 2, width, height);
  pen.stroke();
  pen.fill();
}

export default defineView(game, {
  controls: {
    move: ARROWS_OR_WASD,
    aim: { mouse: true, pad: "right" },
    fire: { keys: ["MouseLeft", "Space"], pad: ["rightTrigger"] },
    rail: { keys: ["MouseRight", "KeyE"], pad: ["leftTrigger"], label: "railgun" },
  },
  seatColours: TEAMS,
  presets: [{ label: "Three a side", offline: true, instant: true, bots: 5 }],
  open({ container, settings }) {
    const screen = new CanvasScreen(container, { radius: 10, mergeDistance: 20, background: "#090b16" });
    const [pen, speaker] = [screen.pen, new Speaker(settings)];
    container.style.cursor = "crosshair";
    const stamp = (shape: Path2D, colour = "white", { x = 0, y = 0, facing = 0 }, size = 1): void => {
      pen.save();
      pen.translate(x, y);
      pen.rotate(facing);
      pen.scale(size, size);
      pen.shadowBlur = settings.quality === "full" ? 12 : 0;
      pen.fillStyle = pen.shadowColor = colour;
      pen.fill(shape);
      pen.restore();
    };
    const pips = (count: number, colour: string, x: number, y: number): void => {
      pen.fillStyle = colour;
      for (let pip = 0; pip < count; pip++) pen.fillRect(x + (pip - count / 2) * 0.32, y, 0.26, 0.13);
    };
    let flashes: { age: number; paint(age: number): void }[] = [];
    const flash = (paint: (age: number) => void): number => flashes.push({ age: 0, paint });
    return {
      aimOrigin: (seat) => screen.pixelOf(seat),
      draw(scene, frame) {
        for (const flash of flashes) flash.age += frame.deltaSeconds * 2.5;
        flashes = flashes.filter(({ age }) => age < 1);
        for (const at of scene?.effects(Burst) ?? []) {
          flash((age) => stamp(SHAPES.ring, TEAMS[at.team], at, 0.5 + age * at.size));
          speaker.play(THUD, { pitch: 1 / at.size });
        }
        for (const { x, y, toX, toY } of scene?.effects(Beam) ?? []) {
          const line = new Path2D(`M${x} ${y}L${toX} ${toY}`);
          flash(() => Object.assign(pen, { strokeStyle: LOOT.rails, lineWidth: 0.2 }).stroke(line));
          speaker.play(ZAP);
        }
        const soldiers = [...(scene?.query(Body, Soldier) ?? [])];
        const bounds = { left: -19, right: 19, bottom: -12, top: 12 };
        screen.draw(scene ? followedIn(scene, soldiers) : [], { ...frame, bounds }, () => {
          if (!scene) lightFrom(pen, { x: 0, y: 0 });
          // A gun is a secret of its team, so these are our own.
          for (const [, at] of scene?.query(Body, Gun) ?? []) lightFrom(pen, at);
          drawLevel(pen);
          if (!scene) return;
          for (const [, at, { kind, backTick }] of scene.query(Body, Pickup)) {
            stamp(SHAPES.ring, `${LOOT[kind]}55`, at, 0.8);
            if (scene.time >= backTick) stamp(SHAPES[kind], LOOT[kind], at, 1 + Math.sin(scene.time / 9) / 9);
          }
          const colourOf = (entity: Entity) => TEAMS[teamOf(scene.owner(entity))];
          for (const [bolt, at] of scene.query(Body, Bolt)) stamp(SHAPES.bolt, colourOf(bolt), at);
          for (const [entity, at, { health }] of soldiers) {
            stamp(SHAPES.soldier, health > 0 ? colourOf(entity) : "#ffffff22", at);
            if (scene.localSeats.includes(scene.owner(entity)?.seat ?? -1))
              stamp(SHAPES.ring, "white", at, 0.6);
            pips(health, LOOT.health, at.x, at.y + 0.85);
            pips(scene.find(entity, Gun)?.rails ?? 0, LOOT.rails, at.x, at.y - 0.95);
          }
          for (const { age, paint } of flashes) {
            pen.globalAlpha = 1 - age;
            paint(age);
          }
        });
        Object.assign(pen, { font: "800 36px system-ui", textAlign: "center" });
        for (const [team, points] of scene?.get(scene.root, Score).teams.entries() ?? []) {
          pen.fillStyle = TEAMS[team] ?? "white";
          pen.fillText(`${points}`, frame.width / 2 + team * 100 - 50, 50);
        }
      },
    };
  },
});
