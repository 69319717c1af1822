import { Color, type Object3D } from "three";
import {
  type Actor,
  covers,
  frameOf,
  Placed,
  placeCapsule,
  shieldRadius,
  Thing,
  thingKindOf,
} from "../../rules/index.ts";
import { Strips } from "../effects/strips.ts";
import type { BrawlScene, Entrant } from "../roster.ts";

/** The key that hides and shows them. */
const TOGGLE = "KeyH";
const HURT = new Color("#ffe14a");
const INTANGIBLE = new Color("#4aa8ff");
const ARMOURED = new Color("#ffffff");
const HIT = new Color("#ff2038");
const GRAB = new Color("#c44aff");
const SHIELD = new Color("#3dffb0");
const LINE_METRES = 0.03;
/** To each rounded end. */
const STEPS = 10;

const placed = new Placed();

/** Training's hit, hurt and shield capsules, exactly as the rules place them, over everything else. */
export class Capsules {
  private readonly strips = new Strips();
  private shown = true;

  constructor(world: Object3D) {
    const { mesh } = this.strips;
    mesh.material.depthTest = false;
    mesh.renderOrder = 4;
    world.add(mesh);
    addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey, altKey, target }) => {
      if (repeat || ctrlKey || metaKey || altKey || target instanceof HTMLInputElement) return;
      if (code === TOGGLE) this.shown = !this.shown;
    });
  }

  show(scene: BrawlScene, entrants: readonly Entrant[]): void {
    if (this.shown) {
      for (const { actor } of entrants) if (!actor.is("out")) this.drawFighter(actor);
      for (const [, thing] of scene.query(Thing)) {
        const { radius, height = 2 * radius } = thingKindOf(scene, thing);
        placed.circle(thing.x, thing.y - height / 2 + radius, radius).y2 += height - 2 * radius;
        this.draw(placed, HIT, 0.15);
      }
    }
    this.strips.flush();
  }

  clear(): void {
    this.strips.flush();
  }

  private drawFighter(actor: Actor): void {
    const { body, kind, state, ticks } = actor;
    const frame = frameOf(actor);
    const armoured = state.move?.armour.some((span) => covers(span, ticks));
    const hurt = actor.isIntangible ? INTANGIBLE : armoured ? ARMOURED : HURT;
    for (const capsule of kind.hurtboxes) this.draw(placeCapsule(actor, frame, capsule, placed), hurt, 0.05);
    if (actor.isShielding) {
      this.draw(placed.circle(body.x, body.y + kind.body.height / 2, shieldRadius(actor)), SHIELD, 0.1);
    }
    for (const hitbox of state.move?.hitboxes ?? []) {
      if (covers(hitbox, ticks))
        this.draw(placeCapsule(actor, frame, hitbox, placed), hitbox.grab ? GRAB : HIT, 0.4);
    }
  }

  private draw({ x1, y1, x2, y2, radius }: Placed, colour: Color, fill: number): void {
    const { strips } = this;
    const start = Math.atan2(y2 - y1, x2 - x1) - Math.PI / 2;
    const inner = radius - LINE_METRES;
    // Round the second end, then the first, and back to the start.
    for (let step = 0; step <= 2 * STEPS + 2; step++) {
      const half = Math.floor(step / (STEPS + 1));
      const angle = start + ((step - half) / STEPS) * Math.PI;
      const [x, y] = half === 1 ? [x1, y1] : [x2, y2];
      const [outX, outY] = [Math.cos(angle), Math.sin(angle)];
      strips.point(x, y, colour, fill);
      strips.point(x + outX * inner, y + outY * inner, colour, fill);
      strips.point(x + outX * inner, y + outY * inner, colour, 0.9);
      strips.point(x + outX * radius, y + outY * radius, colour, 0.9);
      if (step > 0) strips.join(4);
    }
  }
}
